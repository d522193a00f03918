/// @file
/// `__syncthreads()` and the other barriers of a block.

#include <array>
#include <utility>

#include "sim/exec/handlers.hpp"
#include "sim/exec/rendezvous.hpp"
#include "sim/exec/unset.hpp"

namespace cdplab::sim {
namespace {

using exec::BarrierMode;

template <class Visit>
void for_each_waiting(Block& block, unsigned barrier, const Visit& visit) {
  for (Warp& warp : block.warps) {
    for (Strand& strand : warp.strands) {
      if (strand.state == Strand::State::kAtBarrier && strand.barrier == barrier)
        visit(warp, strand);
    }
  }
}

/// Gives the fault the outermost of the user's lines at which two strands went different ways. A
/// helper's barrier is another one at each call, as it is once the helper is inlined.
void note_parting(const Strand& first, const Strand& other, Fault& fault) {
  struct Position {
    const Frame* frame;
    const Op* op;

    void go_up() { *this = {frame->caller, frame->call}; }
  };
  Position one{first.frame, &first.waiting_at()};
  Position two{other.frame, &other.waiting_at()};
  while (one.frame->depth > two.frame->depth) one.go_up();
  while (two.frame->depth > one.frame->depth) two.go_up();
  for (; one.op != nullptr; one.go_up(), two.go_up()) {
    if (one.op == two.op || one.op->site == 0 || two.op->site == 0) continue;
    fault.site = one.op->site;
    fault.other_site = two.op->site;
  }
}

void check_all_came_to_one_place(const Machine& machine, Block& block, unsigned barrier) {
  Fault fault{.problem = Problem::kSplitBarrier};
  Site any_site = 0;
  const Strand* first = nullptr;
  for_each_waiting(block, barrier, [&](const Warp& warp, const Strand& strand) {
    any_site = strand.frame->site_of(strand.waiting_at());
    if (BarrierMode(strand.waiting_at().detail) == BarrierMode::kUnaligned) return;
    machine.budget.spend(strand.frame->depth);
    if (first != nullptr) return note_parting(*first, strand, fault);
    first = &strand;
    fault.thread = thread_of(warp, lowest_lane(strand.lanes)).id();
  });
  if (fault.other_site != 0) machine.report(fault);
  if (any_site != 0 && block.live_threads < block.threads) {
    machine.report({.problem = Problem::kExitBeforeBarrier,
                    .thread = Thread{&block, block.first_exited_thread}.id(),
                    .site = any_site,
                    .other_site = block.first_exit});
  }
}

std::uint64_t reduction(BarrierMode mode, std::uint64_t agreeing, std::uint64_t threads) {
  if (mode == BarrierMode::kAnd) return agreeing == threads ? 1 : 0;
  if (mode == BarrierMode::kOr) return agreeing > 0 ? 1 : 0;
  return agreeing;
}

void open_barrier(Machine& machine, Block& block, unsigned barrier) {
  const std::uint32_t threads = std::exchange(block.arrived[barrier], 0);
  block.waiting[barrier] = 0;
  machine.budget.spend(block.warps.size());
  if (std::exchange(block.expected[barrier], 0) == 0) {
    check_all_came_to_one_place(machine, block, barrier);
    machine.announce(&Observer::on_barrier, block);
    // A tile is usually full by now, and its loads then need not look for unset bits.
    for (const auto& variable : block.shared) {
      if (variable != nullptr) variable->notice_if_all_written();
    }
  } else {
    machine.announce(&Observer::on_open, block, barrier);
  }
  std::uint64_t agreeing = 0;
  for_each_waiting(block, barrier, [&](const Warp&, const Strand& strand) {
    const Op& op = strand.waiting_at();
    if (op.results[0] == kSinkSlot) return;
    for (const unsigned lane : EachLane(strand.lanes)) {
      agreeing += value_in(machine.code, *strand.frame, op.sources[2], lane) & 1;
    }
  });
  std::array<Warp*, kWarpSize> woken{};
  std::size_t woken_count = 0;
  for_each_waiting(block, barrier, [&](Warp& warp, Strand& strand) {
    const Op& op = strand.waiting_at();
    for (const unsigned lane : EachLane(op.results[0] == kSinkSlot ? 0 : strand.lanes)) {
      assign(*strand.frame, op.results[0], lane,
             reduction(BarrierMode(op.detail), agreeing, threads));
    }
    strand.state = Strand::State::kRunnable;
    warp.is_parted = false;
    machine.progress.note_wakeup(warp);
    if (!std::exchange(warp.is_queued, true)) woken[woken_count++] = &warp;
  });
  machine.scheduler.wake({woken.data(), woken_count}, machine.budget.favours(block));
}

bool is_full(const Block& block, unsigned barrier) {
  const std::uint32_t expected = block.expected[barrier];
  return block.waiting[barrier] >= block.live_threads ||
         (expected != 0 && block.arrived[barrier] >= expected);
}

}  // namespace

void open_full_barriers(Machine& machine, Block& block) {
  if (block.arrived == decltype(block.arrived){}) return;
  for (unsigned barrier = 0; barrier < Block::kBarriers; ++barrier) {
    if (block.arrived[barrier] > 0 && is_full(block, barrier))
      open_barrier(machine, block, barrier);
  }
}

Flow exec::barrier(Cursor& cursor, const Op& op) {
  require_set(cursor, op, op.sources[2], 1, "in a condition");
  Block& block = cursor.block();
  const unsigned lane = lowest_lane(cursor.lanes);
  const unsigned barrier = cursor.source(op.sources[0])[lane] % Block::kBarriers;
  block.expected[barrier] = std::uint32_t(cursor.source(op.sources[1])[lane]);
  block.arrived[barrier] += count_lanes(cursor.lanes);
  if (block.expected[barrier] != 0) {
    cursor.machine.announce(&Observer::on_arrive, cursor.warp, cursor.lanes, barrier);
  }
  if (BarrierMode(op.detail) != BarrierMode::kArrive) {
    block.waiting[barrier] += count_lanes(cursor.lanes);
    cursor.strand().state = Strand::State::kAtBarrier;
    cursor.strand().barrier = std::uint8_t(barrier);
  }
  cursor.leave(Flow::kReselect);
  if (!is_full(block, barrier)) return Flow::kReselect;
  // This warp queues with the others, so that they leave in the schedule's order.
  cursor.warp.is_queued = cursor.strand().state == Strand::State::kRunnable;
  const Flow flow = cursor.warp.is_queued ? Flow::kReselect : Flow::kRequeued;
  open_barrier(cursor.machine, block, barrier);
  return flow;
}

}  // namespace cdplab::sim
