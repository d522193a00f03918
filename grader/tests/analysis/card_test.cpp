/// @file
/// The limits of a real card. The expected numbers were measured on an H100 80GB.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <utility>

#include "sim/register_needs.hpp"
#include "tests/analysis/probe.hpp"

namespace cdplab {
namespace {

TEST(Card, TheHeapHoldsAsManyBlocksAsAnH100s) {
  const probe::Kernel kernel("while (malloc(p[1]) != nullptr) ++*p;");
  for (const auto& [bytes, blocks] : {std::pair(4096, 1888),
                                      {8192, 944},
                                      {16'384, 472},
                                      {40'000, 157},
                                      {65'536, 78},
                                      {100'000, 78},
                                      {262'144, 26},
                                      {1 << 20, 6},
                                      {3 << 20, 2},
                                      {7 << 20, 1}}) {
    Job job = kernel.job();
    std::memcpy(&job.arrays[0].bytes[sizeof(int)], &bytes, sizeof(int));
    EXPECT_EQ(probe::first_elements(kernel.run(job), 1)[0], blocks) << bytes;
  }
}

TEST(Card, ARecursionWithLargeArraysOverflowsTheStack) {
  const auto kinds = [](const char* ending, std::size_t stack_bytes) {
    const probe::Kernel kernel(
        "*p = walk(8, *p);",
        fmt::format("__device__ int walk(int n, int i) {{ int a[128]; a[i] = n;"
                    "if (n == 0) return 0; {} }}",
                    ending));
    Job job = kernel.job();
    job.limits.stack_bytes = stack_bytes;
    return probe::kinds_of(kernel.run(job));
  };
  const char* const keeps_array = "int below = walk(n - 1, i); return below + a[i];";
  EXPECT_EQ(kinds(keeps_array, 1024), "stack-overflow");
  EXPECT_EQ(kinds(keeps_array, 8192), "");
  EXPECT_EQ(kinds("return walk(a[i] - 1, i);", 1024), "stack-overflow?");
}

TEST(Card, LargeArraysWithoutRecursionAlwaysFit) {
  const probe::Kernel kernel("*p = once(*p) + once(*p);",
                             "__device__ int once(int i) { int a[4096]; a[i] = 1; return a[i]; }");
  EXPECT_EQ(probe::kinds_of(kernel.run(kernel.job())), "");
}

TEST(Card, ALaunchByHandCannotUseTheTailOrFireAndForgetStream) {
  const probe::Kernel kernel(
      "cudaStream_t streams[] = {0, cudaStreamPerThread, cudaStreamTailLaunch,"
      "cudaStreamFireAndForget};"
      "for (int i = 0; i < 4; ++i) { void* buffer = cudaGetParameterBuffer(8, 8);"
      "*(int**)buffer = p + 4 + i;"
      "p[i] = cudaLaunchDevice((void*)bump, buffer, dim3(1), dim3(1), 0, streams[i]); }");
  const auto run = kernel.run(kernel.job());
  EXPECT_EQ(probe::first_elements(run, 8), (std::vector{0, 0, 1, 1, 1, 1, 0, 0}));
  EXPECT_EQ(probe::kinds_of(run), "invalid-stream");
}

TEST(Card, RegistersAreCountedOnlyWhereTheyMayLimitABlock) {
  const probe::Kernel kernel(
      "bump<<<1, 1024>>>(p); large<<<1, 512>>>(p); large<<<1, 513>>>(p);",
      "__global__ void large(int* p) { double r[48] = {}; if (p == nullptr) *p = r[*p]; }");
  const sim::Code& code = kernel.program().code();
  const auto named = [&](const char* name) -> const sim::Function& {
    return *std::ranges::find(code.functions, name, &sim::Function::name);
  };
  int counts = 0;
  sim::RegisterNeeds needs;
  needs.count_with([&](const std::string&, std::size_t) { return ++counts, 104; });
  EXPECT_EQ(needs.objection(named("bump"), 1024), std::nullopt);
  EXPECT_EQ(needs.objection(named("large"), 256), std::nullopt);
  EXPECT_EQ(counts, 0);
  EXPECT_EQ(needs.objection(named("large"), 512), std::nullopt);
  EXPECT_THAT(needs.objection(named("large"), 513).value_or(""), testing::HasSubstr("only 512"));
  EXPECT_EQ(needs.most_threads(named("large")), 512U);
  EXPECT_EQ(counts, 1);
}

}  // namespace
}  // namespace cdplab
