/// @file
/// The strand that is running, unpacked for the handlers of operations.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "sim/alu/warp_loops.hpp"
#include "sim/machine.hpp"

namespace cdplab::sim {

struct Cursor {
  Machine& machine;
  Warp& warp;
  const std::uint64_t* literals = nullptr;
  std::uint64_t yield_at = 0;
  std::uint32_t width = 0;

  std::size_t strand_index = 0;
  bool is_alone = false;  ///< No other strand could be met at a label.
  LaneMask lanes = 0;
  const Op* next = nullptr;
  Frame* frame = nullptr;
  std::uint64_t* values = nullptr;
  RegisterState* states = nullptr;

  [[nodiscard]] const std::uint64_t* source(Slot slot) const {
    return slot < 0 ? literals - slot : values + std::size_t(slot) * width;
  }
  [[nodiscard]] std::uint64_t* result(Slot slot) const {
    return values + std::size_t(slot) * width;
  }
  [[nodiscard]] RegisterState& state(Slot slot) const {
    return states[std::max(slot, kLiteralState)];
  }
  [[nodiscard]] bool is_set(Slot slot) const { return (lanes & ~state(slot).set) == 0; }
  void mark_set(Slot slot) const { states[slot].set |= lanes; }

  /// Whether a register has all 32 lanes, and enough of them run for alu/warp_loops.hpp to pay.
  [[nodiscard]] bool is_wide() const { return width == kWarpSize && !is_one_lane(lanes); }

  void rebase(std::uint64_t* to, const std::uint64_t* from, const alu::Rebase& how) const {
    if (is_wide()) return alu::rebase_lanes(to, from, how, lanes);
    for (const unsigned lane : EachLane(lanes)) to[lane] = how(from[lane]);
  }

  [[nodiscard]] Strand& strand() const { return warp.strands[strand_index]; }
  [[nodiscard]] Site site(const Op& op) const { return frame->site_of(op); }
  [[nodiscard]] Thread thread(unsigned lane) const { return thread_of(warp, lane); }
  [[nodiscard]] Block& block() const { return *warp.block; }
  [[nodiscard]] Task& task() const { return *warp.block->task; }

  [[nodiscard]] Fault fault(Problem problem, const Op& op, unsigned lane) const {
    return {.problem = problem, .thread = thread(lane).id(), .site = site(op)};
  }

  void enter(Frame& entered) {
    frame = &entered;
    values = entered.values.data();
    states = entered.states.data();
  }

  /// Moves some of the lanes to a strand of their own, which goes on at @p at.
  void split_off(LaneMask others, const Op* at) {
    lanes &= ~others;
    warp.strands.push_back({others, frame, at});
  }

  /// Every handler that does not return Flow::kNext stores the strand with this.
  Flow leave(Flow flow) const {
    Strand& stored = strand();
    stored.lanes = lanes;
    stored.frame = frame;
    stored.next = next;
    return flow;
  }
};

}  // namespace cdplab::sim
