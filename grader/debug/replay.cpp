#include "debug/replay.hpp"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstring>
#include <utility>

#include "base/errors.hpp"
#include "sim/exec/handlers.hpp"

namespace cdplab::debug {

Replay::~Replay() {
  if (!runner_.joinable()) return;
  goal_ = nullptr;
  may_run_.release();
  runner_.join();
}

void Replay::wait(const std::function<void()>& while_waiting) {
  constexpr std::chrono::milliseconds kPatience(20);
  for (bool is_held = false; !is_held;) {
    is_held = is_held_.try_acquire_for(kPatience);
    if (tap_) tap_->drain(output_);
    if (!is_held) while_waiting();
  }
}

void Replay::run_until(const Goal& goal, const std::function<void()>& while_waiting) {
  if (!failure_ && event_.sort != Event::Sort::kEnd) {
    goal_ = &goal;
    if (runner_.joinable()) {
      may_run_.release();
    } else {
      if (target_.has_own_output) tap_.emplace();
      runner_ = std::thread(&Replay::run_to_end, this);
    }
    wait(while_waiting);
  }
  if (failure_) std::rethrow_exception(failure_);
  if (!std::exchange(has_overrun_, false)) return;
  // The device is gone, and with it all that there is to look at.
  runner_.join();
  time_ = history_ = devices_ended_ = 0;
  has_started_ = false;
  std::string whole_output = std::exchange(output_, {});
  run_until([](const Event& /*event*/) { return false; }, while_waiting);
  output_ = std::move(whole_output);
}

void Replay::run_to_end() {
  // Ctrl-C is for the debugger, not for a host process that this thread starts.
  sigset_t interrupt;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  pthread_sigmask(SIG_BLOCK, &interrupt, nullptr);
  try {
    std::vector<Finding> findings = target_.run(*this, tap_ ? tap_->descriptor() : -1);
    if (devices_ended_ == 0) {
      throw InputError("the program ends before it uses the GPU, so there is nothing to debug" +
                       (findings.empty() ? "" : ": " + findings.front().message));
    }
    if (target_.outcome) throw CannotJudge("the program does not run the same way each time");
    target_.outcome = {std::move(findings), last_device_};
    has_overrun_ = true;
  } catch (const Abandoned&) {
    return;
  } catch (...) {
    failure_ = std::current_exception();
  }
  is_held_.release();
}

void Replay::offer(Event event) {
  if (goal_ == nullptr) return;  // It is being abandoned.
  constexpr std::uint64_t kPrime = 1'099'511'628'211;
  event.time = ++time_;
  event.history = history_ =
      (history_ + machine_->clock) * kPrime + event.thread.task + event.lanes;
  if (!(*goal_)(event) && event.sort != Event::Sort::kEnd) return;
  event_ = event;
  is_held_.release();
  may_run_.acquire();
  if (goal_ == nullptr) throw Abandoned{};
}

const Replay::OpenTask* Replay::open_task(sim::TaskId id) const {
  const auto found = open_tasks_.find(id);
  return found == open_tasks_.end() ? nullptr : &found->second;
}

const Variable* Replay::parameter_for(const sim::Region& region) const {
  const auto found = parameters_.find(region.id);
  return found == parameters_.end() ? nullptr : found->second;
}

Event Replay::of_lanes(Event::Sort sort, const sim::Warp& warp, sim::LaneMask lanes) const {
  return {.sort = sort,
          .thread = thread_of(warp, warp.order.first(lanes)).id(),
          .warp = &warp,
          .lanes = lanes};
}

void Replay::on_attach(const sim::Machine& machine) {
  machine_ = &machine;
  if (map_ == nullptr) map_ = std::make_shared<SourceMap>(machine.code, target_.statics.get());
  threads_.emplace(*map_);
  open_tasks_.clear();
  task_of_grid_.clear();
  parameters_.clear();
  allocations_ = 0;
}

void Replay::before(const sim::Cursor& cursor, const sim::Op& op) {
  for (const Point& point : threads_->enter(cursor, op)) {
    const sim::LaneMask arriving = threads_->pass(point);
    if (!point.may_stop) continue;
    Event event = of_lanes(Event::Sort::kPoint, cursor.warp, cursor.lanes);
    event.arriving = arriving;
    event.function = map_->function(cursor.frame->function->id);
    event.frame_depth = cursor.frame->depth;
    event.position = point.position;
    offer(event);
  }
  if (op.run == sim::exec::exit_thread)
    offer(of_lanes(Event::Sort::kExit, cursor.warp, cursor.lanes));
}

void Replay::after(const sim::Cursor& cursor, const sim::Op& /*op*/) {
  const std::uint64_t allocations = machine_->work.heap_allocations;
  const bool has_allocated = std::exchange(allocations_, allocations) != allocations;
  if (std::exchange(has_written_, false) || has_allocated)
    offer(of_lanes(Event::Sort::kEffect, cursor.warp, cursor.lanes));
  threads_->leave();
}

void Replay::note_parameters(const sim::KernelLaunch& launch) {
  const FunctionMap* kernel = map_->function(launch.kernel);
  if (kernel == nullptr) return;
  for (const Variable& each : kernel->scopes.front().variables) {
    sim::Address address = 0;
    if (each.info->types[each.source->type].sort != ptx::SourceType::Sort::kPointer ||
        !each.argument || *each.argument + sizeof address > launch.arguments.size()) {
      continue;
    }
    std::memcpy(&address, &launch.arguments[*each.argument], sizeof address);
    if (const sim::Region* region = machine_->memory.find(address))
      parameters_.emplace(region->id, &each);
  }
}

void Replay::on_enqueue(const sim::Task& task, sim::Thread launcher) {
  const bool is_by_thread = launcher.block != nullptr;
  open_tasks_[task.id] = {&task, is_by_thread ? threads_->image_of(launcher.id()) : nullptr};
  const auto* launch = std::get_if<sim::KernelLaunch>(&task.work);
  if (launch != nullptr) task_of_grid_.push_back(task.id);
  if (launch != nullptr && !is_by_thread) note_parameters(*launch);
  if (is_by_thread)
    offer({.sort = Event::Sort::kLaunch, .thread = launcher.id(), .launched = &task});
}

void Replay::on_start(const sim::Task& task) {
  if (std::holds_alternative<sim::KernelLaunch>(task.work) && !std::exchange(has_started_, true))
    offer({.sort = Event::Sort::kStart});
}

void Replay::on_access(const sim::Access& access) {
  has_written_ = has_written_ || access.sort != sim::Access::Sort::kRead;
  Event event = of_lanes(Event::Sort::kAccess, *access.warp, access.lanes);
  event.access = &access;
  offer(event);
}

void Replay::on_transfer(const sim::Transfer& transfer) {
  offer({.sort = Event::Sort::kTransfer, .thread = {transfer.task->id}, .transfer = &transfer});
}

void Replay::on_print(sim::Thread /*thread*/, Site /*site*/, std::string_view text) {
  if (!tap_) output_ += text;
}

void Replay::on_finding(const Finding& finding, const analysis::Race* race) {
  if (std::ranges::count(target_.allowed, finding.kind) > 0) return;
  if (race == nullptr) {
    finding_of_fault_ = finding;  // The fault, which comes next, knows the thread.
    return;
  }
  offer({.sort = Event::Sort::kFinding,
         .thread = race->later.thread,
         .finding = &finding,
         .race = race});
}

void Replay::on_fault(const sim::Fault& fault) {
  if (const std::optional<Finding> finding = std::exchange(finding_of_fault_, std::nullopt))
    offer({.sort = Event::Sort::kFinding, .thread = fault.thread, .finding = &*finding});
  if (machine_->ending != Ending::kFinished) threads_->end();
}

void Replay::on_end(const Run& run) {
  threads_->end();
  if (!run.grids.empty()) last_device_ = devices_ended_;
  const std::size_t device = devices_ended_++;
  if (target_.outcome && target_.outcome->last_device == device)
    offer({.sort = Event::Sort::kEnd, .run = &run});
}

}  // namespace cdplab::debug
