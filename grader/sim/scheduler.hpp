/// @file
/// Chooses, by the Schedule, which warp runs or which task starts a block next.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <random>
#include <span>
#include <vector>

#include "sim/schedule.hpp"
#include "sim/warp.hpp"

namespace cdplab::sim {

class Scheduler {
 public:
  /// One of the two, or neither when nothing can run.
  struct Turn {
    Warp* warp = nullptr;
    Task* task = nullptr;
  };

  explicit Scheduler(const Schedule& schedule) : schedule_(schedule), random_(schedule.seed) {}

  /// A task may start.
  void add(Task& task) { fresh_.push_back(&task); }
  /// A started task has more blocks.
  void resume(Task& task) { queue_.push_front({.task = &task}); }
  void run_soon(Warp& warp);
  void run_late(Warp& warp);
  /// Warps of one block leave a barrier. @param warps Lowest first.
  void wake(std::span<Warp*> warps, bool keep_turn);

  /// @param may_start Whether there is room for another block. One starts anyway if no warp can
  /// run.
  [[nodiscard]] Turn next(bool may_start);

  /// Gives a new warp its order of lanes.
  void prepare(Warp& warp);
  /// Whether a warp gives way at an operation that other threads can see. It may reorder its lanes.
  [[nodiscard]] bool switches(Warp& warp, bool at_memory_access);

  [[nodiscard]] std::size_t queued_warps() const { return queued_warps_; }
  /// Whether a task could start if there were room.
  [[nodiscard]] bool has_tasks() const {
    return queue_.size() > queued_warps_ || !deferred_.empty() || !fresh_.empty();
  }

 private:
  [[nodiscard]] bool is_random() const { return schedule_.children == Schedule::Children::kRandom; }
  void admit_fresh();
  Turn pop();

  const Schedule& schedule_;
  std::mt19937_64 random_;  // Its sequence is fixed by the standard; no distribution's is.
  std::deque<Turn> queue_;
  std::vector<Task*> fresh_;
  std::deque<Task*> deferred_;
  std::size_t queued_warps_ = 0;
  std::uint32_t wakes_ = 0;
};

}  // namespace cdplab::sim
