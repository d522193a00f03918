#include "compile/tool_exit.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>

#include "base/errors.hpp"
#include "compile/limits.hpp"
#include "compile/text.hpp"

namespace cdplab::compile {
namespace {

/// Looks only at the tools' own words, not at source that they quote.
bool tools_say(const Finished& run, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(split_lines(run.err), [&](std::string_view line) {
    return !line.starts_with(' ') && !contains(line, "#error") &&
           !contains(line, "static assert") &&
           std::ranges::any_of(phrases, [&](auto phrase) { return contains(line, phrase); });
  });
}

bool died_of(const Finished& run, int signal) {
  return run.exit.status == 128 + signal ||
         tools_say(run, {fmt::format("died due to signal {} ", signal)});
}

/// The preprocessor reports a header that it could not read at the student's `#include`.
void require_sound_machine(const Finished& run) {
  if (!run.exit.timed_out && (died_of(run, SIGKILL) || tools_say(run, {"Killed signal"}))) {
    throw CannotJudge("the compiler was killed, most likely because the machine lacks memory");
  }
  if (run.exit.timed_out || died_of(run, SIGTERM) ||
      tools_say(run, {": No space left on device", ": Disk quota exceeded", ": Input/output error",
                      ": Resource temporarily unavailable", "Cannot fork", ": Stale file handle",
                      ": Too many open files", ": Transport endpoint", ": Bus error"})) {
    throw CannotJudge(fmt::format("the compiler {} for a reason of this machine's: {}",
                                  run.exit.describe(), last_words(run.err)));
  }
}

/// No process can pass its hard limits, which are low on many shared machines.
void require_granted(int resource, std::uint64_t promised, std::string_view ulimit_flag) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_max >= promised) return;
  throw CannotJudge(fmt::format(
      "the compiler reached a limit of this machine's (`ulimit {}`), which is below cdplab's own",
      ulimit_flag));
}

}  // namespace

std::string last_words(std::string_view log) {
  const std::vector<std::string_view> lines = split_lines(log);
  const auto error = std::ranges::find_if(lines, [](auto line) { return contains(line, "error"); });
  return presentable(error != lines.end() ? *error : lines.empty() ? "" : lines.back());
}

std::optional<std::string> limit_reached(const Finished& run, const ProcessLimits& limits) {
  require_sound_machine(run);
  if (died_of(run, SIGXCPU) || tools_say(run, {"CPU time limit exceeded"})) {
    require_granted(RLIMIT_CPU, limits.cpu_seconds, "-t");
    return fmt::format("{} seconds of processor time", limits.cpu_seconds);
  }
  if (died_of(run, SIGXFSZ) || tools_say(run, {"File size limit exceeded"})) {
    require_granted(RLIMIT_FSIZE, limits.file_bytes, "-f");
    return fmt::format("{} MiB of output", limits.file_bytes / kMebibyte);
  }
  // The last is all that CUDA's front end says when it has no memory left for its message.
  const bool lacked_memory =
      tools_say(run, {"out of memory", "Out of memory", "memory exhausted", "bad_alloc",
                      "Memory allocation failure", "Loop in catastrophic error processing"});
  const bool crashed =
      died_of(run, SIGSEGV) || died_of(run, SIGABRT) || tools_say(run, {"Segmentation fault"});
  if (!lacked_memory && !crashed) return std::nullopt;
  require_granted(RLIMIT_AS, limits.memory_bytes, "-v");
  require_granted(RLIMIT_DATA, limits.memory_bytes, "-d");
  return lacked_memory ? fmt::format("{} MiB of memory", limits.memory_bytes / kMebibyte)
                       : "what nvcc can take: it crashes";
}

}  // namespace cdplab::compile
