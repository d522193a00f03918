#include "base/process.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/worker.hpp"

namespace cdplab {
namespace {

TEST(Process, GivesBothStreamsAndTheStatus) {
  const Finished result = run_program({.argv = {"sh", "-c", "cat; echo a; echo b >&2; exit 7"}});
  EXPECT_EQ(result.out, "a\n");
  EXPECT_EQ(result.err, "b\n");
  EXPECT_EQ(result.exit.describe(), "exited with status 7");
}

TEST(Process, PassesWordsFolderAndEnvironmentUntouched) {
  EXPECT_EQ(run_program({.argv = {"echo", "$HOME; `a` *"}}).out, "$HOME; `a` *\n");
  EXPECT_EQ(run_program({.argv = {"pwd"}, .folder = "/"}).out, "/\n");
  const Command env{.argv = {"env"}, .environment = {{"A", "b c"}}, .inherit_environment = false};
  EXPECT_EQ(run_program(env).out, "A=b c\n");
}

TEST(Process, ThatCannotStartIsTheGradersFault) {
  EXPECT_THROW((void)run_program({.argv = {"no-such-program"}}), CannotJudge);
  EXPECT_THROW((void)run_program({.argv = {"true"}, .folder = "/no/such/folder"}), CannotJudge);
}

TEST(Process, KeepsOnlyTheStartOfAFlood) {
  const Finished result = run_program({.argv = {"seq", "100000"}, .output_bytes = 4});
  EXPECT_EQ(result.out, "1\n2\n");
  EXPECT_TRUE(result.truncated);
  EXPECT_TRUE(result.exit.succeeded());
}

TEST(Process, EndsAtEachLimit) {
  const TemporaryFolder folder;
  EXPECT_TRUE(run_program({.argv = {"sleep", "600"}, .timeout = Timeout(50)}).exit.timed_out);
  const Command spin{.argv = {"sh", "-c", "while :; do :; done"}, .limits = {.cpu_seconds = 1}};
  EXPECT_EQ(run_program(spin).exit.signal, SIGXCPU);
  const Command copy{.argv = {"cp", "/dev/zero", folder.path() / "zeros"},
                     .limits = {.file_bytes = 4096}};
  EXPECT_EQ(run_program(copy).exit.signal, SIGXFSZ);
}

// AddressSanitizer's allocator stays locked in a fork, so a child that allocated would hang there.
TEST(Process, StartsWhileAnotherThreadAllocates) {
  const std::jthread busy([](const std::stop_token& stop) {
    for (std::size_t turn = 0; !stop.stop_requested(); ++turn) {
      const std::vector<std::string> blocks(100, std::string(16 + turn % 4000, 'x'));
    }
  });
  for (int turn = 0; turn < 100; ++turn) {
    const Command command{
        .argv = {"true"}, .environment = {{"A", "b"}}, .timeout = std::chrono::minutes(1)};
    ASSERT_TRUE(run_program(command).exit.succeeded());
  }
}

TEST(Worker, AnswersMessagesOfAnySize) {
  Worker worker([](Channel& channel) {
    while (const auto request = channel.receive()) channel.send(*request + *request);
  });
  EXPECT_EQ(worker.ask(""), "");
  EXPECT_EQ(worker.ask(std::string(1 << 20, 'x')), std::string(2 << 20, 'x'));
}

TEST(Worker, TellsHowItEnded) {
  Worker crashes([](Channel&) { std::raise(SIGTERM); });
  EXPECT_FALSE(crashes.ask("first"));
  EXPECT_FALSE(crashes.ask("second"));
  EXPECT_EQ(crashes.stop().signal, SIGTERM);

  Worker hangs([](Channel&) { pause(); });
  EXPECT_FALSE(hangs.ask("anyone?", Timeout(50)));
  EXPECT_TRUE(hangs.stop().timed_out);
}

TEST(Worker, CanLimitItsFurtherMemory) {
  Worker worker([](Channel& channel) {
    limit_from_now({.memory_bytes = 64 << 20});
    for (const std::size_t megabytes : {8, 512}) {
      void* volatile block = std::malloc(megabytes << 20);
      channel.send(block == nullptr ? "refused" : "given");
      std::free(block);
    }
  });
  EXPECT_EQ(worker.receive(), "given");
  EXPECT_EQ(worker.receive(), "refused");
}

TEST(Worker, TakesItsDescendantsWithItWhenKilled) {
  const TemporaryFolder folder;
  const std::string fifo = folder.path() / "fifo";
  ASSERT_EQ(mkfifo(fifo.c_str(), 0600), 0);
  Worker worker([&](Channel&) {
    (void)run_program({.argv = {"sh", "-c", "sleep 3000 > \"$0\" & wait", fifo}});
  });
  const Descriptor reader(open(fifo.c_str(), O_RDONLY));
  worker.stop();
  char byte = 0;
  EXPECT_EQ(read(reader.number(), &byte, 1), 0);  // The pipe closes only when `sleep` has died.
}

}  // namespace
}  // namespace cdplab
