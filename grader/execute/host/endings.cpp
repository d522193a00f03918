#include "execute/host/endings.hpp"

#include <fmt/core.h>

#include <csignal>

#include "base/errors.hpp"
#include "compile/text.hpp"
#include "sim/address.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute::host {
namespace {

std::vector<Label> label_if_known(const SourceLocation& where, const char* text) {
  if (where.line == 0) return {};
  return {{where, text}};
}

Finding explain_signal(int signal, const SourceLocation& where) {
  Finding finding{.kind = Kind::kAssertFailed,
                  .labels = label_if_known(where, "the host code ends here")};
  if (signal == SIGABRT) {
    finding.message = "host code aborts";
    finding.why =
        "an assert has failed, an exception was not caught, or free() was given a bad pointer.";
    finding.fix = "read what it printed last, which says which.";
  } else if (signal == SIGFPE) {
    finding.message = "host code divides a whole number by zero";
    finding.fix = "check the divisor for the smallest input too.";
  } else {
    finding.message = "host code " + Exit{.signal = signal}.describe();
    finding.fix = "check its pointers, and that each function returns a value.";
  }
  return finding;
}

}  // namespace

Finding explain_crash(Session& session, const wire::Request& crash, const std::string& call) {
  const SourceLocation where = session.host().line_at(crash.line);
  if (crash.number != SIGSEGV && crash.number != SIGBUS)
    return explain_signal(int(crash.number), where);
  Finding finding{.kind = Kind::kOutOfBounds,
                  .labels = label_if_known(where, "the program crashes here")};
  const Context* context = session.existing_context();
  const Block* block = context == nullptr ? nullptr : context->memory.origin(crash.value);
  if (sim::window_of(crash.value) == sim::Window::kGlobal) {
    if (block != nullptr && block->allocated_at.line != 0) finding.labels.push_back(block->label());
    finding.message = fmt::format("host code uses {}, which is device memory",
                                  block == nullptr ? "a pointer's target" : block->describe());
    finding.why =
        "a pointer from cudaMalloc is an address on the GPU. The host may keep it and "
        "pass it on, but not follow it.";
    finding.fix =
        "copy the data with cudaMemcpy, or allocate it with cudaMallocManaged. Free it "
        "with cudaFree, not free.";
  } else if (!call.empty()) {
    finding.message = fmt::format("{} is given a bad host pointer", call);
    finding.why = "the call follows the pointer, to read its input or to store its answer.";
    finding.fix = "check each pointer. An answer needs the address of a variable: &d_a, not d_a.";
  } else {
    finding.message = "host code uses memory that it does not own";
    finding.why = "the pointer is null, stale or past its array, or the host's stack has run out.";
    finding.fix =
        "check the pointers and indices on this line. A very large array belongs on the heap.";
  }
  return finding;
}

Finding explain_forbidden_call(std::string_view name, const SourceLocation& where) {
  return {
      .kind = Kind::kInvalidCall,
      .message =
          name.empty()
              ? "host code makes a system call that a lab does not allow, as a new thread does"
              : fmt::format("host code makes the system call {}, which a lab does not allow",
                            compile::presentable(name)),
      .labels = label_if_known(where, "it is stopped here"),
      .why =
          "an answer may compute, allocate, print and call CUDA. It has no files, network, "
          "threads or other processes.",
      .fix = "take all input from the function's arguments, and give all results through them."};
}

Finding explain_limit(const std::string& what, const SourceLocation& where) {
  return {.kind = Kind::kWorkLimit,
          .message = "host code " + what,
          .labels = label_if_known(where, "the limit is reached here"),
          .why = "a lab's host code only has to allocate, copy and launch, which takes far less.",
          .fix = "look for a loop on the host that does not end, or a size that is far too large."};
}

std::optional<Finding> explain_work_left_aside(Context& context) {
  const std::optional<Site> site = context.races.left_after(context.queue.blocking_ends());
  if (!site) return std::nullopt;
  return Finding{
      .kind = Kind::kRace,
      .message =
          "the function returns while its work in a non-blocking stream may still be running",
      .labels = label_if_known(context.device.machine().sites.at(*site), "nothing waits for this"),
      .why =
          "the caller reads the result through the default stream, which does not wait for a "
          "non-blocking one.",
      .fix =
          "call cudaStreamSynchronize() on that stream before you return, or queue the work in "
          "the default stream."};
}

std::optional<Finding> explain_ending(const HostProcess& process, const Exit& exit,
                                      bool has_returned, const SourceLocation& exited_at,
                                      const WorkLimits& limits) {
  using Excess = HostProcess::Excess;
  if (process.excess() == Excess::kProcessorTime) {
    return explain_limit(fmt::format("computes for more than {} seconds", kHostSeconds));
  }
  if (process.excess() == Excess::kSleep) {
    Finding finding =
        explain_limit(fmt::format("sleeps for more than {} seconds", kHostSecondsAsleep));
    finding.fix = "to wait for the GPU, call cudaDeviceSynchronize().";
    return finding;
  }
  if (process.excess() == Excess::kOutput || process.output().size() > limits.output_bytes) {
    return explain_limit(fmt::format("prints more than {} KiB", limits.output_bytes >> 10));
  }
  if (process.excess() == Excess::kNonsense) {
    return Finding{.kind = Kind::kOutOfBounds,
                   .message = "host code has damaged the runtime, and is stopped",
                   .why = "it has overwritten memory, or written to a file, that is not its own.",
                   .fix = "check its pointers and indices."};
  }
  // It cannot send these to itself.
  if (exit.signal == SIGKILL || exit.signal == SIGTERM) {
    throw CannotJudge("the host code was killed, most likely because the machine lacks memory");
  }
  // It had blocked the signal, as the start of a thread does, and so could not name the call.
  if (exit.signal == SIGSYS) return explain_forbidden_call("", {});
  if (exit.signal != 0) return explain_signal(exit.signal, {});
  if (has_returned) return std::nullopt;
  return Finding{
      .kind = Kind::kInvalidCall,
      .message = fmt::format("host code exits, with status {}, instead of returning", exit.status),
      .labels = label_if_known(exited_at, "this ends the whole program"),
      .why = "its caller never gets the results.",
      .fix =
          "if a check of yours exits after a failed call, mend that call. Otherwise "
          "use return."};
}

}  // namespace cdplab::execute::host
