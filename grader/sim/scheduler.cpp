#include "sim/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace cdplab::sim {

void Scheduler::run_soon(Warp& warp) {
  warp.is_queued = true;
  ++queued_warps_;
  queue_.push_front({.warp = &warp});
}

void Scheduler::run_late(Warp& warp) {
  warp.is_queued = true;
  ++queued_warps_;
  queue_.push_back({.warp = &warp});
}

void Scheduler::wake(std::span<Warp*> warps, bool keep_turn) {
  // Now and then they go last, lest a block that loops through a barrier starve all others.
  constexpr std::uint32_t kWakesInTurn = 256;
  const bool goes_last = ++wakes_ % kWakesInTurn == 0 && !keep_turn;
  if (goes_last == schedule_.reversed) std::ranges::reverse(warps);
  for (Warp* warp : warps) goes_last ? run_late(*warp) : run_soon(*warp);
}

void Scheduler::admit_fresh() {
  const bool to_front = schedule_.children == Schedule::Children::kFirst;
  if (to_front != schedule_.reversed) std::ranges::reverse(fresh_);
  for (Task* task : fresh_) {
    to_front ? queue_.push_front({.task = task}) : queue_.push_back({.task = task});
  }
  fresh_.clear();
}

Scheduler::Turn Scheduler::pop() {
  if (is_random()) std::swap(queue_.front(), queue_[random_() % queue_.size()]);
  const Turn turn = queue_.front();
  queue_.pop_front();
  return turn;
}

Scheduler::Turn Scheduler::next(bool may_start) {
  if (!fresh_.empty()) admit_fresh();
  may_start = may_start || queued_warps_ == 0;
  if (may_start && !deferred_.empty()) {
    Task* task = deferred_.front();
    deferred_.pop_front();
    return {.task = task};
  }
  while (!queue_.empty()) {
    const Turn turn = pop();
    if (turn.warp != nullptr) --queued_warps_;
    if (turn.warp != nullptr || may_start) return turn;
    deferred_.push_back(turn.task);
  }
  return {};
}

void Scheduler::prepare(Warp& warp) {
  warp.order = {.reversed = schedule_.reversed};
  warp.may_part = schedule_.lanes_apart;
  if (is_random()) {
    const std::uint64_t bits = random_();
    warp.order = {(bits & 1) != 0, std::uint8_t((bits >> 8) % warp.width)};
    warp.may_part = (bits & 2) != 0;
  }
}

bool Scheduler::switches(Warp& warp, bool at_memory_access) {
  if (!is_random()) return schedule_.interleaves && at_memory_access;
  const std::uint64_t bits = random_();
  if ((bits & 1) == 0) return false;
  warp.order.rotation = std::uint8_t((bits >> 8) % warp.width);
  return true;
}

}  // namespace cdplab::sim
