/// @file
/// Undefined values travel, and are reported only where they come to matter.

#include <gmock/gmock.h>

#include <array>

#include "execute/checked_device.hpp"
#include "tests/analysis/probe.hpp"

namespace cdplab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Journey {
  const char* name;
  unsigned threads;
  const char* body;
  std::vector<int> lines;  ///< Of the one finding's labels. None if there is no finding.
  const char* before = "";
};

#define UNSET "__shared__ int s[32]; int x = s[t];\n"
#define OVER_16_LANES "int v = t; for (int gap = 8; gap > 0; gap /= 2) {"

const Journey kJourneys[] = {
    {"SumThatNobodyUses", 4, UNSET "int y = 3 * x + 1; s[t] = y; p[t] = 1;", {}},
    {"SumInAnOutput", 4, UNSET "int y = 3 * x + 1;\n p[t] = y;", {2, 1}},
    {"ThroughMemoryToABranch", 1, UNSET "s[1] = x + 1;\n if (s[1] > 2) *p = 1;", {2, 1, 3}},
    {"ThroughACallToAnAddress",
     1,
     UNSET "int i = same(x);\n *p = p[i];",
     {3, 1},
     "__device__ int same(int x) { int a[2] = {x, x}; return a[t]; }"},
    {"ThroughALaunchToPrintf",
     1,
     UNSET "show<<<1, 1>>>(x - 1);",
     {2, 1, 1},
     "__global__ void show(int x) { printf(\"%d\", x); }"},
    {"ThroughACopy",
     1,
     "int* h = new int[2];\n h[1] = *h + 1; cudaMemcpyAsync(p, h + 1, 4, cudaMemcpyDefault);"
     "drop<<<1, 1>>>(h);",
     {2},
     "__global__ void drop(int* h) { delete[] h; }"},
    {"ThroughAnAtomic", 2, UNSET "atomicAdd(p, x);", {2, 1}},
    {"AtomicThatNobodyUses", 1, UNSET "s[1] = 0; atomicAdd(s + 1, x); atomicAdd(s + 1, 1);", {}},
    {"BitsSetByAtomics",
     1,
     "__shared__ int s; atomicAnd(&s, ~1); atomicOr(&s, 2); *p = s & 3;",
     {}},
    {"BitsThatNoAtomicSets", 1, "__shared__ int s; atomicOr(&s, 2);\n *p = s & 3;", {1}},
    {"Overwritten", 2, UNSET "p[t] = x + 1; p[t] = 2;", {}},
    {"TimesZero", 1, UNSET "*p = x * p[1];", {}},
    {"TimesZeroMayBeNan", 1, UNSET "*p = __int_as_float(x) * p[1];", {2, 1}},
    {"LibraryBranchesInUnusedLanes",
     4,
     "__shared__ float s[4]; if (t == 0) *s = 1; float y = sinf(s[t]) + powf(s[t], 2.5f);"
     "if (t == 0) *p = y;",
     {}},
    {"ThroughALibrary", 1, UNSET "float y = sinf(__int_as_float(x));\n *p = y;", {2, 1}},
    {"ChoiceOfConstants", 1, UNSET "int y = 1; if (x > 0) y = 2;\n *p = y;", {2, 1}},
    {"VoteOfUnusedLanes",
     32,
     "__shared__ int s[32]; if (t < 4) s[t] = 1;"
     "p[t] = __ballot_sync(~0u, s[t]) & 15;",
     {}},
    {"VoteOfUsedLanes", 32, UNSET "p[t] = __any_sync(~0u, x);", {2, 1}},
    {"AbsentLanesAdded",
     20,
     "int v = t; for (int gap = 16; gap > 0; gap /= 2) {\n"
     "int other = __shfl_down_sync(0xfffff, v, gap);\n v += other; }\n if (t == 0) *p = v;",
     {3, 2}},
    {"AbsentLanesAddedInUnusedLanes",
     16,
     OVER_16_LANES "v += __shfl_down_sync(0xffff, v, gap); } if (t == 0) *p = v;",
     {}},
    {"AbsentLanesComparedInUnusedLanes",
     16,
     OVER_16_LANES "int other = __shfl_down_sync(0xffff, v, gap); v = other > v ? other : v; }"
                   "if (t == 0) { assert(v == 15); *p = v; }",
     {}},
    {"AbsentLanesCompared",
     12,
     OVER_16_LANES "\nint other = __shfl_down_sync(0xfff, v, gap);\n if (other > v) v = other; }"
                   "if (t == 0) *p = v;",
     {3, 2}},
};

class Journeys : public testing::TestWithParam<Journey> {};

TEST_P(Journeys, PointsAtTheFirstCalculationAndAtTheOrigin) {
  const Journey& row = GetParam();
  const probe::Kernel kernel(row.body, row.before);
  for (const std::string& schedule : sim::standard_schedules()) {
    const auto run = kernel.run(kernel.job({1}, {row.threads}), schedule);
    ASSERT_EQ(probe::kinds_of(run), row.lines.empty() ? "" : "uninitialized-read") << schedule;
    std::vector<int> lines;
    for (const Finding& finding : run.findings) {
      for (const Label& label : finding.labels) lines.push_back(label.where.line);
    }
    EXPECT_EQ(lines, row.lines) << schedule;
  }
}

INSTANTIATE_TEST_SUITE_P(UndefinedValues, Journeys, testing::ValuesIn(kJourneys),
                         [](const auto& row) { return std::string(row.param.name); });

TEST(UndefinedValues, MayBeLeftInAnArrayThatIsNoOutput) {
  const probe::Kernel kernel(UNSET "*p = x + 1;");
  Job job = kernel.job();
  job.arrays[0].is_output = false;
  EXPECT_EQ(probe::kinds_of(kernel.run(job)), "");
}

/// A whole program's device, which runs the kernel in 16 threads.
class Host {
 public:
  explicit Host(const std::string& body, const std::string& before = "") : kernel_(body, before) {}

  void launch(sim::Address data) {
    Bytes arguments(sizeof data);
    std::memcpy(arguments.data(), &data, sizeof data);
    const sim::KernelId id = kernel_.program().kernel(kernel_.job().kernel)->id;
    device().enqueue(stream_, sim::KernelLaunch{id, {1}, {16}, 0, arguments});
    device().wait_all();
  }

  Run copy_back(std::size_t bytes) {
    const sim::Address data = device().allocate(bytes, "data");
    launch(data);
    Bytes got(bytes);
    device().enqueue(stream_, sim::Copy{reinterpret_cast<sim::Address>(got.data()), data, bytes},
                     {}, {"main.cu", 90});
    return checked_.finish();
  }

  sim::Device& device() { return checked_.device(); }
  Run finish() { return checked_.finish(); }

 private:
  probe::Kernel kernel_;
  execute::CheckedDevice checked_{
      kernel_.program(), sim::schedule_named("children-last"), {}, Standard::kWholeProgram};
  sim::StreamId stream_ = device().create_stream();
};

TEST(UndefinedValues, CopyingBackWhatNothingWroteIsAWarning) {
  const auto run = Host("if (t < 15) p[t] = 1;").copy_back(64);
  EXPECT_EQ(probe::kinds_of(run), "uninitialized-read?");
  EXPECT_THAT(run.findings.at(0).message, HasSubstr("4 bytes that nothing has set, from byte 60"));
  EXPECT_EQ(run.findings.at(0).labels.at(0).where.line, 90);
}

TEST(UndefinedValues, CopyingBackWhatWasComputedFromThemIsAnError) {
  const auto run = Host("p[t] += 1;").copy_back(64);
  EXPECT_EQ(probe::kinds_of(run), "uninitialized-read");
  EXPECT_EQ(run.findings.at(0).labels.front().where.line, 1);
  EXPECT_EQ(run.findings.at(0).labels.back().where.line, 90);
}

TEST(UndefinedValues, PaddingMayBeCopiedBack) {
  Host host("S s; s.c = 1; s.d = 2; ((S*)p)[t] = s;", "struct S { char c; double d; };");
  EXPECT_EQ(probe::kinds_of(host.copy_back(256)), "");
}

TEST(UndefinedValues, ManagedMemoryIsSetByTheHostsWrites) {
  Host host("p[t] += 1;");
  std::array<int, 16> managed{};
  const auto start = reinterpret_cast<sim::Address>(managed.data());
  host.device().map(start, reinterpret_cast<std::uint8_t*>(managed.data()), sizeof managed);
  host.device().start_unset(start);
  host.device().host_writes(start, 32);
  host.launch(start);
  EXPECT_TRUE(host.device().is_defined(start, 32));
  EXPECT_FALSE(host.device().is_defined(start + 32, 4));
  host.device().host_reads(start, 32, {"main.cu", 90});
  host.device().host_reads(start + 32, 4, {"main.cu", 91});
  const auto run = host.finish();
  EXPECT_THAT(run.findings, ElementsAre(testing::Field(&Finding::kind, Kind::kUninitializedRead)));
  EXPECT_EQ(run.findings.at(0).labels.back().where.line, 91);
}

}  // namespace
}  // namespace cdplab
