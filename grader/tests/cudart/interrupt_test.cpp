// When `run` is told to end, it reports, stops the program and leaves no files.

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "base/process.hpp"
#include "tests/cudart/runner.hpp"

namespace cdplab::cudart::test {
namespace {

using testing::HasSubstr;

// The program prints its process id when it has raced, and then sleeps or runs an endless kernel.
constexpr const char* kKillScript = R"(
set -m
mkfifo "$3/id"
"$1" run mistakes/host_memory.cu -- until_killed $4 >"$3/id" &
read -r program <"$3/id"
kill -s "$2" $!
wait $!
echo "status $?"
for _ in $(seq 1000); do
  grep -qs '^State:.[RSD]' "/proc/$program/status" || exec echo stopped
  sleep 0.01
done
kill "$program"
)";

Finished run_and_send(const std::string& signal, const std::string& argument) {
  const std::filesystem::path built = std::filesystem::canonical("/proc/self/exe").parent_path();
  const TemporaryFolder pipes;
  const TemporaryFolder scratch;
  Finished finished = run_program(
      {.argv = {"bash", "-c", kKillScript, "-", built / "../cli/cdplab", signal, pipes.path(),
                argument},
       .folder = kPrograms,
       .environment = {{"XDG_CACHE_HOME", built / "run-cache"}, {"TMPDIR", scratch.path()}},
       .timeout = std::chrono::minutes(10)});
  EXPECT_TRUE(is_empty(scratch.path()));
  return finished;
}

TEST(InterruptedRun, ReportsWhatItFoundWhileTheHostSleeps) {
  const Finished finished = run_and_send("TERM", "");
  EXPECT_EQ(finished.out, "status 143\nstopped\n");
  EXPECT_THAT(finished.err, HasSubstr("error[race]"));
}

TEST(InterruptedRun, ReportsWhatItFoundWhileAKernelRuns) {
  const Finished finished = run_and_send("HUP", "endless");
  EXPECT_EQ(finished.out, "status 129\nstopped\n");
  EXPECT_THAT(finished.err, HasSubstr("error[race]"));
  EXPECT_THAT(finished.err, testing::Not(HasSubstr("work-limit")));
}

TEST(InterruptedRun, TakesTheProgramAlongWhenItIsKilledOutright) {
  EXPECT_EQ(run_and_send("KILL", "").out, "status 137\nstopped\n");
}

}  // namespace
}  // namespace cdplab::cudart::test
