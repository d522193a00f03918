/// @file
/// Tells threads that wait for something from threads that work, and knows when all of them wait.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/warp.hpp"

namespace cdplab::sim {

class Progress {
 public:
  /// Something that another thread could notice has changed.
  void note_change() {
    ++changes_;
    idle_turns_ = idle_polls_ = stuck_warps_ = 0;
  }

  /// Records an atomic or volatile read. @return Whether it repeats one, with no change between.
  [[nodiscard]] bool is_spin(Warp& warp, const Op& op, Address address);

  /// Records that a warp gives way although it could go on. @return How many words that read.
  [[nodiscard]] std::size_t note_yield(Warp& warp);

  /// Other threads have handed the warp something, so its repeating a state proves nothing.
  void note_wakeup(Warp& warp);

  /// Whether the queued warps have had several turns each to no effect.
  [[nodiscard]] bool is_stalled(std::size_t queued_warps) const {
    return idle_turns_ > 2 * queued_warps && (idle_polls_ > 0 || stuck_warps_ > 0);
  }

  /// Whether they will never have one: each repeats its state, or they have polled more often
  /// than @p patience.
  [[nodiscard]] bool is_hopeless(std::size_t queued_warps, std::uint64_t patience) const {
    return stuck_warps_ >= queued_warps || idle_polls_ > patience;
  }

  [[nodiscard]] std::uint64_t changes() const { return changes_; }
  [[nodiscard]] std::uint32_t idle_turns_of(Warp& warp) const { return record_of(warp).turns; }
  [[nodiscard]] bool is_polling() const { return idle_polls_ > 0; }

 private:
  IdleRecord& record_of(Warp& warp) const;

  std::uint64_t changes_ = 1;
  std::uint64_t idle_turns_ = 0;
  std::uint64_t idle_polls_ = 0;
  std::size_t stuck_warps_ = 0;
};

}  // namespace cdplab::sim
