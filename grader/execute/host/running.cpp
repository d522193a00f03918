// The part of Session that makes, runs and closes the device.

#include <algorithm>
#include <cstdio>
#include <utility>

#include "execute/host/mapped_memory.hpp"
#include "execute/host/session.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute::host {
namespace {

constexpr std::uint64_t kMostPollsAfterFault = 100;

bool would_hang(const sim::Device& device) {
  return device.ending() == Ending::kStopped &&
         (device.error() == cudaSuccess || device.error() == cudaErrorLaunchTimeout);
}

// True if there was a deadlock.
bool excuse_deadlock(std::vector<Finding>& findings) {
  const auto deadlock = std::ranges::find(findings, Kind::kDeadlock, &Finding::kind);
  if (deadlock == findings.end()) return false;
  deadlock->kind = Kind::kUnsupported;
  deadlock->message = "a kernel waits, perhaps for something that the host has yet to do";
  deadlock->why =
      "the simulator runs the host and the GPU in turns, never side by side. This wait may end "
      "on a GPU, if it is the host that ends it.";
  deadlock->fix =
      "if the kernel waits for the host, run this program on a GPU. If not, wait with "
      "cudaDeviceSynchronize() instead of polling, to have the wait judged.";
  return true;
}

}  // namespace

Context& Session::context() {
  if (!context_) {
    context_ = std::make_unique<Context>(program(), setup_.schedule, setup_.work_limits,
                                         is_lab() ? Standard::kLab : Standard::kWholeProgram,
                                         setup_.hooks, memory_, shared_);
    bind_managed_variables();
  }
  return *context_;
}

void Session::bind_managed_variables() {
  for (ManagedVariable& variable : registry_.managed) {
    Context& now = context();
    const auto extent = now.device.variable(variable.name.symbol, variable.name.module);
    if (!extent || extent->kind != sim::MemoryKind::kMapped) continue;
    variable.start = extent->start;
    memory_.write(address_of(variable.host_pointer), &variable.start, sizeof variable.start);
    shared_.nearest(variable.start)->name = now.device.machine().memory.find(variable.start)->name;
  }
}

template <typename Running>
void Session::run_in_step(const Running& running) {
  Context& now = *context_;
  if (now.has_unrun_work) {
    fetch_registered_memory(*this);
    now.memory.managed().before_running();
  }
  running(now);
  if (now.has_unrun_work) now.memory.managed().after_running();
  return_registered_memory(*this);
  now.has_unrun_work = now.device.machine().tasks.open_tasks() > 0;
  if (now.device.ending() == Ending::kUnsupported) stop(End::kCannotJudge);
  if (would_hang(now.device)) stop(End::kStopped);
  if (is_lab() && now.device.ending() == Ending::kStopped) stop(End::kStopped);
  // A host that polls for the result of a kernel that has faulted would never see it.
  if (is_running_ahead_ && request_.ask == wire::Ask::kPoll && now.device.error() != cudaSuccess &&
      ++calls_after_fault > kMostPollsAfterFault) {
    stop(End::kStopped);
  }
  if (process_->is_gone()) throw HostGone{};
}

void Session::run_device(std::optional<Ticket> until) {
  HostRaces& races = context().races;
  if (!until || until->epoch != 0) races.note_wait(until ? until->task : sim::kHostTask);
  run_in_step([&](Context& now) { until ? now.queue.wait(*until) : now.queue.wait_all(); });
  if (context_->queue.is_idle()) {
    allowance_.give_back(memory_.forget_staged());
    for (const sim::Address start : context_->memory.release_freed()) {
      order({wire::Do::kWatch, start, 0});
    }
  }
}

void Session::run_for_query(Ticket until) {
  is_running_ahead_ = true;
  run_device(until);
  is_running_ahead_ = false;
}

// It is no wait, so the checks hear of none.
void Session::run_ahead() {
  if (is_in_callback_ || !context_ || !context_->has_unrun_work) return;
  is_running_ahead_ = true;
  run_in_step([](Context& now) { now.device.machine().run_ahead(); });
  is_running_ahead_ = false;
}

void Session::flush_output() {
  const std::string text = context().device.flush_output();
  if (is_lab()) return;
  if (process_->is_gone()) {
    dprintf(setup_.launch.streams[STDOUT_FILENO], "%.*s", int(text.size()), text.data());
    return;
  }
  for (std::size_t done = 0; done < text.size(); done += wire::kLargestPayload) {
    order({wire::Do::kPrint}, std::string_view(text).substr(done, wire::kLargestPayload));
  }
}

void Session::close_context() {
  context_->races.note_wait(sim::kHostTask);
  context_->memory.managed().before_running();
  context_->device.wait_all();
  for (const sim::Address start : outputs) context_->device.check_output(start);
  Run run = context_->checked.finish();
  if (result_.untried.empty()) result_.untried = context_->checked.untried();
  flush_output();
  if (is_running_ahead_ && excuse_deadlock(run.findings)) run.ending = Ending::kUnsupported;
  if (setup_.hooks.finds_races) {
    for (Finding& finding : explain_host_races(*this)) findings_.add(std::move(finding));
  }
  Run& kept = result_.run;
  std::vector<Finding> findings = std::move(kept.findings);
  if (!run.grids.empty()) {
    for (Finding& finding : findings) finding.grids.clear();
  }
  findings.insert(findings.end(), run.findings.begin(), run.findings.end());
  const Ending ending = run.ending;
  if (!run.grids.empty() || kept.grids.empty()) kept = std::move(run);
  kept.findings = std::move(findings);
  kept.ending = ending;
}

void Session::reset_device() {
  if (!context_) return;
  run_device();
  flush_output();
  for (const auto& [start, mirror] : context_->memory.mirrors())
    order({wire::Do::kWatch, start, 0});
  close_context();
  context_.reset();
  // Host code may use a managed variable at any time, without a call.
  if (!registry_.managed.empty()) bind_managed_variables();
}

}  // namespace cdplab::execute::host
