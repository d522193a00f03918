#include "analysis/order_tracker.hpp"

#include <limits>
#include <utility>

#include "analysis/written_values.hpp"
#include "sim/machine.hpp"

namespace cdplab::analysis {

Point OrderTracker::point_of(const sim::Block& block) const {
  const BlockOrder& state = blocks_[block.slot];
  return {{machine_->clock, block.task->id, block.index, 0}, state.barrier_time, state.links};
}

Point OrderTracker::point_of(sim::Thread thread) const {
  const BlockOrder& state = blocks_[thread.block->slot];
  Point point = point_of(*thread.block);
  point.act.warp = std::uint8_t(thread.index / sim::kWarpSize);
  point.act.lanes = sim::lane_bit(thread.index % sim::kWarpSize);
  if (!state.threads.empty()) point.links = state.threads[thread.index].links;
  return point;
}

Point OrderTracker::point_of(const sim::Task& task, Act::Phase phase) const {
  const TaskOrder& state = tasks_[task.id];
  return {.act = {.time = machine_->clock, .task = task.id, .phase = phase},
          .links = phase == Act::Phase::kCompletion ? state.at_completion : state.at_start};
}

sim::LaneMask OrderTracker::lanes_before(const Act& act, const Point& point) const {
  if (machine_->effort.is_exhausted()) return act.lanes;
  const std::uint64_t searched = order_->links_searched();
  const sim::LaneMask lanes = order_->lanes_before(act, point);
  machine_->effort.spend(1 + order_->links_searched() - searched);
  return lanes;
}

Links OrderTracker::unacquired(sim::Thread thread) const {
  const std::vector<ThreadOrder>& threads = blocks_[thread.block->slot].threads;
  return threads.empty() ? tasks_[thread.block->task->id].unacquired
                         : threads[thread.index].unacquired;
}

bool OrderTracker::is_sealed(const Act& act) const {
  const auto known = published_at_.find(block_of(act));
  return known == published_at_.end() || known->second < act.time;
}

OrderTracker::ThreadOrder& OrderTracker::order_of(sim::Thread thread) {
  BlockOrder& state = blocks_[thread.block->slot];
  if (state.threads.empty()) {
    state.threads.assign(thread.block->threads,
                         {.links = state.links, .unacquired = unacquired(thread)});
  }
  return state.threads[thread.index];
}

Links OrderTracker::completion_of(sim::TaskId task) {
  if (task == sim::kHostTask) return 0;
  const TaskOrder& state = tasks_[task];
  return order_->link_to(
      {.act = {.time = state.completed_at, .task = task, .phase = Act::Phase::kCompletion},
       .links = state.at_completion});
}

void OrderTracker::on_enqueue(const sim::Task& task, sim::Thread launcher) {
  const bool is_from_host = task.parent->id == sim::kHostTask;
  const Point launch =
      launcher.block != nullptr
          ? point_of(launcher)
          : Point{.links = is_from_host ? host_links_ : tasks_[task.parent->id].at_start};
  order_->add_task(task, launch);
  // The tree shows a launch only if it was the parent's; a graph's is not.
  const bool is_in_tree = launcher.block == nullptr || launch.act.task == task.parent->id;
  tasks_.push_back({.at_start = is_in_tree ? launch.links : order_->link_to(launch)});
  if (launcher.block == nullptr) return;
  tasks_.back().unacquired = unacquired(launcher);
  blocks_[launcher.block->slot].published_at = machine_->clock;
}

void OrderTracker::on_start(const sim::Task& task) {
  const Point& launch = order_->launch_of(task.id);
  Links links = tasks_[task.id].at_start;
  for (const sim::TaskId earlier : task.after) add(links, completion_of(earlier));
  if (task.stream_kind == StreamKind::kTail) {
    add(links, tasks_[task.parent->id].at_completion);
  } else if (task.previous != sim::kHostTask) {
    add(links, tasks_[task.previous].at_completion);
    const Point& previous = order_->launch_of(task.previous);
    const bool is_by_thread = previous.act.task != sim::kHostTask;
    if (is_by_thread && order_->lanes_before_in_tree(previous.act, launch) == 0)
      add(links, order_->link_to(previous));
  }
  tasks_[task.id].at_start = tasks_[task.id].at_completion = links;
}

void OrderTracker::on_complete(const sim::Task& task) {
  TaskOrder& state = tasks_[task.id];
  state.completed_at = machine_->clock;
  if (task.parent->id != sim::kHostTask)
    add(tasks_[task.parent->id].at_completion, state.at_completion);
}

void OrderTracker::on_host_wait(sim::TaskId task) { add(host_links_, completion_of(task)); }

void OrderTracker::on_idle() {
  host_links_ =
      order_->link_to({.act = {.time = machine_->clock, .phase = Act::Phase::kCompletion}});
  published_.clear();
  published_at_.clear();
}

void OrderTracker::on_block_start(const sim::Block& block) {
  if (blocks_.size() <= block.slot) blocks_.resize(block.slot + 1);
  blocks_[block.slot] = {.links = tasks_[block.task->id].at_start};
  published_at_[block_of(point_of(block).act)] = std::numeric_limits<std::uint64_t>::max();
}

void OrderTracker::on_block_end(const sim::Block& block) {
  const auto entry = published_at_.find(block_of(point_of(block).act));
  entry->second = blocks_[block.slot].published_at;
  if (entry->second == 0) published_at_.erase(entry);
  Links links = blocks_[block.slot].links;
  for (const ThreadOrder& thread : blocks_[block.slot].threads) add(links, thread.links);
  add(tasks_[block.task->id].at_completion, links);
}

/// Halves of a fenced handover are pooled too: one thread may fence and another raise the flag.
void OrderTracker::add(ThreadOrder& to, const ThreadOrder& more) {
  add(to.links, more.links);
  add(to.fenced.block, more.fenced.block);
  add(to.fenced.device, more.fenced.device);
  add(to.seen.block, more.seen.block);
  add(to.seen.device, more.seen.device);
  add(to.unacquired, more.unacquired);
}

void OrderTracker::on_barrier(const sim::Block& block) {
  BlockOrder& state = blocks_[block.slot];
  state.barrier_time = machine_->clock;
  machine_->effort.spend(state.threads.size());
  ThreadOrder all{.links = state.links};
  for (const ThreadOrder& thread : state.threads) add(all, thread);
  state.links = all.links;
  state.threads.assign(state.threads.size(), all);
}

OrderTracker::ThreadOrder OrderTracker::pooled(const sim::Warp& warp, sim::LaneMask lanes) {
  ThreadOrder all;
  for (const unsigned lane : sim::EachLane(lanes)) add(all, order_of(thread_of(warp, lane)));
  Point point = point_of(thread_of(warp, 0));
  point.act.lanes = lanes;
  point.links = all.links;
  all.links = order_->link_to(point);
  return all;
}

void OrderTracker::on_warp_sync(const sim::Warp& warp, sim::LaneMask lanes) {
  const ThreadOrder all = pooled(warp, lanes);
  for (const unsigned lane : sim::EachLane(lanes)) order_of(thread_of(warp, lane)) = all;
}

void OrderTracker::on_arrive(const sim::Warp& warp, sim::LaneMask lanes, unsigned barrier) {
  add(blocks_[warp.block->slot].arrivals[barrier], pooled(warp, lanes).links);
}

void OrderTracker::on_open(const sim::Block& block, unsigned barrier) {
  const Links links = std::exchange(blocks_[block.slot].arrivals[barrier], 0);
  for (const sim::Warp& warp : block.warps) {
    for (const sim::Strand& strand : warp.strands) {
      if (strand.state != sim::Strand::State::kAtBarrier || strand.barrier != barrier) continue;
      for (const unsigned lane : sim::EachLane(strand.lanes))
        order_of(thread_of(warp, lane)).links = links;
    }
  }
}

void OrderTracker::on_fence(const sim::Warp& warp, sim::LaneMask lanes, sim::Scope scope) {
  const bool is_wide = scope == sim::Scope::kDevice;
  blocks_[warp.block->slot].published_at = machine_->clock;
  for (const unsigned lane : sim::EachLane(lanes)) {
    const sim::Thread thread = thread_of(warp, lane);
    ThreadOrder& state = order_of(thread);
    add(state.links, std::exchange(state.seen.block, 0));
    if (is_wide) add(state.links, std::exchange(state.seen.device, 0));
    state.fenced.block = order_->link_to(point_of(thread));
    if (is_wide) state.fenced.device = state.fenced.block;
  }
}

void OrderTracker::acquire(sim::Thread thread, const Published& published, sim::Strength strength) {
  ThreadOrder& state = order_of(thread);
  const auto own = published.to_block.find(thread.block->serial);
  const auto take = [&](Links& seen, Links links) {
    add(strength.acquires ? state.links : seen, links);
    if (!strength.acquires && !published.is_lock) add(state.unacquired, links);
  };
  if (own != published.to_block.end()) take(state.seen.block, own->second);
  if (strength.scope == sim::Scope::kDevice) take(state.seen.device, published.to_device);
}

bool OrderTracker::gives_back(const sim::Access& access, unsigned lane) {
  const Change change{access.addresses[lane], thread_of(*access.warp, lane).id(),
                      old_word(access, lane)};
  const std::uint64_t value = new_word(access, lane);
  if (value == change.old_value) return false;
  const Change last = std::exchange(changes_[change.address % changes_.size()], change);
  return last.address == change.address && last.thread == change.thread && last.old_value == value;
}

void OrderTracker::release(sim::Thread thread, sim::Address address, sim::Strength strength,
                           bool is_unlock) {
  if (!strength.releases && blocks_[thread.block->slot].threads.empty()) return;
  ByScope links = order_of(thread).fenced;
  if (strength.releases) links.block = links.device = order_->link_to(point_of(thread));
  if (links.block == 0) return;
  // Whoever acquires it is also after the write itself, and so may reuse or free its place.
  const Links write = order_->link_to_only(point_of(thread).act);
  blocks_[thread.block->slot].published_at = machine_->clock;
  Published& published = published_[address];
  published.is_lock = published.is_lock || is_unlock;
  add(published.to_block[thread.block->serial], order_->join(links.block, write));
  if (strength.scope == sim::Scope::kDevice && links.device != 0) {
    add(published.to_device, order_->join(links.device, write));
  }
}

void OrderTracker::on_access(const sim::Access& access) {
  if (access.strength.scope == sim::Scope::kNone) return;
  access.warp->order.for_each(access.lanes, [&](unsigned lane) {
    const sim::Thread thread = thread_of(*access.warp, lane);
    const sim::Address address = access.addresses[lane];
    if (access.sort == sim::Access::Sort::kWrite) {
      published_.erase(address);
    } else if (const auto published = published_.find(address); published != published_.end()) {
      acquire(thread, published->second, access.strength);
    }
    if (access.sort != sim::Access::Sort::kRead)
      release(thread, address, access.strength, gives_back(access, lane));
  });
}

}  // namespace cdplab::analysis
