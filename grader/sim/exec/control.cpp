/// @file
/// Branches, calls and exits.

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "sim/exec/endless_loops.hpp"
#include "sim/exec/handlers.hpp"
#include "sim/exec/interpreter.hpp"
#include "sim/exec/rendezvous.hpp"
#include "sim/exec/stack.hpp"
#include "sim/exec/undefined_choices.hpp"
#include "sim/exec/unset.hpp"
#include "sim/runtime/call.hpp"

namespace cdplab::sim::exec {
namespace {

Flow go_to(Cursor& cursor, const Op& op, std::uint32_t target) {
  cursor.next = &cursor.frame->function->ops[target];
  if (cursor.next <= &op) {
    count_lap(cursor, op);
    if (cursor.machine.clock >= cursor.yield_at) return end_long_turn(cursor);
  }
  return cursor.is_alone ? Flow::kNext : cursor.leave(Flow::kReselect);
}

/// Keeps the lanes whose first source equals the lowest lane's. The others repeat the operation.
std::uint64_t keep_agreeing_lanes(Cursor& cursor, const Op& op, unsigned bits) {
  require_set(cursor, op, op.sources[0], bits, "to decide where to go on");
  const std::uint64_t* values = cursor.source(op.sources[0]);
  const std::uint64_t value = values[lowest_lane(cursor.lanes)] & low_bits(bits);
  LaneMask others = 0;
  for (const unsigned lane : EachLane(cursor.lanes)) {
    others |= LaneMask{(values[lane] & low_bits(bits)) != value} << lane;
  }
  if (others != 0) {
    cursor.split_off(others, &op);
    cursor.is_alone = false;
  }
  return value;
}

void copy_span(const Frame& from, FrameSpan source, Frame& to, FrameSpan target, LaneMask lanes) {
  const std::size_t size = std::min(source.size, target.size);
  const auto copy_lanes = [&](auto bytes) {
    const std::size_t from_stride = from.function->frame_bytes;
    const std::size_t to_stride = to.function->frame_bytes;
    for (const auto part : {&Frame::bytes, &Frame::written}) {
      const std::uint8_t* first_from = (from.*part).data() + source.offset;
      std::uint8_t* first_to = (to.*part).data() + target.offset;
      for (const unsigned lane : EachLane(lanes))
        std::memcpy(first_to + lane * to_stride, first_from + lane * from_stride, bytes);
    }
  };
  if (size == 0) return;
  // A size that the compiler knows needs no call.
  size == 4   ? copy_lanes(std::integral_constant<std::size_t, 4>())
  : size == 8 ? copy_lanes(std::integral_constant<std::size_t, 8>())
              : copy_lanes(size);
  if (from.origins.empty() && to.origins.empty()) return;
  for (const unsigned lane : EachLane(lanes)) {
    to.origins.copy(to.byte_index(lane, target.offset), from.origins,
                    from.byte_index(lane, source.offset), size);
  }
}

Flow call_function(Cursor& cursor, const Op& op, const Function& callee) {
  const CallSite& site = cursor.frame->function->calls[op.detail];
  const bool result_is_read = op.site != 0 ? site.result_is_read : cursor.frame->result_is_read;
  if (callee.runtime != nullptr) return call_runtime(cursor, op, callee, site, result_is_read);
  if (callee.ops.empty()) {
    Fault fault = cursor.fault(Problem::kUnsupported, op, lowest_lane(cursor.lanes));
    fault.detail = fmt::format("a call of `{}`", callee.name);
    cursor.machine.stop(fault, kErrorNotSupported);
  }
  const std::uint32_t recursion_bytes = check_stack(cursor, op, callee);
  cursor.machine.budget.spend(site.arguments.size() * count_lanes(cursor.lanes));
  cursor.machine.check_limits(cursor.thread(lowest_lane(cursor.lanes)).id(), cursor.site(op),
                              FramePool::footprint(callee, cursor.width));
  Frame& frame = enter_frame(cursor.machine, callee, cursor.warp, cursor.lanes);
  frame.caller = cursor.frame;
  frame.call = &op;
  frame.depth = cursor.frame->depth + 1;
  frame.recursion_bytes = recursion_bytes;
  frame.call_site = cursor.site(op);
  frame.result_is_read = result_is_read;
  for (std::size_t i = 0; i < std::min(site.arguments.size(), callee.parameters.size()); ++i) {
    copy_span(*cursor.frame, site.arguments[i], frame, callee.parameters[i], cursor.lanes);
  }
  cursor.enter(frame);
  cursor.next = callee.ops.data();
  // One warp finds the bottom of an endless recursion before all of them fill the memory.
  if (frame.depth > cursor.warp.deepest_call) {
    cursor.warp.deepest_call = frame.depth;
    return Flow::kNext;
  }
  return cursor.machine.clock >= cursor.yield_at ? end_long_turn(cursor) : Flow::kNext;
}

/// @return The caller's frame.
Frame* leave_frame(const Cursor& cursor, Frame& frame) {
  Frame* caller = frame.caller;
  frame.lanes &= ~cursor.lanes;
  if (frame.lanes == 0) cursor.machine.frames.give_back(frame);
  return caller;
}

}  // namespace

Flow jump(Cursor& cursor, const Op& op) { return go_to(cursor, op, op.detail); }

Flow branch(Cursor& cursor, const Op& op) {
  if (!cursor.is_set(op.sources[0]) && pass_undefined_branch(cursor, op)) [[unlikely]]
    return cursor.is_alone ? Flow::kNext : cursor.leave(Flow::kReselect);
  const std::uint64_t* condition = cursor.source(op.sources[0]);
  LaneMask taken = 0;
  if (cursor.is_wide()) {
    taken = alu::true_lanes(condition) & cursor.lanes;
  } else {
    for (const unsigned lane : EachLane(cursor.lanes))
      taken |= LaneMask(condition[lane] & 1) << lane;
  }
  if (op.negated) taken ^= cursor.lanes;
  if (taken == 0) return Flow::kNext;
  if (taken != cursor.lanes) {
    cursor.split_off(cursor.lanes & ~taken, cursor.next);
    cursor.is_alone = false;
  }
  return jump(cursor, op);
}

Flow branch_table(Cursor& cursor, const Op& op) {
  const std::vector<std::uint32_t>& targets = cursor.frame->function->branch_tables[op.detail];
  const std::uint64_t index = keep_agreeing_lanes(cursor, op, 32);
  if (index >= targets.size()) {
    cursor.machine.stop(cursor.fault(Problem::kWildCall, op, lowest_lane(cursor.lanes)),
                        kErrorIllegalAddress);
  }
  return go_to(cursor, op, targets[index]);
}

Flow call(Cursor& cursor, const Op& op) {
  const FunctionId callee = *cursor.frame->function->calls[op.detail].callee;
  return call_function(cursor, op, cursor.machine.code.functions[callee]);
}

Flow call_indirect(Cursor& cursor, const Op& op) {
  const std::vector<Function>& functions = cursor.machine.code.functions;
  const Address address = keep_agreeing_lanes(cursor, op, 64);
  const std::uint64_t id = without_window(address);
  if (window_of(address) != Window::kFunction || id >= functions.size() ||
      functions[id].is_kernel) {
    cursor.machine.stop(cursor.fault(Problem::kWildCall, op, lowest_lane(cursor.lanes)),
                        kErrorIllegalAddress);
  }
  const Flow flow = call_function(cursor, op, functions[id]);
  return flow == Flow::kNext ? cursor.leave(Flow::kReselect) : flow;
}

Flow return_to_caller(Cursor& cursor, const Op& /*op*/) {
  Frame& frame = *cursor.frame;
  const CallSite& site = frame.caller->function->calls[frame.call->detail];
  copy_span(frame, frame.function->result, *frame.caller, site.result, cursor.lanes);
  if (frame.doubt.lanes != 0)
    spoil_bytes(*frame.caller, site.result, {frame.doubt.lanes & cursor.lanes, frame.doubt.origin});
  cursor.next = frame.call + 1;
  cursor.enter(*leave_frame(cursor, frame));
  return cursor.is_alone ? Flow::kNext : cursor.leave(Flow::kReselect);
}

Flow exit_thread(Cursor& cursor, const Op& op) {
  Block& block = cursor.block();
  if (block.live_threads == block.threads) {
    block.first_exit = cursor.site(op);
    block.first_exited_thread = cursor.thread(lowest_lane(cursor.lanes)).index;
  }
  for (Frame* frame = cursor.frame; frame != nullptr;) frame = leave_frame(cursor, *frame);
  block.live_threads -= count_lanes(cursor.lanes);
  cursor.warp.live &= ~cursor.lanes;
  cursor.warp.strands.erase(cursor.warp.strands.begin() + std::ptrdiff_t(cursor.strand_index));
  cursor.machine.progress.note_change();
  // Those who wait no longer wait for these lanes.
  complete_exchanges(cursor.machine, cursor.warp);
  open_full_barriers(cursor.machine, block);
  return Flow::kReselect;
}

Flow trap(Cursor& cursor, const Op& op) {
  cursor.machine.stop(cursor.fault(Problem::kTrap, op, lowest_lane(cursor.lanes)),
                      kErrorLaunchFailure);
}

Flow unsupported(Cursor& cursor, const Op& op) {
  Fault fault = cursor.fault(Problem::kUnsupported, op, lowest_lane(cursor.lanes));
  fault.detail = cursor.frame->function->unsupported[op.detail];
  cursor.machine.stop(fault, kErrorNotSupported);
}

}  // namespace cdplab::sim::exec
