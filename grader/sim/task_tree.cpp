#include "sim/task_tree.hpp"

#include <utility>

#include "sim/machine.hpp"

namespace cdplab::sim {
namespace {

/// What a waiting task keeps in memory.
std::size_t footprint(const Task& task) {
  const auto* launch = std::get_if<KernelLaunch>(&task.work);
  return sizeof(Task) + (launch == nullptr ? 0 : 2 * launch->arguments.size());
}

bool repeats_an_ancestor(const Task& task) {
  const auto* launch = std::get_if<KernelLaunch>(&task.work);
  const auto* graph = std::get_if<GraphLaunch>(&task.work);
  for (const Task* above = task.parent; above != nullptr; above = above->parent) {
    if (above->work.index() != task.work.index()) continue;
    if (launch != nullptr && above->launch().kernel == launch->kernel) return true;
    if (graph != nullptr && std::get<GraphLaunch>(above->work).graph == graph->graph) return true;
  }
  return false;
}

}  // namespace

TaskTree::TaskTree(Machine& machine) : machine_(machine) {
  tasks_.push_back(std::make_unique<Task>());
}

StreamId TaskTree::add_stream(StreamKind kind, TaskId owner) {
  streams_.push_back({.kind = kind, .owner = owner});
  return StreamId(streams_.size() - 1);
}

StreamId TaskTree::tail_stream_of(Task& task) {
  if (task.tail_stream == kNoStream) task.tail_stream = add_stream(StreamKind::kTail, task.id);
  return task.tail_stream;
}

TaskId TaskTree::enqueue(Task draft, Thread launcher) {
  Task& task = *tasks_.emplace_back(std::make_unique<Task>(std::move(draft)));
  Task& parent = *task.parent;
  task.id = TaskId(tasks_.size() - 1);
  task.stream_kind = streams_[task.stream].kind;
  task.previous = std::exchange(streams_[task.stream].last, task.id);
  const Task& maker = launcher.block != nullptr ? *launcher.block->task : parent;
  task.generation = maker.generation + (launcher.block != nullptr ? 1 : 0);
  // A sibling graph does not descend from its launcher, so the ancestors miss it. But a chain of
  // more launches than the program has functions must repeat one.
  task.is_recursive = maker.is_recursive || repeats_an_ancestor(task) ||
                      task.generation > machine_.code.functions.size();
  ++open_tasks_;
  machine_.memory_in_use += footprint(task);
  if (task.holds_launch_slot) ++launch_slots_held_;

  task.blockers = 1;
  wait_for(task, task.previous);
  for (const TaskId earlier : task.after) wait_for(task, earlier);
  if (task.stream_kind == StreamKind::kTail) {
    ++parent.open_tails;
    if (task.previous == kHostTask && !parent.has_settled) {
      parent.first_tail = &task;
      ++task.blockers;
    }
  } else {
    ++parent.open_children;
    const bool comes_last = machine_.schedule.children == Schedule::Children::kLast;
    if (comes_last && parent.id != kHostTask && !parent.has_exited) {
      parent.held.push_back(&task);
      ++task.blockers;
    }
  }
  machine_.notify(&Observer::on_enqueue, task, launcher);
  unblock(task);
  return task.id;
}

void TaskTree::wait_for(Task& task, TaskId earlier) {
  if (earlier == kHostTask || is_complete(earlier)) return;
  tasks_[earlier]->waiters.push_back(&task);
  ++task.blockers;
}

void TaskTree::unblock(Task& task) {
  if (--task.blockers == 0) machine_.scheduler.add(task);
}

void TaskTree::exit(Task& task) {
  task.has_exited = true;
  machine_.notify(&Observer::on_exit, task);
  for (Task* child : std::exchange(task.held, {})) unblock(*child);
  // A loop, since a chain of tail launches may be deeper than the host's stack.
  for (Task* next = &task; next->has_exited && next->open_children == 0;) {
    if (!next->has_settled) settle(*next);
    if (next->open_tails > 0) break;
    complete(*std::exchange(next, next->parent));
  }
}

void TaskTree::settle(Task& task) {
  task.has_settled = true;
  if (task.holds_launch_slot) --launch_slots_held_;
  machine_.runtime.events_held -= task.events_held;
  if (task.first_tail != nullptr) unblock(*std::exchange(task.first_tail, nullptr));
}

void TaskTree::complete(Task& task) {
  machine_.notify(&Observer::on_complete, task);
  --(task.stream_kind == StreamKind::kTail ? task.parent->open_tails : task.parent->open_children);
  --open_tasks_;
  machine_.memory_in_use -= footprint(task);
  for (Task* waiter : task.waiters) unblock(*waiter);
  tasks_[task.id].reset();
}

}  // namespace cdplab::sim
