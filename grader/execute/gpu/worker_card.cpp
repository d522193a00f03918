#include "execute/gpu/worker_card.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>

#include <cstdio>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/parts.hpp"
#include "base/worker.hpp"
#include "execute/gpu/driver_session.hpp"
#include "execute/gpu/messages.hpp"

namespace cdplab::gpu {
namespace {

constexpr Timeout kJobTimeout = std::chrono::seconds(20);
constexpr Timeout kStartTimeout = std::chrono::minutes(2);

/// The driver prints for the device on the standard output, which becomes a file in memory.
void capture_output() {
  const Descriptor file(memfd_create("output", 0));
  if (file.number() < 0) throw CannotJudge("cannot capture the GPU's output");
  fcntl(file.number(), F_SETFL, O_APPEND);
  dup2(file.number(), STDOUT_FILENO);
  dup2(Descriptor(open("/dev/null", O_WRONLY)).number(), STDERR_FILENO);
}

std::string take_output() {
  std::fflush(stdout);
  std::string output = read_file("/proc/self/fd/1");
  if (ftruncate(STDOUT_FILENO, 0) != 0) throw CannotJudge("cannot clear the GPU's output");
  return output;
}

/// Each reply starts with a problem, which is empty if there is none. The first names the card.
void serve_jobs(Channel& channel, const SessionMaker& make_session) {
  try {
    capture_output();
    const std::unique_ptr<CardSession> session = make_session();
    channel.send(join_parts({"", session->card_name()}));
    while (const auto message = channel.receive()) {
      const std::vector<std::string> request = split_parts(*message);
      const Outcome outcome = session->run(request.at(0), decode_job(request.at(1)));
      channel.send(join_parts({"", encode_outcome(outcome), take_output()}));
    }
  } catch (const std::exception& problem) {
    channel.send(join_parts({problem.what()}));
  }
}

Kind kind_of_error(int error) {
  switch (error) {
    case 1:
    case 701: return Kind::kLaunchFailed;
    case 700: return Kind::kOutOfBounds;
    case 710: return Kind::kAssertFailed;
    case 714: return Kind::kStackOverflow;
    case 716: return Kind::kMisalignedAddress;
    default: return Kind::kInvalidCall;
  }
}

Run stopped_run(Kind kind, std::string message) {
  return {.ending = Ending::kStopped, .findings = {{.kind = kind, .message = std::move(message)}}};
}

Run run_from(const Outcome& outcome, std::string_view output) {
  Run run;
  if (outcome.error != 0) {
    run = stopped_run(kind_of_error(outcome.error), "the GPU stopped: " + outcome.error_text);
  }
  run.card_microseconds = outcome.microseconds;
  for (const Bytes& bytes : outcome.arrays) run.arrays.push_back({.bytes = bytes});
  while (!output.empty()) {
    const std::size_t size = std::min(output.find('\n'), output.size() - 1) + 1;
    run.output.push_back({.text = std::string(output.substr(0, size))});
    output.remove_prefix(size);
  }
  return run;
}

class WorkerCard : public Card {
 public:
  WorkerCard(SessionMaker make_session, Timeout job_timeout)
      : make_session_(std::move(make_session)), job_timeout_(job_timeout) {
    start_worker();
  }

  [[nodiscard]] std::string name() const override { return name_; }

  [[nodiscard]] std::vector<Run> run(const std::string& ptx, std::span<const Job> jobs) override {
    std::vector<Run> runs;
    for (const Job& job : jobs) {
      Run& run = runs.emplace_back(run_job(ptx, job));
      run.arrays.resize(job.arrays.size());  // A run that stopped has empty ones.
    }
    return runs;
  }

 private:
  void start_worker() {
    worker_.reset();  // First, as a card may allow only one context.
    limits_.reset();
    worker_ =
        std::make_unique<Worker>([this](Channel& channel) { serve_jobs(channel, make_session_); });
    name_ = unpack(worker_->receive(kStartTimeout)).at(1);
  }

  Run run_job(const std::string& ptx, const Job& job) {
    if (!worker_ || limits_.value_or(job.limits) != job.limits) start_worker();
    limits_ = job.limits;
    const auto message = worker_->ask(join_parts({ptx, encode_job(job)}), job_timeout_);
    if (!message && worker_->stop().timed_out) {
      worker_.reset();
      return stopped_run(Kind::kWorkLimit, fmt::format("the GPU had not finished after {} seconds",
                                                       double(job_timeout_.count()) / 1000));
    }
    const std::vector<std::string> reply = unpack(message);
    const Outcome outcome = decode_outcome(reply.at(1));
    if (outcome.error != 0 || outcome.leaked) worker_.reset();
    return run_from(outcome, reply.at(2));
  }

  std::vector<std::string> unpack(const std::optional<std::string>& message) {
    std::vector<std::string> reply =
        message ? split_parts(*message)
                : std::vector{"the process that drives the GPU " + worker_->stop().describe()};
    if (reply.at(0).empty()) return reply;
    worker_.reset();
    throw CannotJudge(reply[0]);
  }

  SessionMaker make_session_;
  Timeout job_timeout_;
  std::string name_;
  std::unique_ptr<Worker> worker_;
  std::optional<DeviceLimits> limits_;  ///< The worker's, once it has had a job.
};

}  // namespace

Opened open_worker_card(const SessionMaker& make_session, Timeout job_timeout) {
  try {
    return {.card = std::make_unique<WorkerCard>(make_session, job_timeout)};
  } catch (const CannotJudge& problem) {
    return {.problem = problem.what()};
  }
}

Opened open_card() { return open_worker_card(open_driver_session, kJobTimeout); }

}  // namespace cdplab::gpu
