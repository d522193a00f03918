#include "sim/exec/stack.hpp"

#include <fmt/core.h>

#include <string>

#include "sim/exec/handlers.hpp"
#include "sim/exec/unset.hpp"

namespace cdplab::sim {
namespace {

void check_depth(const Cursor& cursor, const Op& op, const Function& callee) {
  // An optimised frame may be as small as a return address, and library calls leave none.
  constexpr std::size_t kSmallestFrame = 8;
  constexpr std::size_t kLibraryDepth = 32;
  Machine& machine = cursor.machine;
  const std::size_t depth = cursor.frame->depth + 1;
  const std::size_t plausible = machine.limits.stack_bytes / kSmallestFrame + kLibraryDepth;
  const bool fits =
      depth < kMaxSlots &&
      (depth < plausible || !machine.lacks_memory(FramePool::footprint(callee, cursor.width)));
  if (depth != plausible && fits) return;
  Fault fault = cursor.fault(Problem::kDeepStack, op, lowest_lane(cursor.lanes));
  fault.detail = std::to_string(depth);
  if (fits) return machine.report(fault);
  fault.problem = depth >= plausible ? Problem::kStackOverflow : Problem::kUnsupported;
  if (depth < plausible) fault.detail = fmt::format("calls nested {} deep", depth);
  machine.stop(fault, kErrorIllegalAddress);
}

}  // namespace

/// The driver makes room for each function once, so only the frames that repeat one count.
std::uint32_t check_stack(const Cursor& cursor, const Op& call, const Function& callee) {
  check_depth(cursor, call, callee);
  const std::uint32_t before = cursor.frame->recursion_bytes;
  if (callee.large_arrays.bytes == 0) return before;
  const Op* leading_call = &call;
  const Frame* earlier = cursor.frame;
  for (; earlier != nullptr && earlier->function != &callee; earlier = earlier->caller)
    leading_call = earlier->call;
  Machine& machine = cursor.machine;
  machine.budget.spend(cursor.frame->depth);
  if (earlier == nullptr) return before;

  const std::uint32_t after = before + callee.large_arrays.bytes;
  if (after <= machine.limits.stack_bytes) return after;
  Fault fault = cursor.fault(Problem::kDeepStack, call, lowest_lane(cursor.lanes));
  fault.detail = std::to_string(cursor.frame->depth + 1);
  // If the arrays are done with by the call, the optimiser may turn the recursion into a loop.
  if (leading_call->instruction < callee.large_arrays.last_use) {
    fault.problem = Problem::kLargeFrames;
    fault.detail =
        fmt::format("each call of {} keeps {} bytes of local arrays, and the stack has {}",
                    callee.name, callee.large_arrays.bytes, machine.limits.stack_bytes);
    machine.stop(fault, kErrorIllegalAddress);
  }
  if (before <= machine.limits.stack_bytes) machine.report(fault);
  return after;
}

Flow exec::allocate_on_stack(Cursor& cursor, const Op& op) {
  constexpr std::uint32_t kAlignment = 16;
  require_set(cursor, op, op.sources[0], 64, "as a size");
  Frame& frame = *cursor.frame;
  const LocalWindows& windows = frame.function->windows;
  const Address start =
      slot_address(frame.depth) + Address(windows.start_of(windows.variables.size()));
  for (const unsigned lane : EachLane(cursor.lanes)) {
    const std::uint64_t bytes = cursor.source(op.sources[0])[lane];
    const std::uint32_t offset = (frame.allocated[lane] + kAlignment - 1) / kAlignment * kAlignment;
    if (bytes > kAllocaBytes - offset) {
      Fault fault = cursor.fault(Problem::kUnsupported, op, lane);
      fault.detail = fmt::format("more than {} bytes from alloca() in one call", kAllocaBytes);
      cursor.machine.stop(fault, kErrorNotSupported);
    }
    frame.allocated[lane] = offset + std::uint32_t(bytes);
    cursor.result(op.results[0])[lane] = start + offset;
  }
  cursor.mark_set(op.results[0]);
  return Flow::kNext;
}

}  // namespace cdplab::sim
