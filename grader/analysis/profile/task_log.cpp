#include "analysis/profile/task_log.hpp"

#include <algorithm>
#include <utility>

namespace cdplab::analysis {

TaskProfile& TaskLog::add(const sim::Task& task) {
  using enum TaskProfile::Sort;
  const bool is_from_device = task.launcher.task != sim::kHostTask;
  TaskProfile added{.stream_kind = task.stream_kind,
                    .parent = indices_[task.parent->id],
                    .previous = indices_[task.previous],
                    .launching_block = task.launcher.block};
  for (const sim::TaskId earlier : task.after) {
    if (earlier != sim::kHostTask) added.after.push_back(indices_[earlier]);
  }
  if (std::holds_alternative<sim::KernelLaunch>(task.work)) added.sort = kGrid;
  if (std::holds_alternative<sim::GraphLaunch>(task.work)) added.sort = kGraph;
  if (const auto* fill = std::get_if<sim::Fill>(&task.work)) {
    added.sort = kTransfer;
    added.bytes = fill->bytes * fill->rows;
  }
  // The host's copies are no part of the estimate.
  if (const auto* copy = std::get_if<sim::Copy>(&task.work); copy != nullptr && is_from_device) {
    added.sort = kTransfer;
    added.bytes = 2 * copy->bytes * copy->rows;
  }
  if (added.parent == kNoTask) {
    if (last_wait_ != kNoTask) added.after.push_back(last_wait_);
    unawaited_.push_back(std::uint32_t(tasks_.size()));
  } else {
    added.depth = tasks_[added.parent].depth + (is_from_device && added.sort == kGrid ? 1 : 0);
  }
  indices_.resize(task.id + 1, kNoTask);
  indices_[task.id] = std::uint32_t(tasks_.size());
  return tasks_.emplace_back(std::move(added));
}

void TaskLog::note_host_wait(sim::TaskId task) {
  if (task != sim::kHostTask) add_host_marker({indices_[task]});
}

void TaskLog::note_host_wait_for_all() {
  if (!unawaited_.empty()) add_host_marker(std::exchange(unawaited_, {}));
}

void TaskLog::add_host_marker(std::vector<std::uint32_t> after) {
  tasks_.push_back({.previous = last_wait_, .after = std::move(after)});
  last_wait_ = std::uint32_t(tasks_.size() - 1);
}

void count_serial_launches(Profile& profile) {
  const std::vector<TaskProfile>& tasks = profile.tasks;
  // Each task's children in order, with those in the tail stream last. The host's are at the end.
  std::vector<std::vector<std::uint32_t>> children(tasks.size() + 1);
  for (const bool tail : {false, true}) {
    for (std::uint32_t i = 0; i < tasks.size(); ++i) {
      if ((tasks[i].stream_kind == StreamKind::kTail) != tail) continue;
      children[std::min<std::size_t>(tasks[i].parent, tasks.size())].push_back(i);
    }
  }
  // The most launches up to each task's start, and up to its completion.
  std::vector<std::uint64_t> at_start(tasks.size() + 1);
  std::vector<std::uint64_t> at_end(tasks.size() + 1);
  std::vector<std::pair<std::size_t, std::size_t>> path{{tasks.size(), 0}};
  while (true) {
    const auto [parent, next] = path.back();
    if (next == children[parent].size()) {
      path.pop_back();
      if (path.empty()) break;
      at_end[path.back().first] = std::max(at_end[path.back().first], at_end[parent]);
      continue;
    }
    ++path.back().second;
    const std::uint32_t child = children[parent][next];
    const TaskProfile& task = tasks[child];
    std::uint64_t before = (task.stream_kind == StreamKind::kTail ? at_end : at_start)[parent];
    if (task.previous != kNoTask) before = std::max(before, at_end[task.previous]);
    for (const std::uint32_t earlier : task.after) before = std::max(before, at_end[earlier]);
    if (task.sort == TaskProfile::Sort::kGrid && task.depth > 0) {
      std::uint64_t& at_line = profile.lines[task.line].counters.serial_launches;
      at_line = std::max(at_line, ++before);
    }
    at_start[child] = at_end[child] = before;
    path.emplace_back(child, 0);
  }
}

}  // namespace cdplab::analysis
