#include "sim/exec/interpreter.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/exec/cursor.hpp"
#include "sim/tracer.hpp"

namespace cdplab::sim {
namespace {

constexpr std::uint64_t kStepsInTurn = 4096;

bool is_runnable(const Strand& strand) { return strand.state == Strand::State::kRunnable; }
bool is_eager(const Strand& strand) { return is_runnable(strand) && !strand.stood_back; }

/// Running the strand that is furthest behind makes lanes meet again where their paths join.
bool is_behind(const Strand& a, const Strand& b) {
  return std::tuple(b.frame->depth, a.frame->function->id, a.next) <
         std::tuple(a.frame->depth, b.frame->function->id, b.next);
}

void merge_strands(Warp& warp) {
  std::vector<Strand>& strands = warp.strands;
  for (std::size_t i = 0; i < strands.size(); ++i) {
    if (!is_runnable(strands[i])) continue;
    for (std::size_t j = strands.size() - 1; j > i; --j) {
      const Strand& other = strands[j];
      if (other.next != strands[i].next || other.frame != strands[i].frame || !is_runnable(other)) {
        continue;
      }
      strands[i].lanes |= other.lanes;
      strands[i].stood_back = strands[i].stood_back && other.stood_back;
      strands[i].has_turn = strands[i].has_turn || other.has_turn;
      strands.erase(strands.begin() + std::ptrdiff_t(j));
    }
  }
}

/// Points the cursor at the strand to run. @return False if none is eager to.
bool select_strand(Cursor& cursor) {
  Warp& warp = cursor.warp;
  if (warp.strands.size() > 1 && !warp.is_parted) merge_strands(warp);
  const Strand* chosen = nullptr;
  LaneMask eager = 0;
  for (const Strand& strand : warp.strands) {
    if (!is_eager(strand)) continue;
    eager |= strand.lanes;
    const bool is_better = warp.is_parted ? has_lane(strand.lanes, warp.order.first(eager))
                                          : chosen == nullptr || is_behind(strand, *chosen);
    if (is_better) chosen = &strand;
  }
  if (chosen == nullptr) return false;
  cursor.strand_index = std::size_t(chosen - warp.strands.data());
  cursor.is_alone = warp.is_parted || eager == chosen->lanes;
  cursor.lanes = chosen->lanes;
  cursor.next = chosen->next;
  cursor.enter(*chosen->frame);
  return true;
}

/// @return False if an input is unset, and nothing was done.
bool take_shortcut(Cursor& cursor, const Shortcut& shortcut) {
  LaneMask set = kAllLanes;
  for (const Slot input : shortcut.inputs) set &= cursor.states[input].set;
  if ((cursor.lanes & ~set) != 0) return false;
  alu::Lanes lanes{.mask = cursor.lanes};
  for (const Op& step : shortcut.steps) {
    if (step.compute == nullptr) {
      for (const Slot source : step.sources) cursor.state(source).set |= cursor.lanes;
      step.run(cursor, step);
      continue;
    }
    lanes.sources[0] = cursor.source(step.sources[0]);
    lanes.sources[1] = cursor.source(step.sources[1]);
    lanes.sources[2] = cursor.source(step.sources[2]);
    lanes.results = {cursor.result(step.results[0]), cursor.result(kSinkSlot)};
    lanes.modifiers = step.detail;
    step.compute(lanes);
  }
  for (const Slot output : shortcut.outputs) cursor.mark_set(output);
  return true;
}

template <bool kIsTraced>
Flow run_strand(Cursor& cursor) {
  Machine& machine = cursor.machine;
  const unsigned lanes = count_lanes(cursor.lanes);
  std::uint64_t steps = 0;
  Flow flow = Flow::kNext;
  while (flow == Flow::kNext) {
    const Op& op = *cursor.next;
    if (!kIsTraced && op.shortcut != nullptr && take_shortcut(cursor, *op.shortcut)) {
      cursor.next += op.shortcut->length;
      machine.clock += op.shortcut->length;
      steps += op.shortcut->length;
      continue;
    }
    ++cursor.next;
    if constexpr (kIsTraced) machine.tracer->before(cursor, op);
    ++machine.clock;
    ++steps;
    flow = op.run(cursor, op);
    if constexpr (kIsTraced) machine.tracer->after(cursor, op);
  }
  cursor.task().instructions += steps * lanes;
  machine.work.instructions += steps * lanes;
  return flow;
}

}  // namespace

Flow interpret(Machine& machine, Warp& warp) {
  if (std::ranges::none_of(warp.strands, is_eager)) {
    for (Strand& strand : warp.strands) strand.stood_back = false;
  }
  Cursor cursor{machine, warp, machine.code.literals.data(), machine.clock + kStepsInTurn,
                warp.width};
  while (select_strand(cursor)) {
    machine.check_limits(cursor.thread(lowest_lane(cursor.lanes)).id(), cursor.site(*cursor.next));
    const Flow flow =
        machine.tracer == nullptr ? run_strand<false>(cursor) : run_strand<true>(cursor);
    if (flow != Flow::kReselect) return flow;
  }
  return std::ranges::any_of(warp.strands, is_runnable) ? Flow::kYield : Flow::kReselect;
}

Frame& enter_frame(Machine& machine, const Function& function, const Warp& warp, LaneMask lanes) {
  constexpr unsigned kBytesInStep = 4096;
  Frame& frame = machine.frames.take(function, warp.width);
  frame.lanes = lanes;
  frame.caller = nullptr;
  frame.call = nullptr;
  frame.depth = 0;
  frame.call_site = warp.block->task->site;
  frame.result_is_read = false;
  frame.laps = 0;
  frame.recursion_bytes = 0;
  if (function.uses_alloca) frame.allocated.assign(warp.width, 0);
  machine.clock += frame.bytes.size() / kBytesInStep;
  machine.budget.spend_on_bytes(FramePool::footprint(function, warp.width));
  return frame;
}

Flow await_turn(Cursor& cursor, Visible operation) {
  Warp& warp = cursor.warp;
  if (std::exchange(cursor.strand().has_turn, false)) return Flow::kNext;
  const bool must_part = warp.may_part && operation != Visible::kVolatile &&
                         !is_one_lane(warp.live) && !(warp.is_parted && is_one_lane(cursor.lanes));
  if (must_part) {
    warp.is_parted = true;
    --cursor.next;
    const LaneMask others = cursor.lanes & ~lane_bit(warp.order.first(cursor.lanes));
    if (others != 0) cursor.split_off(others, cursor.next);
    return cursor.leave(Flow::kReselect);
  }
  if (!cursor.machine.scheduler.switches(warp, operation != Visible::kCall)) return Flow::kNext;
  --cursor.next;
  cursor.strand().has_turn = true;
  return cursor.leave(Flow::kSwitch);
}

Flow end_long_turn(Cursor& cursor) {
  // Standing back gives up on meeting the other strands, so it waits until this looks like a spin.
  constexpr std::uint32_t kIdleTurns = 8;
  constexpr std::uint32_t kBusyTurns = 16;
  Warp& warp = cursor.warp;
  warp.is_parted = false;
  cursor.strand().stood_back = ++warp.long_turns % kBusyTurns == 0 ||
                               cursor.machine.progress.idle_turns_of(warp) >= kIdleTurns;
  return cursor.leave(Flow::kYield);
}

}  // namespace cdplab::sim
