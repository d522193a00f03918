/// @file
/// What a Run records, and what its findings say.

#include <gtest/gtest.h>

#include "tests/analysis/probe.hpp"

namespace cdplab {
namespace {

std::string output_of(const cdplab::Run& run) {
  std::string text;
  for (const Printed& printed : run.output) text += printed.text;
  return text;
}

std::vector<int> lines_of(const Finding& finding) {
  std::vector<int> lines;
  lines.reserve(finding.labels.size());
  for (const Label& label : finding.labels) lines.push_back(label.where.line);
  return lines;
}

TEST(RunRecord, HoldsTheLaunchTreeAndTheWrites) {
  const probe::Kernel kernel(
      "p[t] = 10 * t;\n if (t == 2) space::grow<3><<<2, dim3(1, 2), TAIL>>>(p);",
      "namespace space { template <int N> static __global__ void grow(int* p) { atomicAdd(p + 2, "
      "N); } }");
  const auto run = kernel.run(kernel.job({1}, {3}));
  ASSERT_EQ(run.grids.size(), 2U);
  const Grid& child = run.grids[1];
  EXPECT_EQ(child.kernel, "space::grow<3>");
  EXPECT_EQ(child.launcher, (ThreadRef{0, 0, 2}));
  EXPECT_EQ(child.stream_kind, StreamKind::kTail);
  EXPECT_EQ(run.sites[child.launch_site].line, 2);
  EXPECT_LT(run.grids[0].exited_at, child.started_at);
  ASSERT_EQ(run.accesses.size(), 7U);
  EXPECT_EQ(run.accesses.back().value, 32U);
  EXPECT_EQ(run.accesses.back().thread, (ThreadRef{1, 1, 1}));
  EXPECT_EQ(describe_thread(run.grids, run.accesses.back().thread),
            "thread (0, 1) of block 1 of space::grow<3>");
}

TEST(RunRecord, ListsElementsThatAreLeftUnset) {
  const probe::Kernel kernel("__shared__ int unset; if (t != 3) p[t] = t == 7 ? unset : 1;");
  Job job = kernel.job({1}, {probe::kElements});
  job.arrays[0].initialized = false;
  EXPECT_EQ(kernel.run(job).arrays[0].uninitialized, (std::vector<std::uint32_t>{3, 7}));
}

TEST(RunRecord, OrdersGridsByWhatIsGuaranteed) {
  const probe::Kernel kernel(
      "bump<<<1, 1>>>(p); bump<<<1, 1>>>(p); bump<<<1, 1, FORGET>>>(p + 1);");
  const auto run = kernel.run(kernel.job(), "children-first");
  const auto precedes = [&](int a, int b) {
    return run.order->before(run.grids[a].completion, run.grids[b].start);
  };
  EXPECT_TRUE(precedes(1, 2));
  EXPECT_FALSE(precedes(2, 1));
  EXPECT_FALSE(precedes(2, 3)) << "it happened so, but nothing promises it";
  EXPECT_FALSE(precedes(0, 1));
  EXPECT_TRUE(run.order->before(run.grids[0].start, run.grids[3].start));
  EXPECT_TRUE(run.order->before(run.grids[3].completion, run.grids[0].completion));
}

TEST(Schedules, RunChildrenAndThreadsInEachDirection) {
  const probe::Kernel kernel("say<<<1, 1, FORGET>>>('a' + t); printf(\"%d\", t);",
                             "__global__ void say(char c) { printf(\"%c\", c); }");
  const auto under = [&](const char* schedule) {
    return output_of(kernel.run(kernel.job({1}, {3}), schedule));
  };
  EXPECT_EQ(under("children-last"), "012abc");
  EXPECT_EQ(under("children-first"), "a0b1c2");
  EXPECT_EQ(under("children-last-reversed"), "210abc");
  EXPECT_EQ(under("children-first-reversed"), "abc210");
  std::set<std::string> outcomes;
  for (const char* schedule : {"random:1", "random:2", "random:3", "random:4"}) {
    EXPECT_EQ(under(schedule), under(schedule));
    outcomes.insert(under(schedule));
  }
  EXPECT_GT(outcomes.size(), 1U);
}

TEST(Schedules, NestedTailsRunDepthFirst) {
  const probe::Kernel kernel(
      "say<<<1, 1, TAIL>>>('A'); say<<<1, 1, TAIL>>>('B'); say<<<1, 1, FORGET>>>('P');",
      "__global__ void say(char c) { printf(\"%c\", c); if (c == 'A') say<<<1, 1, TAIL>>>('C'); }");
  for (const std::string& schedule : sim::standard_schedules()) {
    EXPECT_EQ(output_of(kernel.run(kernel.job(), schedule)), "PACB") << schedule;
  }
}

TEST(Schedules, OneOfTheFixedOnesLosesAVolatileUpdate) {
  const probe::Kernel kernel("volatile int* count = p; *count = *count + 1;");
  EXPECT_EQ(probe::first_elements(kernel.run(kernel.job({2}), "children-last"), 1)[0], 2);
  EXPECT_EQ(probe::first_elements(kernel.run(kernel.job({2}), "children-first-reversed"), 1)[0], 1);
}

TEST(Schedules, AParentThatWaitsForItsChildDeadlocksOnlyWhenChildrenRunLast) {
  const probe::Kernel kernel(
      "raise<<<1, 1>>>(p);\n while (atomicAdd(p, 0) == 0) {}\n __threadfence(); p[2] = p[1];",
      "__global__ void raise(int* p) { p[1] = 5; __threadfence(); atomicExch(p, 1); }");
  EXPECT_EQ(probe::kinds_of(kernel.run(kernel.job(), "children-first")), "");
  const auto run = kernel.run(kernel.job(), "children-last");
  EXPECT_EQ(probe::kinds_of(run), "deadlock");
  EXPECT_EQ(lines_of(run.findings.at(0)), (std::vector{2, 1}));
}

TEST(DeviceRuntime, RefusesLaunchesPastThePoolAsAnH100Does) {
  const probe::Kernel kernel(
      "count<<<16, 1>>>(p); if (cudaGetLastError() == 69) atomicAdd(p + 1, 1);",
      "__global__ void count(int* p) { if (b == 0) atomicAdd(p, 1); }");
  const auto run = kernel.run(kernel.job({256}, {64}));
  EXPECT_EQ(probe::first_elements(run, 2), (std::vector{2048, 14'336}));
  EXPECT_EQ(run.work.refused_launches, 14'336U);
  EXPECT_EQ(run.findings.at(0).repeats, 14'335U);
}

TEST(DeviceRuntime, KeepsALastErrorForEachThread) {
  const probe::Kernel kernel(
      "int evaluated = 0; bump<<<t, 1, TAIL>>>(p + 9 + evaluated++); bump<<<1, 1, TAIL>>>(p + 9);"
      "p[4 * t] = cudaPeekAtLastError(); p[4 * t + 1] = cudaGetLastError();"
      "p[4 * t + 2] = cudaGetLastError(); p[4 * t + 3] = evaluated;");
  EXPECT_EQ(probe::first_elements(kernel.run(kernel.job({1}, {2})), 8),
            (std::vector{9, 9, 0, 1, 0, 0, 0, 1}));
}

TEST(DeviceRuntime, AnswersQuestionsAboutTheDeviceAndAKernel) {
  const probe::Kernel kernel(
      "size_t limit; cudaFuncAttributes a; cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize);"
      "cudaFuncGetAttributes(&a, (const void*)small); p[0] = limit; p[1] = a.sharedSizeBytes;"
      "p[2] = a.maxThreadsPerBlock; cudaDeviceGetAttribute(p + 3, cudaDevAttrWarpSize, 0);",
      "__global__ void __launch_bounds__(64) small(int* p) { __shared__ int s[5]; *p = s[t] = 1; "
      "}");
  EXPECT_EQ(probe::first_elements(kernel.run(kernel.job()), 4), (std::vector{8 << 20, 20, 64, 32}));
}

TEST(DeviceRuntime, RelaunchesAGraphOnceARun) {
  const probe::Kernel kernel(
      "if (t == 0) ++*p; __syncthreads(); if (*p < 300) cudaGraphLaunch(cudaGetCurrentGraphExec(), "
      "cudaStreamGraphTailLaunch);");
  Job job = kernel.job();
  job.as_device_graph = true;
  const auto run = kernel.run(job);
  EXPECT_EQ(probe::kinds_of(run), "");
  EXPECT_EQ(run.grids.size(), 300U);
  job.block = {2};
  EXPECT_EQ(probe::kinds_of(kernel.run(job)), "launch-failed");
}

TEST(Wording, AGraphThatCannotBeMadePointsAtItsLaunch) {
  const probe::Kernel kernel("start(p);",
                             "\n__device__ void start(int* p) {\n bump<<<1, 1>>>(p); }");
  Job job = kernel.job();
  job.as_device_graph = true;
  const auto run = kernel.run(job);
  ASSERT_EQ(probe::kinds_of(run), "launch-failed");
  ASSERT_EQ(run.findings[0].labels.size(), 1U);
  EXPECT_EQ(run.findings[0].labels[0].where.line, 3);
}

TEST(Wording, ARaceNamesTheElementBothLinesAndTheLaunch) {
  const probe::Kernel kernel("\nadd<<<1, 1>>>(p + 3 + t);\n p[3 + t] = 2;",
                             "__global__ void add(int* e) { *e += 1; }");
  for (const char* schedule : {"children-first", "children-last"}) {
    const Finding race = kernel.run(kernel.job({1}, {5}), schedule).findings.at(0);
    EXPECT_TRUE(race.message.starts_with("a parent writes p[3] while its child may be"))
        << race.message;
    EXPECT_EQ(lines_of(race), (std::vector{3, 1, 2}));
    EXPECT_NE(race.fix.find("before the launch on line 2"), std::string::npos);
    EXPECT_EQ(race.notes.at(0), "launch path: host > probe(p) (block 0, thread 0) > add(e=&p[3])");
    EXPECT_GE(race.repeats, 4U);
  }
}

TEST(Wording, AHandoverWithOneFenceNamesTheMissingOne) {
  const probe::Kernel kernel(
      "p[1 + b] = 1; __threadfence(); if (atomicAdd(p, 1) == 1) p[5] = p[1];");
  EXPECT_NE(kernel.run(kernel.job({2})).findings.at(0).fix.find("__threadfence() after the atomic"),
            std::string::npos);
}

TEST(Wording, ALibrarysAccessIsReportedAtTheCallersLine) {
  const probe::Kernel kernel("\n\natomicAdd(p + 300, 1);");
  const Finding finding = kernel.run(kernel.job()).findings.at(0);
  EXPECT_EQ(finding.message, "a thread writes p[300], but there are only elements 0 to 255");
  EXPECT_EQ(lines_of(finding), std::vector{3});
}

TEST(Wording, WhatIsNotSupportedIsNamedWithItsLine) {
  const probe::Kernel kernel("\nasm volatile(\"brkpt;\");");
  const auto run = kernel.run(kernel.job());
  EXPECT_EQ(run.ending, Ending::kUnsupported);
  EXPECT_EQ(run.findings.at(0).message,
            "could not judge: the simulator does not support the instruction `brkpt`");
  EXPECT_EQ(lines_of(run.findings.at(0)), std::vector{2});
}

}  // namespace
}  // namespace cdplab
