/// @file
/// What does not end fails; what is only more than the simulator takes on is not judged.

#include <gmock/gmock.h>

#include "sim/device.hpp"
#include "sim/machine.hpp"
#include "tests/analysis/probe.hpp"

namespace cdplab {
namespace {

using testing::HasSubstr;

constexpr WorkLimits kSmallLimits{
    .steps = 100'000, .grids = 400, .output_bytes = 1 << 14, .memory_bytes = 16 << 20};

struct Excess {
  const char* name;
  unsigned blocks;
  unsigned threads;
  const char* body;
  Ending ending;
  const char* says;
  const char* before = "";
};

#define UNPROVABLE "for (unsigned i = 1; i != 0; i += 2)"

const Excess kExcesses[] = {
    {"WideChildren", 1, 8, "idle<<<256, 256>>>(p);", Ending::kUnsupported,
     "idle<<<256, 256>>> the program needs more than 100000 steps",
     "__global__ void idle(int* p) { if (t + b == 0) *p += 1; }"},
    {"ManyLongLoops", 8, 128, "for (int i = 0; i < 5000; ++i) {}", Ending::kUnsupported, "steps"},
    {"ManyLongLoopsWithBarriers", 16, 64, "for (int i = 0; i < 2000; ++i) __syncthreads();",
     Ending::kUnsupported, "steps"},
    {"ManyLaunches", 1, 512, "bump<<<1, 1>>>(p);", Ending::kUnsupported, "400 launches"},
    {"MuchOutput", 4, 128, "printf(\"%d\", t);", Ending::kUnsupported, "output"},
    {"LargeVariable", 1, 1, "table[*p] = 1;", Ending::kUnsupported, "16 MiB of memory",
     "__device__ int table[5 << 20];"},
    {"OneEndlessThread", 1, 1, UNPROVABLE " ++*p;", Ending::kStopped, "still running"},
    {"ManyEndlessThreads", 8, 64, UNPROVABLE " {}", Ending::kStopped, "still running"},
    {"EndlessInTheLastBlock", 400, 32, "if (b == 399) " UNPROVABLE " {}", Ending::kStopped,
     "still running"},
    {"EndlessThroughBarriers", 4, 128, UNPROVABLE " __syncthreads();", Ending::kStopped,
     "still running"},
    {"EndlessPrinting", 1, 64, UNPROVABLE " printf(\"%u\", i);", Ending::kStopped, "still running"},
    {"EndlessLaunchingInALoop", 1, 1, UNPROVABLE " bump<<<1, 1>>>(p);", Ending::kStopped,
     "still launching"},
    {"EndlessChainOfLargeGrids", 1, 1, "if (t == 0) probe<<<1, 1024, TAIL>>>(p);", Ending::kStopped,
     "still launching"},
    {"EndlessTree", 1, 2, "probe<<<1, 2, FORGET>>>(p);", Ending::kStopped, "still launching"},
    {"EndlessCallsInEveryThread", 8, 256, "p[t] = down(t);", Ending::kStopped,
     "overflows the stack", "__device__ int down(int n) { return down(n + 1) + down(n); }"},
    {"ForgottenStep", 4, 64, "for (int i = 0; i < 5;) p[64 * b + t] += 1;", Ending::kStopped,
     "a loop never ends"},
    {"StrideStaysZero", 1, 64, "for (int s = 32; s >= 0; s /= 2) { p[t] += 1; __syncthreads(); }",
     Ending::kStopped, "a loop never ends"},
    {"OuterLoopNeverAdvances", 1, 1,
     "for (int i = 0; i < 5;) for (int j = 0; j < 9; ++j) p[j] += 1;", Ending::kStopped,
     "a loop never ends"},
};

class Limits : public testing::TestWithParam<Excess> {};

TEST_P(Limits, BlameTheProgramOnlyForWhatDoesNotEnd) {
  const Excess& row = GetParam();
  const probe::Kernel kernel(row.body, row.before);
  Job job = kernel.job({row.blocks}, {row.threads});
  job.work_limits = kSmallLimits;
  const auto run = kernel.run(job);
  EXPECT_EQ(run.ending, row.ending);
  ASSERT_FALSE(run.findings.empty());
  EXPECT_THAT(run.findings.front().message, HasSubstr(row.says));
}

INSTANTIATE_TEST_SUITE_P(Work, Limits, testing::ValuesIn(kExcesses),
                         [](const auto& row) { return std::string(row.param.name); });

TEST(Work, LoopsThatEndAreNotTakenForEndless) {
  for (const char* body :
       {"while (++p[0] < 3000) {}", "volatile int* flag = p + 1; while (*p < 3000 && !*flag) ++*p;",
        "int n = 0; while (n < 3000 && !*(volatile int*)p) ++n; *p = n;",
        "for (int i = 0; i < 3; ++i) for (int j = 0; j < 1000; ++j) ++*p;",
        "for (int i = 0; i < 3; ++i) count(p);", "for (;;) leave_at_3000(p);"}) {
    const probe::Kernel kernel(
        body, "__device__ void count(int* p) { for (int j = 0; j < 1000; ++j) ++*p; }" +
                  std::string(std::string_view(body).starts_with("for (;;)")
                                  ? "__device__ void leave_at_3000(int* p) { if (++*p == 3000) "
                                    "asm volatile(\"exit;\"); }"
                                  : ""));
    const auto run = kernel.run(kernel.job());
    EXPECT_EQ(probe::kinds_of(run), "") << body;
    EXPECT_EQ(probe::first_elements(run, 1)[0], 3000) << body;
  }
}

TEST(Work, ALoopThatWalksOutOfItsArrayEndsThere) {
  const probe::Kernel kernel("char* c = (char*)p; for (int i = 0, j = 0; i < 5;) c[j++] = 1;");
  EXPECT_EQ(probe::kinds_of(kernel.run(kernel.job())), "out-of-bounds");
}

TEST(Work, ADeepRecursionThatEndsIsNotFailedForWhatItPrints) {
  const probe::Kernel kernel("printf(\"link\"); if (++*p < 300) probe<<<1, 1, TAIL>>>(p);");
  Job job = kernel.job();
  job.work_limits = kSmallLimits;
  EXPECT_EQ(kernel.run(job).ending, Ending::kUnsupported);
}

TEST(Work, AWaitThatOnlyCountsItsTriesIsToldLongBeforeTheLimit) {
  const probe::Kernel kernel("int n = 0; while (atomicAdd(p, 0) == 0) ++n; p[1] = n;");
  const auto run = kernel.run(kernel.job());
  EXPECT_EQ(probe::kinds_of(run), "deadlock");
  EXPECT_LT(run.work.steps, 100'000U);
}

TEST(Work, TheRaceDetectorsRecordsFailNobody) {
  const probe::Kernel kernel("for (int i = 0; i < 50000; ++i) big[16 * i] = i;",
                             "__device__ int big[800000];");
  Job job = kernel.job();
  job.work_limits.memory_bytes = 4 << 20;
  const auto run = kernel.run(job);
  EXPECT_EQ(run.ending, Ending::kUnsupported);
  EXPECT_THAT(run.findings.at(0).message, HasSubstr("probe<<<1, 1>>>"));
}

/// @return How the device ends after launching the kernel's job that often.
Ending ending_of_whole_program(const probe::Kernel& kernel, unsigned blocks, int launches,
                               std::uint64_t& steps) {
  sim::Device device(kernel.program(), sim::schedule_named("children-last"),
                     {.steps = 10'000, .standard = Standard::kWholeProgram}, {});
  const sim::KernelLaunch launch{
      kernel.program().kernel(kernel.job().kernel)->id, {blocks}, {32}, 0, Bytes(8)};
  const sim::StreamId stream = device.create_stream();
  for (int i = 0; i < launches; ++i) device.enqueue(stream, launch);
  device.wait_all();
  steps = device.machine().clock;
  return device.ending();
}

TEST(Work, AWholeProgramMayRepeatKernelsThatEnd) {
  const probe::Kernel kernel("for (int i = 0; i < 100; ++i) {}");
  std::uint64_t steps = 0;
  EXPECT_EQ(ending_of_whole_program(kernel, 100, 20, steps), Ending::kFinished);
  EXPECT_GT(steps, 40 * 10'000U);
  EXPECT_EQ(ending_of_whole_program(kernel, 100'000, 1, steps), Ending::kUnsupported);
  EXPECT_LT(steps, 2 * 10'000U);
}

}  // namespace
}  // namespace cdplab
