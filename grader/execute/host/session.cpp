// The conversation with the host. running.cpp has the rest of the class.

#include "execute/host/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/errors.hpp"
#include "base/installation.hpp"
#include "base/interrupt.hpp"
#include "compile/text.hpp"
#include "execute/host/endings.hpp"
#include "execute/host/mapped_memory.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute::host {
namespace {

thread_local Session* current_session = nullptr;

Setup with_matching_toolkit(Setup setup) {
  if (setup.host.runtime_version / 1000 == CUDART_VERSION / 1000) return setup;
  throw CannotJudge(fmt::format(
      "this cdplab runs host code only with CUDA {}, which it was built with; name such a toolkit "
      "in CDPLAB_CUDA",
      CUDART_VERSION / 1000));
}

std::unique_ptr<HostProcess> start_process(const Setup& setup, int shared_memory) {
  if (setup.hooks.start_host) return setup.hooks.start_host(shared_memory);
  return start_child_host(setup.host, setup.launch, shared_memory);
}

std::vector<wire::Range> user_code_of(const compile::HostProgram& host) {
  std::vector<wire::Range> ranges;
  for (const compile::CodeRange& range : host.code) {
    if (ranges.empty() || ranges.back().end != range.begin) ranges.push_back({range.begin});
    ranges.back().end = range.end;
  }
  return ranges;
}

}  // namespace

Allowance& allowance() { return Session::get().allowance(); }

Session& Session::get() { return *current_session; }

Session::Session(Setup setup)
    : setup_(with_matching_toolkit(std::move(setup))),
      allowance_(is_lab() ? Allowance(setup_.work_limits) : Allowance()),
      process_(start_process(setup_, shared_.descriptor())),
      findings_(is_lab() ? Standard::kLab : Standard::kWholeProgram) {
  try {
    const wire::Request hello = process_->receive().request;
    if (hello.ask != wire::Ask::kHello || !shared_.attach(hello.value)) refuse_nonsense();
  } catch (const HostGone&) {
    const Exit exit = process_->exit();
    throw CannotJudge(fmt::format("the host code cannot be started: its process {}. {}",
                                  exit.describe(), compile::presentable(process_->output())));
  }
  const std::vector<wire::Range> ranges = user_code_of(host());
  const std::string_view bytes(reinterpret_cast<const char*>(ranges.data()),
                               ranges.size() * sizeof(wire::Range));
  for (std::size_t done = 0; done < bytes.size(); done += wire::kLargestPayload) {
    order({wire::Do::kUserCode}, bytes.substr(done, wire::kLargestPayload));
  }
  order({wire::Do::kReturn});
  current_session = this;
}

Session::~Session() {
  context_.reset();
  current_session = nullptr;
}

HostThread& Session::thread() {
  return threads_.try_emplace(request_.thread, HostThread{request_.thread}).first->second;
}

void Session::order(const wire::Order& order, std::string_view payload) {
  process_->order(order, payload);
}

void Session::serve() {
  try {
    answer_until_gone();
    result_.exit = process_->exit();
    if (context_) close_context();
  } catch (const Interrupted& interrupt) {
    process_->kill();
    result_.end = End::kInterrupted;
    result_.exit = {.status = 128 + interrupt.signal, .signal = interrupt.signal};
    if (!context_) return;
    context_->device.machine().ending = Ending::kStopped;
    close_context();
  }
}

void Session::answer_until_gone() {
  try {
    try {
      while (true) answer(process_->receive());
    } catch (const HostGone&) {
      judge_host_accesses(*this, false);
    }
  } catch (const OverLimit& over) {
    findings_.add(explain_limit(over.what, host().line_at(request_.line)));
    is_explained_ = true;
    process_->kill();
    if (context_) context_->device.machine().ending = Ending::kStopped;
  }
}

void Session::answer(const Message& message) {
  const wire::Request outer = std::exchange(request_, message.request);
  if (progress_ != Progress::kStarting) allowance_.call();
  judge_host_accesses(*this, is_in_callback_);
  const std::uint64_t result = result_of(message);
  if (!is_in_callback_) {
    last_answers_ = memory_.deliver_answers();
    for (const auto [begin, end] : last_answers_) {
      const sim::Region* region =
          context_ ? context_->device.machine().memory.find(begin) : nullptr;
      if (region == nullptr || region->kind != sim::RegionKind::kMapped) continue;
      context_->device.host_writes(begin, end - begin);
    }
    const bool is_busy = context_ && context_->has_unrun_work;
    const bool may_call_back = is_busy && context_->has_callbacks;
    shared_.control().has_queued_work = is_busy;
    shared_.control().has_queued_callback = may_call_back;
    process_->ring_when_asleep(may_call_back && !is_lab());
  }
  order({wire::Do::kReturn, result});
  request_ = outer;
}

std::uint64_t Session::result_of(const Message& message) {
  using wire::Ask;
  const wire::Request& request = message.request;
  // Until the answer is loaded, the process is still ours, and can be believed.
  const bool is_ours = is_lab() && progress_ == Progress::kStarting;
  switch (request.ask) {
    case Ask::kCall:
    case Ask::kLaunch:
      if (const std::optional<std::uint64_t> result = dispatch(message)) return *result;
      refuse_nonsense();
    case Ask::kEmptyLog: return 0;
    case Ask::kPoll:
    case Ask::kWake: run_ahead(); return 0;
    case Ask::kArguments: return entry_arguments;
    case Ask::kUnconfined:
      if (!is_ours) refuse_nonsense();
      if (setup_.confinement == Confinement::kIfPossible) return 0;
      throw CannotJudge(fmt::format(
          "host code is not run here, because this system cannot confine it (seccomp: {})",
          std::generic_category().message(int(request.number))));
    case Ask::kLoading:
      if (!is_ours) refuse_nonsense();
      progress_ = Progress::kRunningAnswer;
      return 0;
    case Ask::kCannotLoad:
      throw CannotJudge("the host code cannot be loaded: " + compile::presentable(message.payload));
    case Ask::kReturned:
      progress_ = Progress::kReturned;
      if (auto finding = explain_work_left_aside(context())) findings_.add(std::move(*finding));
      return 0;
    case Ask::kExit: exited_at_ = host().line_at(request.line); return 0;
    default: hear_last_words(message);
  }
}

void Session::hear_last_words(const Message& message) {
  const wire::Request& request = message.request;
  const SourceLocation where = host().line_at(request.line);
  if (request.ask == wire::Ask::kCrash) {
    const auto was_answered = [&](const wire::Range& range) {
      return range.begin <= request.value && request.value < range.end;
    };
    const bool is_in_call = is_reading_ || std::ranges::any_of(last_answers_, was_answered);
    findings_.add(explain_crash(*this, request, is_in_call ? last_call : ""));
  } else if (request.ask == wire::Ask::kForbidden) {
    findings_.add(explain_forbidden_call(message.payload, where));
  } else if (request.ask == wire::Ask::kOutOfMemory) {
    findings_.add(explain_limit(
        fmt::format("asks for more than {} MiB of memory", kHostMemoryBytes >> 20), where));
  } else {
    refuse_nonsense();
  }
  is_explained_ = true;
  // After a crash it still flushes its output.
  if (request.ask == wire::Ask::kCrash) std::ignore = process_->receive();
  process_->kill();
  throw HostGone{};
}

std::string Session::await_answer() {
  // A host function is the only order that lets the host's own code run.
  const bool was_reading = std::exchange(is_reading_, true);
  Message message = process_->receive();
  if (message.request.ask != wire::Ask::kAnswer) hear_last_words(message);
  is_reading_ = was_reading;
  return std::move(message.payload);
}

void Session::expect_callback() {
  context().has_callbacks = true;
  if (!is_lab() && !std::exchange(is_listening_, true)) order({wire::Do::kListen});
}

void Session::call_back(sim::Address function, const std::array<std::uint64_t, 3>& arguments) {
  // After `main`, what the function would use is gone.
  if (process_->is_gone()) return;
  context_->races.note_callback();
  is_in_callback_ = true;
  try {
    flush_output();
    context_->memory.managed().after_running();
    return_registered_memory(*this);
    order({wire::Do::kCallBack, function},
          {reinterpret_cast<const char*>(arguments.data()), sizeof arguments});
    for (Message message = process_->receive(); message.request.ask != wire::Ask::kAnswer;
         message = process_->receive()) {
      answer(message);
    }
    judge_host_accesses(*this, true);
    context_->memory.managed().before_running();
    fetch_registered_memory(*this);
  } catch (const HostGone&) {
    // The call that is running the device finds out afterwards.
    is_reading_ = false;
  }
  is_in_callback_ = false;
}

void Session::stop(End end) {
  result_.end = end;
  is_explained_ = true;
  if (context_) flush_output();
  process_->dismiss();
  throw HostGone{};
}

void Session::refuse_nonsense() {
  process_->kill(HostProcess::Excess::kNonsense);
  throw HostGone{};
}

ProgramRun Session::finish() {
  Run& run = result_.run;
  const bool is_tampered = process_->excess() == HostProcess::Excess::kNonsense;
  if (is_lab() && progress_ == Progress::kStarting) {
    throw CannotJudge(
        fmt::format("the process for host code {} before it had loaded the answer; {}",
                    result_.exit.describe(), doctor_advice()));
  }
  if (!is_explained_ && (is_lab() || is_tampered)) {
    if (auto ending = explain_ending(*process_, result_.exit, has_returned(), exited_at_,
                                     setup_.work_limits)) {
      findings_.add(std::move(*ending));
      is_explained_ = true;
    }
  }
  if (result_.end == End::kCannotJudge) run.ending = Ending::kUnsupported;
  if (run.ending == Ending::kUnsupported && result_.end != End::kInterrupted) {
    result_.end = End::kCannotJudge;
  }
  if (is_lab() && is_explained_ && run.ending == Ending::kFinished) run.ending = Ending::kStopped;
  run.schedule = setup_.schedule.name;
  // A mistake on the host is often the cause of one on the device, and so comes first.
  const std::vector<Finding> on_host = findings_.finish();
  run.findings.insert(run.findings.begin(), on_host.begin(), on_host.end());
  for (const std::string_view line : compile::split_lines(process_->output())) {
    constexpr std::size_t kMostLines = 10'000;
    if (run.host_output.size() < kMostLines) run.host_output.emplace_back(line);
  }
  return std::move(result_);
}

}  // namespace cdplab::execute::host
