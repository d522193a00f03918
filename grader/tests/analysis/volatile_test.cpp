/// @file
/// Volatile data, flags, tickets and locks: each mistake beside its correct neighbours.

#include <gtest/gtest.h>

#include "tests/analysis/probe.hpp"

namespace cdplab {
namespace {

struct Exchange {
  const char* name;
  unsigned blocks;
  unsigned threads;
  const char* body;    ///< With `v`, a volatile pointer to the array.
  const char* advice;  ///< Part of the first finding's fix; null if the kernel is right.
  const char* before = "";
};

#define LOCK "while (atomicCAS(p, 0, 1)) {} "
#define UNLOCK "atomicExch(p, 0); "
#define FENCE "__threadfence(); "
#define NARROW_FENCE "__threadfence_block(); "
#define PEEK "__device__ int peek(volatile int* at) { return *at; }\n"

const Exchange kExchanges[] = {
    {"WarpSum", 1, 32, "v[t] = t + 1; __syncwarp(); for (int g = 16; g; g /= 2) v[t] += v[t + g];",
     "read into a local variable, call __syncwarp()"},
    {"WarpSumMended", 1, 32,
     "v[t] = t + 1; __syncwarp(); for (int g = 16; g; g /= 2) {"
     "int sum = v[t] + v[t + g]; __syncwarp(); v[t] = sum; __syncwarp(); }",
     nullptr},
    {"WarpMaximum", 1, 32,
     "v[t] = t; __syncwarp(); for (int g = 16; g; g /= 2) if (t < g && v[t + g] > v[t]) v[t] = "
     "v[t + g];",
     "__syncwarp()"},
    {"WarpMaximumInRegister", 1, 32,
     "int m = v[t] = t; __syncwarp(); for (int g = 16; g; g /= 2) {\n int x = v[t ^ g];\n"
     "if (x > m) m = x;\n v[t] = m; }",
     "put __syncwarp() between"},
    {"ThroughACall", 1, 64, "v[t] = t + 1;\n if (t < 32) p[64 + t] = max(peek(v + (t ^ 1)), 3);",
     "If other warps ever can, it takes __syncthreads()", PEEK},
    {"AcrossWarpsToo", 1, 64, "v[t] = t + 1;\n p[64 + t] = v[t + 1 & 63];",
     "put __syncthreads() between"},
    {"Printed", 2, 1, "if (b == 0) *v = 1; else printf(\"%d\", *v);", "atomic"},
    {"AsAnIndex", 2, 1, "if (b == 0) *v = 1; else p[1 + *v] = 1;", "atomic"},
    {"CountByBlocks", 3, 1, "*v += 1;", "atomicAdd()"},
    {"CountByLanes", 1, 2, "*v += 1;", "atomicAdd()"},
    {"CountThatIsWaitedFor", 2, 1, "*v += 1; for (int n = 0; n < 9 && *v < 2; ++n) {}", "atomic"},
    {"CountBelowACap", 3, 1, "if (*v < 9) *v += 1;", "atomic"},
    {"Maximum", 3, 1, "if (b + 1 > *v) *v = b + 1;", "atomic"},
    {"TwoValues", 2, 1, "*v = b + 1;", "atomic"},
    {"StoreWipesOutAnAtomic", 1, 64, "if (t == 0) *v = 7;\n if (t == 32) atomicAdd(p, 1);",
     "put __syncthreads() between"},
    {"SameValue", 3, 40, "*v = 1;", nullptr},
    {"FlagThatIsTested", 3, 40, "if (*v) return; if (t == 7) *v = 1;", nullptr},
    {"FlagThatNamesAnyFinder", 3, 40,
     "for (int i = 0; i < 9 && !*v; ++i) if (t % 8 == i) *v = 1 + t + b;", nullptr},
    {"FlagPolledForTheBlock", 2, 40,
     "__shared__ int stop; if (t == 0) stop = peek(v); __syncthreads(); if (!stop && t == 0) *v = "
     "1;",
     nullptr, PEEK},
    {"FlagPolledForTheWarp", 2, 32,
     "int s = t == 0 ? *v : 0; if (!__shfl_sync(~0u, s, 0)) *v = 1;"
     "p[9 + 32 * b + t] = __shfl_sync(~0u, t, 1);",
     nullptr},
    {"ValueInTheFlag", 2, 1, "int x; if (b) *v = 5; else { while ((x = *v) == 0) {} p[1] = x; }",
     nullptr},
    {"ValueInTheFlagOfABoundedWait", 2, 1,
     "int x = 0; bool done = b; for (int n = 0; n < 9 && !done; ++n) { x = peek(v); if (x) done = "
     "true; } if (b) *v = 5; else p[1] = x;",
     nullptr, PEEK},
    {"FlagReadAgainByTheBlock", 2, 40,
     "if (b) { *v = 5; return; } if (t == 0) while (!*v) {} __syncthreads(); p[1 + t] = *v;",
     nullptr},
    {"Turns", 4, 1, "while (*v != b) {} *v = *v + 1;", nullptr},
    {"CounterOfAtomicsIsRead", 3, 1, "p[1 + b] = *v; atomicAdd(p, 1);", nullptr},
    {"LastTicketResets", 3, 1, "if (atomicAdd(p, 1) == 2) *v = 0;", nullptr},
    {"Ticket", 3, 1, "v[1 + b] = 1;\n if (atomicAdd(p, 1) == 2)\n p[9] = v[1] + v[2] + v[3];",
     "call __threadfence() after the write on line 1 and before the signal on line 2; and call "
     "__threadfence() after the atomic or volatile read on line 2 and before the read on line 3"},
    {"TicketMended", 3, 1,
     "v[1 + b] = 1;" FENCE "if (atomicAdd(p, 1) == 2) {" FENCE "p[9] = v[1] + v[2] + v[3]; }",
     nullptr},
    {"TicketBeforeTheOtherThreadsWrites", 2, 64,
     "v[1 + 64 * b + t] = 1;" FENCE "\n if (t == 0 && atomicAdd(p, 1) == 1) {" FENCE
     "\n p[200] = v[2] + v[66]; }",
     "call __threadfence() and then __syncthreads() after the write"},
    {"TicketBeforeALaunch", 3, 1,
     "p[1 + b] = 1;\n if (atomicAdd(p, 1) == 2) copy<<<1, 3>>>(p + 9, p + 1);",
     "on line 2 and before the launch on line 2"},
    {"FlagWithoutFences", 2, 1,
     "if (b) { v[1] = 5;\n *v = 1; } else {\n while (!*v) {}\n p[2] = v[1]; }",
     "__threadfence() after the write"},
    {"FlagWithFences", 2, 1,
     "if (b) { v[1] = 5;" FENCE "*v = 1; } else { while (!*v) {}" FENCE "p[2] = v[1]; }", nullptr},
    {"FlagWithNarrowFences", 2, 1,
     "if (b) { v[1] = 5;" NARROW_FENCE "\n *v = 1; } else {\n while (!*v) {}" FENCE
     "\n p[2] = v[1]; }",
     "no _block form"},
    {"ReadAfterTheSignal", 2, 1,
     "if (b) {" FENCE "*v = 1; p[2] = v[1]; } else { while (!*v) {}" FENCE "v[1] = 5; }", ""},
    {"Lock", 3, 1, LOCK FENCE "v[1] += 1;" FENCE UNLOCK, nullptr},
    {"LockOpenedByAStore", 2, 40, LOCK FENCE "v[1] += 1;" FENCE "*v = 0;", nullptr},
    {"ExchangeLockOpenedByAStore", 2, 40,
     "while (atomicExch(p, 1)) {}" FENCE "v[1] += 1;" FENCE "*v = 0;", nullptr},
    {"TicketLock", 2, 40,
     "int mine = atomicAdd(p + 2, 1); while (*v != mine) {}" FENCE "v[1] += 1;" FENCE "*v += 1;",
     nullptr},
    {"LockWithoutFences", 2, 1, LOCK "\n v[1] = b + 1;\n" UNLOCK,
     "before the signal on line 3; and call __threadfence() after the atomic or volatile read on "
     "line 1"},
    {"LockWithoutLastFence", 2, 1, LOCK FENCE "\n v[1] = b + 1;\n" UNLOCK,
     "before the signal on line 3. If not"},
    {"LockOfNarrowAtomics", 2, 1,
     "while (atomicCAS_block(p, 0, 1)) {}" FENCE "v[1] = b + 1;" FENCE "atomicExch_block(p, 0);",
     "plain forms"},
    {"NarrowLockInOneBlock", 1, 64,
     "while (atomicCAS_block(p, 0, 1)) {}" NARROW_FENCE "v[1] += 1;" NARROW_FENCE
     "atomicExch_block(p, 0);",
     nullptr},
    {"LockThatOneIgnores", 2, 1, "if (b) v[1] = 5; else {" LOCK FENCE "v[1] = 6;" FENCE UNLOCK "}",
     ""},
    {"BarrierOfBlocks", 3, 1,
     "for (int round = 0; round < 3; ++round) { int seen = v[1];" FENCE
     "if (atomicAdd(p, 1) == 2) { *v = 0;" FENCE "v[1] = seen + 1; }"
     "else while (v[1] == seen) {}" FENCE "}",
     nullptr},
};

class Volatile : public testing::TestWithParam<Exchange> {};

TEST_P(Volatile, RacesOnlyWhereItCarriesData) {
  const Exchange& row = GetParam();
  const probe::Kernel kernel(std::string("volatile int* v = p; ") + row.body, row.before);
  std::string fixes;
  for (const std::string& schedule : sim::standard_schedules()) {
    const cdplab::Run run = kernel.run(kernel.job({row.blocks}, {row.threads}), schedule);
    if (row.advice != nullptr && run.findings.empty()) continue;
    ASSERT_EQ(probe::kinds_of(run), row.advice == nullptr ? "" : "race") << schedule;
    if (fixes.empty() && row.advice != nullptr) fixes = run.findings.front().fix;
  }
  if (row.advice == nullptr) return;
  ASSERT_NE(fixes, "");
  EXPECT_NE(fixes.find(row.advice), std::string::npos) << fixes;
}

INSTANTIATE_TEST_SUITE_P(Exchanges, Volatile, testing::ValuesIn(kExchanges),
                         [](const auto& row) { return std::string(row.param.name); });

#undef LOCK
#undef UNLOCK
#undef FENCE
#undef NARROW_FENCE
#undef PEEK

}  // namespace
}  // namespace cdplab
