/// @file
/// An array that tolerates writes of one value still has its other races.

#include <gtest/gtest.h>

#include "tests/analysis/probe.hpp"

namespace cdplab {
namespace {

struct Tolerated {
  const char* name;
  const char* body;
  const char* strict;    ///< The kinds found under some schedule, as probe::kinds_of gives them.
  const char* tolerant;  ///< The same where `p` tolerates the race.
};

const Tolerated kTolerated[] = {
    {"Flag", "*p = 1;", "race?", ""},
    {"Push", "if (p[t % 5] == 0) p[t % 5] = 3;", "race", ""},
    {"PushByChildren", "if (t == 0 && *p == 0) mark<<<1, 2>>>(p);", "race", ""},
    {"PushWithAnAtomic", "if (p[t % 5] == 0) b ? atomicCAS(p + t % 5, 0, 3) : p[t % 5] = 3;",
     "race", ""},
    {"TwoValues", "if (*p == 0 || b) *p = 1 + b;", "race", "race"},
    {"TwoValuesInOneWarp", "if (b == 0) *p = 1 + t / 31;", "race", "race"},
    {"LostUpdate", "if (t == 0) *p += 1;", "race", "race"},
    {"Fill", "if (t + b == 0) cudaMemsetAsync(p, 0, 4); else if (*p) p[1] = 0;", "race", "race"},
    {"AnotherArray", "if (other == 0) other = 1;", "race", "race"},
};

class Tolerance : public testing::TestWithParam<Tolerated> {};

TEST_P(Tolerance, CoversOnlyTheNamedRace) {
  const probe::Kernel kernel(GetParam().body,
                             "__device__ int other; __global__ void mark(int* p) { *p = 3; }\n");
  for (const bool tolerates : {false, true}) {
    Job job = kernel.job({2}, {40});
    job.arrays[0].tolerates_same_value = tolerates;
    cdplab::Run all;
    for (const std::string& schedule : sim::standard_schedules()) {
      for (Finding& finding : kernel.run(job, schedule).findings)
        all.findings.push_back(std::move(finding));
    }
    const std::string worst = has_error(all.findings) ? "race" : probe::kinds_of(all);
    EXPECT_EQ(worst, tolerates ? GetParam().tolerant : GetParam().strict) << tolerates;
    for (const Finding& finding : all.findings) EXPECT_EQ(finding.kind, Kind::kRace);
  }
}

INSTANTIATE_TEST_SUITE_P(SameValue, Tolerance, testing::ValuesIn(kTolerated),
                         [](const auto& row) { return std::string(row.param.name); });

}  // namespace
}  // namespace cdplab
