#include "sim/budget.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <string>

#include "model/run.hpp"
#include "sim/hangs.hpp"
#include "sim/machine.hpp"

namespace cdplab::sim {
namespace {

/// How many times WorkLimits::steps a launch may take in all. Textbook programs need that.
std::uint64_t headroom(const WorkLimits& limits) {
  constexpr std::uint64_t kOfWholeProgram = 40;
  return limits.standard == Standard::kWholeProgram ? kOfWholeProgram : 1;
}

std::uint64_t total_steps(const WorkLimits& limits) {
  constexpr std::uint64_t kSafeToMultiply = std::numeric_limits<std::uint64_t>::max() >> 12;
  return std::min(limits.steps, kSafeToMultiply) * headroom(limits);
}

std::string work_text(const Code& code, const Task* task) {
  const auto* launch = task == nullptr ? nullptr : std::get_if<KernelLaunch>(&task->work);
  if (launch == nullptr) return "its work";
  return code.functions[launch->kernel].name + describe_shape(launch->grid, launch->block);
}

}  // namespace

Budget::Budget(Machine& machine)
    : machine_(machine), limits_(machine.work_limits), total_(total_steps(limits_)), most_(total_) {
  machine.effort = Effort(total_);
}

void Budget::begin_turn(const Task& task, Warp* warp) {
  task_ = &task;
  warp_ = warp;
  turn_began_ = machine_.clock;
  renew_allowance();
}

void Budget::renew_allowance() {
  const auto left = [](std::uint64_t used, std::uint64_t most) {
    return used > most ? 0 : most - used + 1;
  };
  allowance_ = left(tally_.steps, most_);
  if (warp_ == nullptr) return;
  const Warp& payer = works_for_leader(*warp_) ? *leader_ : *warp_;
  allowance_ = std::min(allowance_, left(payer.steps, limits_.steps));
}

/// A leader that waits at a barrier cannot end before the rest of its block gets there.
bool Budget::works_for_leader(const Warp& warp) const {
  return leader_ != nullptr &&
         (&warp == leader_ || (warp.block == leader_->block && !leader_->is_queued));
}

void Budget::pay() {
  constexpr std::uint64_t kLeadersShare = 4;
  const std::uint64_t cost = unpaid(machine_.clock);
  paid_until_ = machine_.clock;
  units_ = 0;
  tally_.steps += cost;
  if (warp_ == nullptr) return;
  warp_->block->task->steps += cost;
  if (works_for_leader(*warp_)) {
    leader_->steps += cost;
    credit_ -= std::min(credit_, cost);
    return;
  }
  warp_->steps += cost;
  if (leader_ != nullptr) credit_ += kLeadersShare * cost;
  constexpr std::uint64_t kShortWarp = 2048;
  const std::uint64_t lead =
      leader_ != nullptr ? leader_->steps : std::max(limits_.steps / 1024, kShortWarp);
  if (warp_->steps > lead) leader_ = warp_;
}

void Budget::end_turn() {
  pay();
  if (leader_ != nullptr && leader_->live == 0) {
    leader_ = nullptr;
    credit_ = 0;
    if (awaits_leader_) conclude();
  }
  task_ = nullptr;
  warp_ = nullptr;
}

bool Budget::favours(const Warp& warp) const {
  // A warp that gives way after less than this is waiting for another.
  constexpr std::uint64_t kLongTurn = 1024;
  return credit_ > 0 && works_for_leader(warp) && !warp.idle.is_stuck &&
         machine_.clock - turn_began_ >= kLongTurn;
}

bool Budget::favours(const Block& block) const { return credit_ > 0 && leader_->block == &block; }

void Budget::stop_if_spinning() {
  const Progress& progress = machine_.progress;
  if (progress.is_polling() && progress.is_stalled(machine_.scheduler.queued_warps() + 1))
    machine_.stop(describe_spin(machine_), kErrorLaunchTimeout);
}

void Budget::judge(ThreadId thread, Site site, std::size_t wanted_bytes) {
  pay();
  if (warp_ != nullptr && leader_ != nullptr && leader_->steps > limits_.steps) {
    stop_if_spinning();
    machine_.stop({.problem = Problem::kStepLimit,
                   .thread = thread,
                   .site = site,
                   .detail = std::to_string(limits_.steps)},
                  kErrorLaunchTimeout);
  }
  if (machine_.total_memory() + wanted_bytes > limits_.memory_bytes)
    give_up(fmt::format("more than {} MiB of memory", limits_.memory_bytes >> 20));
  if (machine_.lacks_memory(wanted_bytes)) conclude();
  if (machine_.effort.is_exhausted()) give_up("too long a search for races");
  if (tally_.steps > most_) {
    stop_if_spinning();
    give_up(fmt::format("more than {} steps", total_));
    if (leader_ == nullptr || awaits_leader_ || is_runaway()) conclude();
    awaits_leader_ = true;
    most_ = tally_.steps + 2 * std::min(limits_.steps, total_);
  }
  renew_allowance();
}

void Budget::admit(const Task& task) {
  if (task.blocks_started == 0 && task.parent->id == kHostTask && task.generation == 0) {
    ++host_launches_;
    if (limits_.standard == Standard::kWholeProgram && !has_given_up() &&
        !machine_.effort.is_exhausted()) {
      tally_ = {};
      machine_.effort = Effort(total_);
      renew_allowance();
    }
  }
  const auto* launch = std::get_if<KernelLaunch>(&task.work);
  // Until then, a fault in the first blocks has its chance to be found.
  if (launch == nullptr || tally_.steps < limits_.steps / 32 || awaits_leader_) return;
  const bool is_long = tally_.steps > limits_.steps;
  if (is_long && tally_.recursion && tally_.has_filled_pool) stop_launching(*tally_.recursion);
  const double warps = std::ceil(double(launch->block.volume()) / kWarpSize);
  const double steps_of_block =
      is_long ? std::max(warps, double(task.steps) / double(task.blocks_started + 1)) : warps;
  if (steps_of_block * double(launch->grid.volume() - task.blocks_started) > double(total_)) {
    give_up(fmt::format("more than {} steps", total_));
    if (leader_ == nullptr) conclude();
  }
}

void Budget::count_launch(const Task& task, const Frame& caller) {
  const Fault launch{.problem = Problem::kGridLimit, .thread = task.launcher, .site = task.site};
  if (task.is_recursive && task.generation >= tally_.generations) {
    tally_.generations = task.generation;
    tally_.recursion = launch;
  }
  if (task.is_recursive && machine_.tasks.launch_slots_held() >= machine_.limits.pending_launches)
    tally_.has_filled_pool = true;
  if (++tally_.launches <= limits_.grids) return;
  std::uint64_t laps = 0;
  for (const Frame* frame = &caller; frame != nullptr; frame = frame->caller) laps += frame->laps;
  if (laps * kWarpSize > limits_.grids) stop_launching(launch);
  // A lab's limit is set from what its task needs, so a recursion that passes it has gone astray.
  if (tally_.recursion && limits_.standard == Standard::kLab) stop_launching(*tally_.recursion);
  give_up(fmt::format("more than {} launches", limits_.grids));
  conclude();
}

bool Budget::is_runaway() const {
  constexpr std::uint64_t kLongChain = 1024;
  const std::uint64_t deep = std::min(limits_.grids / 2, kLongChain * headroom(limits_));
  return tally_.recursion && (tally_.has_filled_pool || tally_.generations >= deep);
}

void Budget::stop_launching(const Fault& launch) {
  Fault fault = launch;
  fault.detail = fmt::format("device code is still launching after {} launches",
                             std::min(tally_.launches, limits_.grids));
  machine_.stop(fault, kErrorLaunchTimeout);
}

void Budget::give_up(std::string_view excess) {
  if (has_given_up()) return;
  reason_ = {.problem = Problem::kTooMuchWork,
             .detail = fmt::format("with {} the program needs {}", work_text(machine_.code, task_),
                                   excess)};
  if (task_ != nullptr) {
    reason_->thread = task_->launcher;
    reason_->site = task_->site;
  }
  most_ = std::min(most_, tally_.steps + limits_.steps);
  renew_allowance();
}

void Budget::conclude() {
  if (machine_.tasks.open_tasks() == 0) machine_.stop(*reason_, kErrorLaunchTimeout);
  if (is_runaway()) stop_launching(*tally_.recursion);
  constexpr std::uint64_t kLongHostLoop = 4096;
  if (limits_.standard == Standard::kLab && host_launches_ >= kLongHostLoop) {
    machine_.stop({.problem = Problem::kGridLimit,
                   .site = task_ == nullptr ? 0 : task_->site,
                   .detail = fmt::format("the host is still launching after {} launches and copies",
                                         host_launches_)},
                  kErrorLaunchTimeout);
  }
  machine_.stop(*reason_, kErrorLaunchTimeout);
}

}  // namespace cdplab::sim
