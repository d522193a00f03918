/// @file
/// The state of running threads: blocks, warps, and the strands and frames inside a warp.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "sim/code.hpp"
#include "sim/lanes.hpp"
#include "sim/memory.hpp"
#include "sim/task.hpp"

namespace cdplab::sim {

/// Which lanes of a register hold a value. All zeros means that none does.
struct RegisterState {
  LaneMask set = 0;
  LaneMask partly_set = 0;  ///< Frame::undefined has the detail for these.
};

/// The bits of a value that are not defined.
struct Undefined {
  std::uint64_t bits = 0;
  OriginId origin = kNeverWritten;
};

/// Lanes whose result depends on an undefined value.
struct UndefinedLanes {
  LaneMask lanes = 0;
  OriginId origin = kNeverWritten;
};

/// One lane's state as it went round a loop.
struct Lap {
  const Op* op = nullptr;
  unsigned lane = 0;
  std::uint64_t deciding = 0;  ///< A hash of the registers with that RegisterRole.
  std::uint64_t all = 0;
  std::uint64_t changes = 0;  ///< As Progress counts them.
};

/// One call of a function, shared by the lanes that made it together.
struct Frame {
  const Function* function = nullptr;
  Frame* caller = nullptr;
  const Op* call = nullptr;  ///< In the caller.
  std::uint32_t depth = 0;
  std::uint32_t width = 0;  ///< Lanes in the warp.
  LaneMask lanes = 0;       ///< Those that have not left it.
  Site call_site = 0;
  bool result_is_read = false;  ///< By the user's code, through any library functions between.
  std::uint64_t laps = 0;       ///< Of all its loops.
  Lap kept_lap;
  std::uint32_t recursion_bytes =
      0;  ///< The LargeArrays of the calls so far that repeat a function.
  std::vector<std::uint32_t> allocated;  ///< By `alloca`, in each lane.

  LaneWords values;  ///< Register `r` of lane `i` is at `r * width + i`.
  std::vector<RegisterState> states;
  std::vector<Undefined> undefined;   ///< As `values`; empty until needed.
  std::vector<std::uint8_t> bytes;    ///< Local variables and parameters, lane after lane.
  std::vector<std::uint8_t> written;  ///< As Region::written.
  OriginMap origins;
  UndefinedLanes doubt;  ///< About what it returns.

  /// A library's operation is told at the user's line that called it.
  [[nodiscard]] Site site_of(const Op& op) const { return op.site != 0 ? op.site : call_site; }
  [[nodiscard]] std::size_t byte_index(unsigned lane, std::size_t offset) const {
    return std::size_t{lane} * function->frame_bytes + offset;
  }
};

/// Lanes that are at the same instruction of the same frame.
struct Strand {
  enum class State : std::uint8_t { kRunnable, kAtBarrier, kAtWarpSync };

  LaneMask lanes = 0;
  Frame* frame = nullptr;
  const Op* next = nullptr;  ///< While it waits, the operation after the one that it waits at.
  State state = State::kRunnable;
  bool stood_back = false;  ///< It spins, so the warp's other strands go first.
  bool has_turn = false;    ///< It has already given way at this operation.
  std::uint8_t barrier = 0;

  [[nodiscard]] const Op& waiting_at() const { return *(next - 1); }
};

struct Block;

/// What a warp did while nothing changed anywhere; see Progress.
struct IdleRecord {
  std::uint64_t since = 0;  ///< The count of changes that the rest refers to.
  const Op* polled_by = nullptr;
  Address polled = 0;
  std::uint32_t other_polls = 0;
  std::uint32_t turns = 0;
  std::uint64_t fingerprint = 0;
  bool is_stuck = false;
};

struct Warp {
  Block* block = nullptr;
  std::uint32_t index = 0;
  std::uint32_t width = 0;
  std::uint32_t first_serial = 0;  ///< Lane `i` has this plus `i`, for its local addresses.
  LaneMask live = 0;
  std::vector<Strand> strands;
  LaneOrder order;
  bool may_part = false;   ///< The schedule lets single lanes run ahead.
  bool is_parted = false;  ///< One is doing so.
  bool is_queued = false;  ///< It is running, or the scheduler holds it.
  std::uint32_t long_turns = 0;
  std::uint32_t deepest_call = 0;
  std::uint64_t steps = 0;  ///< As Budget counts them.
  IdleRecord idle;
};

/// The part of the device runtime's state that belongs to one thread.
struct ThreadState {
  int last_error = 0;
  StreamId own_stream = kNoStream;
};

struct Block {
  static constexpr unsigned kBarriers = 16;

  Task* task = nullptr;
  std::uint32_t index = 0;
  std::uint32_t serial = 0;
  std::uint32_t slot = 0;  ///< Unique among live blocks, and small: observers index by it.
  std::uint32_t threads = 0;
  std::uint32_t live_threads = 0;
  std::vector<Warp> warps;
  std::vector<std::unique_ptr<Region>> shared;  ///< By slot; each is made when first touched.
  std::vector<ThreadState> thread_states;       ///< Empty until one is needed.
  StreamId implicit_stream = kNoStream;
  Site first_exit = 0;
  std::uint32_t first_exited_thread = 0;
  std::array<std::uint32_t, kBarriers> arrived{};   ///< Threads.
  std::array<std::uint32_t, kBarriers> waiting{};   ///< Those of them that have not gone on.
  std::array<std::uint32_t, kBarriers> expected{};  ///< 0 for the whole block.
};

/// A running thread.
struct Thread {
  const Block* block = nullptr;
  std::uint32_t index = 0;

  [[nodiscard]] ThreadId id() const { return {block->task->id, block->index, index}; }
};

[[nodiscard]] inline Thread thread_of(const Warp& warp, unsigned lane) {
  return {warp.block, warp.index * kWarpSize + lane};
}

/// The generic form of an address in a state space, as a lane sees it.
[[nodiscard]] inline Address generic_address(const Warp& warp, unsigned lane, ptx::Space space,
                                             Address address) {
  if (space == ptx::Space::kShared) {
    return owned_by(Window::kShared, warp.block->serial) | std::uint32_t(address);
  }
  // A function's parameters live in its frame; a kernel's have generic addresses already.
  if (space == ptx::Space::kLocal ||
      (space == ptx::Space::kParam && window_of(address) == Window::kHost)) {
    return owned_by(Window::kLocal, warp.first_serial + lane) | std::uint32_t(address);
  }
  return address;
}

}  // namespace cdplab::sim
