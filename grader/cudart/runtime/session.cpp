#include "cudart/runtime/session.hpp"

#include <cuda_runtime_api.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <utility>

#include "base/environment.hpp"
#include "base/errors.hpp"
#include "cudart/runtime/mapped_memory.hpp"
#include "ptx/parser.hpp"
#include "report/html.hpp"
#include "sim/machine.hpp"

namespace cdplab::cudart {
namespace {

std::filesystem::path run_folder() {
  std::string folder = environment_variable(kRunFolderVariable);
  if (folder.empty()) {
    std::fputs("This program was built for the simulator. Start it with `cdplab run`.\n", stderr);
    _exit(2);
  }
  return folder;
}

bool would_hang(const sim::Device& device) {
  return device.ending() == Ending::kStopped &&
         (device.error() == cudaSuccess || device.error() == cudaErrorLaunchTimeout);
}

bool has_signs_of_polling(const HostCode& code) {
  const std::array signs = {"volatile", "::atomic", "atomic>", "__atomic_", "_system("};
  return std::ranges::any_of(signs, [&](const char* sign) { return code.mentions(sign); });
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

HostThread& this_host_thread() {
  static std::atomic<std::uint64_t> threads = 0;
  // Never destroyed, since the destructors of the program's globals run later and call the runtime.
  thread_local auto* const thread = new HostThread{.id = ++threads};
  return *thread;
}

InStage::InStage(HostThread::Stage stage) : outer_(this_host_thread().stage) {
  if (outer_ == HostThread::Stage::kProgram) Session::get().lock.lock();
  this_host_thread().stage = stage;
}

InStage::~InStage() {
  this_host_thread().stage = outer_;
  if (outer_ == HostThread::Stage::kProgram) Session::get().lock.unlock();
}

Session& Session::get() {
  static auto* const session = new Session;
  return *session;
}

Session::Session()
    : folder_(run_folder()),
      settings_(load_settings(folder_)),
      manifest_(load_manifest(settings_.program_folder)),
      may_poll_(has_signs_of_polling(code_)) {}

const sim::Program& Session::program() {
  if (program_) return *program_;
  if (manifest_.runtime_version / 1000 != CUDART_VERSION / 1000) {
    throw CannotJudge("this cdplab runs whole programs only with CUDA " +
                      std::to_string(CUDART_VERSION / 1000) +
                      ", which it was built with; name such a toolkit in CDPLAB_CUDA");
  }
  std::vector<ptx::Module> modules;
  for (std::size_t module = 0; module < manifest_.modules; ++module) {
    modules.push_back(ptx::parse(read_ptx(settings_.program_folder, module)));
  }
  return program_.emplace(modules, [this](const std::string& path) { return code_.name_of(path); });
}

Context& Session::context() {
  if (!context_) {
    context_ = std::make_unique<Context>(program(), settings_);
    bind_managed_variables();
  }
  return *context_;
}

void Session::bind_managed_variables() {
  for (const ManagedVariable& variable : registry_.managed) {
    Context& now = context();
    const auto extent = now.device.variable(variable.name.symbol, variable.name.module);
    if (!extent) continue;
    *variable.host_pointer = pointer_to(extent->start);
    if (mapped_block(now, extent->start) != nullptr) continue;
    now.managed_variables.push_back(
        {.sort = Block::Sort::kManaged,
         .start = extent->start,
         .size = extent->size,
         .name = now.device.machine().memory.find(extent->start)->name});
  }
}

void Session::run_watched(const std::function<void()>& run) {
  context_->early_access.before_running();
  {
    const InStage simulating(HostThread::Stage::kSimulator);
    run();
  }
  for (Finding& finding : context_->early_access.after_running(may_wait_unseen())) {
    findings_.add(std::move(finding));
  }
}

void Session::run_device(std::optional<Ticket> until) {
  Context& now = context();
  run_watched([&] { until ? now.queue.wait(*until) : now.queue.wait_all(); });
  if (now.device.ending() == Ending::kUnsupported) stop(Outcome::End::kCannotJudge);
  if (would_hang(now.device)) stop(Outcome::End::kStopped);
  if (now.queue.is_idle()) {
    now.staged.clear();
    now.memory.release_freed();
  }
}

void Session::run_ahead(std::optional<Ticket> until) {
  is_running_ahead_ = true;
  run_device(until);
  is_running_ahead_ = false;
}

void Session::flush_output() {
  const std::string text = context().device.flush_output();
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void Session::close_context() {
  Run run;
  run_watched([&] { run = context_->checked.finish(); });
  flush_output();
  std::vector<Finding> findings = std::move(run_.findings);
  if (!run.grids.empty()) {
    for (Finding& finding : findings) finding.grids.clear();
  }
  findings.insert(findings.end(), run.findings.begin(), run.findings.end());
  const Ending ending = run.ending;
  if (!run.grids.empty()) run_ = std::move(run);
  run_.findings = std::move(findings);
  run_.ending = ending;
}

void Session::reset_device() {
  if (!context_) return;
  run_device();
  flush_output();
  close_context();
  context_.reset();
  // Host code may use a managed variable at any time, without a call.
  if (!registry_.managed.empty()) bind_managed_variables();
}

void Session::finish(Outcome::End end, int program_status) {
  if (std::exchange(is_finished_, true)) return;
  // Nobody may be reading the output any more, as after `| head`.
  std::signal(SIGPIPE, SIG_IGN);
  // From within the simulator, it cannot be entered again.
  if (context_ && this_host_thread().stage == HostThread::Stage::kRuntime) close_context();
  if (is_running_ahead_ && excuse_deadlock(run_.findings)) run_.ending = Ending::kUnsupported;
  if (run_.ending == Ending::kUnsupported) end = Outcome::End::kCannotJudge;

  // A mistake on the host is often the cause of one on the device, and so comes first.
  std::vector<Finding> findings = findings_.finish();
  findings.insert(findings.end(), run_.findings.begin(), run_.findings.end());
  for (Finding& finding : findings) finding.replay = settings_.replay;
  findings.insert(findings.begin(), manifest_.findings.begin(), manifest_.findings.end());

  Outcome outcome{.end = end, .findings = findings};
  if (settings_.wants_page) {
    run_.schedule = settings_.schedule;
    run_.findings = std::move(findings);
    outcome.page = report::run_page(run_, manifest_.files.front().name, manifest_.sources(),
                                    outcome.exit_status(program_status));
  }
  save(folder_, outcome);
}

void Session::stop(Outcome::End end) {
  std::cout.flush();
  if (context_ && this_host_thread().stage == HostThread::Stage::kRuntime) flush_output();
  finish(end, 1);
  std::fflush(nullptr);
  _exit(1);
}

}  // namespace cdplab::cudart
