#include "sim/hangs.hpp"

#include "sim/machine.hpp"

namespace cdplab::sim {
namespace {

/// The launch of a child that cannot start while the task's threads run. 0 if there is none.
Site launch_held_back_by(const Task& task) {
  if (task.first_tail != nullptr) return task.first_tail->site;
  return task.held.empty() ? 0 : task.held.front()->site;
}

}  // namespace

Fault describe_spin(const Machine& machine) {
  Fault fault{.problem = Problem::kLoopsForever};
  for (const Block& block : machine.blocks.all()) {
    if (block.task == nullptr) continue;
    const Site launch = launch_held_back_by(*block.task);
    for (const Warp& warp : block.warps) {
      for (const Strand& strand : warp.strands) {
        if (strand.state != Strand::State::kRunnable) continue;
        const bool waits = launch != 0 || warp.idle.polled_by != nullptr;
        fault = {.problem = waits ? Problem::kSpinsForever : Problem::kLoopsForever,
                 .thread = thread_of(warp, lowest_lane(strand.lanes)).id(),
                 .site = strand.frame->site_of(*strand.next),
                 .other_site = launch};
        if (launch != 0) return fault;
      }
    }
  }
  return fault;
}

Fault describe_stuck_block(const Block& block) {
  Fault fault{.problem = Problem::kStuckAtSync};
  for (const Warp& warp : block.warps) {
    for (const Strand& strand : warp.strands) {
      const Site site = strand.frame->site_of(strand.waiting_at());
      if (fault.site == 0) {
        fault.thread = thread_of(warp, lowest_lane(strand.lanes)).id();
        fault.site = site;
      } else if (site != fault.site) {
        fault.other_site = site;
      }
    }
  }
  return fault;
}

}  // namespace cdplab::sim
