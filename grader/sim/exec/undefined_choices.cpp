#include "sim/exec/undefined_choices.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "sim/exec/handlers.hpp"
#include "sim/exec/unset.hpp"

namespace cdplab::sim {
namespace {

bool is_jump_or_branch(const Op& op) { return op.run == exec::jump || op.run == exec::branch; }

bool only_makes_values(const Op& op) {
  return exec::only_computes(op) || op.run == exec::load_frame || op.run == exec::store_frame ||
         (op.run == exec::load && op.strength.scope == Scope::kNone);
}

/// Where the arms of a branch meet again, if they are short and only make values. Else null.
const Op* harmless_join(const Function& function, const Op& branch) {
  constexpr std::ptrdiff_t kLongestArms = 256;
  const Op* join = &branch + 1;
  for (const Op* op = &branch; op < join; ++op) {
    if (is_jump_or_branch(*op)) {
      const Op* target = &function.ops[op->detail];
      if (target <= op || target - &branch > kLongestArms) return nullptr;
      join = std::max(join, target);
    } else if (!only_makes_values(*op)) {
      return nullptr;
    }
  }
  return join;
}

/// Each lane takes the path that the bits in its registers happen to give.
void run_arms(Cursor& cursor, const Op& branch, const Op* join, LaneMask lanes) {
  const LaneMask running = cursor.lanes;
  for (const unsigned lane : EachLane(lanes)) {
    cursor.lanes = lane_bit(lane);
    for (const Op* next = &branch; next != join;) {
      const Op& op = *next++;
      if (!is_jump_or_branch(op)) {
        op.run(cursor, op);
      } else if (op.run == exec::jump ||
                 ((cursor.source(op.sources[0])[lane] & 1) != 0) != op.negated) {
        next = &cursor.frame->function->ops[op.detail];
      }
    }
    cursor.machine.budget.spend(join - &branch);
  }
  cursor.lanes = running;
}

/// @param is_excused Says of a lane whether the operation only chooses a value.
template <class IsExcused>
UndefinedLanes report_or_doubt(const Cursor& cursor, const Op& op, Slot slot, unsigned bits,
                               const char* use, const IsExcused& is_excused) {
  UndefinedLanes doubt;
  for (const unsigned lane : EachLane(cursor.lanes)) {
    const Undefined undefined = undefined_in(*cursor.frame, slot, lane, bits);
    if (undefined.bits == 0) continue;
    if (!is_excused(lane)) {
      report_undefined(cursor, op, lane, undefined.origin, use);
      continue;
    }
    if (doubt.lanes == 0) doubt.origin = computed_from(cursor, op, lane, undefined.origin).origin;
    doubt.lanes |= lane_bit(lane);
  }
  return doubt;
}

}  // namespace

bool pass_undefined_branch(Cursor& cursor, const Op& op) {
  Frame& frame = *cursor.frame;
  const Op* join = harmless_join(*frame.function, op);
  const bool is_library_value = op.site == 0 && frame.function->result.size > 0;
  const UndefinedLanes doubt =
      report_or_doubt(cursor, op, op.sources[0], 1, "in a condition",
                      [&](unsigned) { return join != nullptr || is_library_value; });
  if (doubt.lanes == 0) return false;
  if (join == nullptr) {
    frame.doubt = {frame.doubt.lanes | doubt.lanes, doubt.origin};
    return false;
  }
  run_arms(cursor, op, join, doubt.lanes);
  for (const Op& passed : std::span(&op, join)) {
    spoil_results(cursor, passed, doubt);
    if (passed.run != exec::store_frame) continue;
    spoil_bytes(frame, {std::uint32_t(passed.offset), std::uint32_t(passed.bytes * passed.count)},
                doubt);
  }
  if (doubt.lanes == cursor.lanes) {
    cursor.next = join;
    return true;
  }
  cursor.split_off(doubt.lanes, join);
  cursor.is_alone = false;
  return false;
}

UndefinedLanes doubt_about_addresses(const Cursor& cursor, const Op& op, const Address* addresses) {
  return report_or_doubt(
      cursor, op, op.base, op.address_bits(), "as an address",
      [&](unsigned lane) { return op.site == 0 || window_of(addresses[lane]) == Window::kLocal; });
}

void spoil_results(const Cursor& cursor, const Op& op, UndefinedLanes doubt) {
  for (const Slot slot : op.results) {
    for (const unsigned lane : EachLane(slot == kSinkSlot ? 0 : doubt.lanes))
      set_undefined(*cursor.frame, slot, lane, {kAllBits, doubt.origin});
  }
}

void spoil_bytes(Frame& frame, FrameSpan span, UndefinedLanes doubt) {
  for (const unsigned lane : EachLane(doubt.lanes)) {
    const std::size_t index = frame.byte_index(lane, span.offset);
    std::fill_n(frame.written.data() + index, span.size, 0);
    frame.origins.fill(index, span.size, doubt.origin);
  }
}

}  // namespace cdplab::sim
