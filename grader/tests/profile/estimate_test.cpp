#include <gmock/gmock.h>

#include <algorithm>
#include <tuple>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "tests/profile/profiled.hpp"

namespace cdplab::profiled {
namespace {

using testing::HasSubstr;

constexpr const char* kNest = "__global__ void nest(int d) { if (d > 0) nest<<<1, 1>>>(d - 1); }";

struct BoundCase {
  const char* name;
  const char* body;  ///< What decides its time is on line 2.
  Launch launch;
  Bound bound;
  const char* advice;  ///< Part of the first finding's message; null for no finding.
};

const BoundCase kBoundCases[] = {
    {"NothingToGain", "\n p[i] += 1;", {64, 256}, Bound::kLaunches, nullptr},
    {"OneStream",
     "\n idle<<<1, 1>>>();",
     {1, 64},
     Bound::kSerialStream,
     "these 64 children run one after another"},
    {"Chain",
     "nest<<<1, 1>>>(20);",
     {1, 1, std::string("\n") + kNest + "\n"},
     Bound::kLaunches,
     "20 launches of nest"},
    {"OneThread",
     "int x = 0; for (int k = 0; k < (i == 9 ? 999 : 1); ++k)\n x += 32 + q[x];\n p[i] = x;",
     {16, 256},
     Bound::kLongThread,
     "one warp of kernel"},
    {"OneBlock",
     "for (int k = t; k < 65536; k += blockDim.x)\n q[k] += p[k];",
     {1, 128},
     Bound::kFewBlocks,
     "only 1 block of 128 threads"},
    {"OneAddress", "\n atomicAdd(p, 1.0f);", {256, 256}, Bound::kAtomics, "atomics of line 2"},
    {"Scattered",
     "for (int k = 0; k < 8; ++k)\n q[(32 * i + k) % 65536] = k;",
     {528, 256},
     Bound::kMemory,
     "line 2 takes 32 sectors a store where 4 would do"},
    {"OneBank",
     "__shared__ volatile int s[1024]; for (int k = 0; k < 32; ++k)\n s[t % 32 * 32 + k] = k;",
     {528, 256},
     Bound::kMemory,
     "line 2 takes 32 wavefronts a request where 1 would do"},
    {"Divisions",
     "double x = t + 1;\n for (int k = 0; k < 40; ++k) x = 9 / x + 1;\n p[t] = x;",
     {528, 256},
     Bound::kArithmetic,
     nullptr},
};

class Estimating : public testing::TestWithParam<BoundCase> {};

TEST_P(Estimating, NamesTheBoundAndTheLine) {
  const Profile profile = profile_of(GetParam().body, GetParam().launch);
  EXPECT_EQ(bound_name(profile.estimate.bound), bound_name(GetParam().bound));
  if (GetParam().advice == nullptr) {
    EXPECT_TRUE(profile.findings.empty()) << profile.findings.front().message;
    return;
  }
  ASSERT_FALSE(profile.findings.empty());
  EXPECT_THAT(profile.findings.front().message, HasSubstr(GetParam().advice));
  EXPECT_EQ(profile.findings.front().labels.at(0).where.line, 2);
}

TEST_P(Estimating, TheCriticalPathHasNoGap) {
  const Profile profile = profile_of(GetParam().body, GetParam().launch);
  double reached = 0;
  for (const PathStep& step : profile.estimate.critical_path) {
    EXPECT_NEAR(step.from, reached, 1e-6);
    reached = step.to;
  }
  EXPECT_NEAR(reached, profile.estimate.microseconds, 1e-6);
}

INSTANTIATE_TEST_SUITE_P(Profile, Estimating, testing::ValuesIn(kBoundCases),
                         [](const auto& row) { return row.param.name; });

TEST(Estimate, LaunchesCostWhatTheyDoOnAnH100) {
  const auto expect_near = [](const std::string& body, const Launch& launch, double measured) {
    EXPECT_NEAR(profile_of(body, launch).estimate.microseconds, measured, 0.25 * measured) << body;
  };
  expect_near("nest<<<1, 1>>>(63);", {1, 1, kNest}, 723);
  expect_near("idle<<<1, 64>>>();", {1, 512}, 1900);
  expect_near("idle<<<1, 64>>>();", {1024, 1}, 619);
  expect_near("idle<<<1, 64, FORGET>>>();", {1024, 1}, 252);
  expect_near("idle<<<1, 64, TAIL>>>();", {128, 1}, 447);
}

TEST(Estimate, SaysNothingOfWhatIsOffTheCriticalPath) {
  const std::string kernels =
      "__global__ void scatter(int* q) { for (int k = 0; k < 8; ++k) q[(32 * i + k) % 65536] = k; }"
      "\n" +
      std::string(kNest) + "\n";
  const std::string scatter = "scatter<<<528, 256, FORGET>>>(q);";
  const auto speaks_of_sectors = [&](const std::string& body) {
    return std::ranges::count(profile_of(body, {1, 1, kernels}).savings, Saving::Sort::kCoalesce,
                              &Saving::sort) > 0;
  };
  EXPECT_TRUE(speaks_of_sectors(scatter));
  EXPECT_FALSE(speaks_of_sectors("nest<<<1, 1, FORGET>>>(9);" + scatter));
}

TEST(Estimate, AnEventOrdersTwoStreams) {
  const std::string streams =
      "cudaStream_t a, b; cudaEvent_t e; cudaStreamCreateWithFlags(&a, 1);"
      "cudaStreamCreateWithFlags(&b, 1); cudaEventCreateWithFlags(&e, cudaEventDisableTiming);"
      "nest<<<1, 1, 0, a>>>(30); cudaEventRecord(e, a);";
  const std::string second = "nest<<<1, 1, 0, b>>>(30);";
  const Profile apart = profile_of(streams + second, {1, 1, kNest});
  const Profile ordered =
      profile_of(streams + "cudaStreamWaitEvent(b, e);" + second, {1, 1, kNest});
  EXPECT_EQ(apart.counters.serial_launches, 31U);
  EXPECT_EQ(ordered.counters.serial_launches, 62U);
  EXPECT_GT(ordered.estimate.microseconds, 1.8 * apart.estimate.microseconds);
}

TEST(Estimate, ARunThatIsStoppedHasNone) {
  const Profile profile = profile_of("q[1 << 28] = 1;");
  EXPECT_FALSE(profile.has_estimate());
  ASSERT_FALSE(profile.findings.empty());
  EXPECT_EQ(profile.findings.front().kind, Kind::kOutOfBounds);
}

TEST(CardFile, AMistakeIsNamed) {
  std::string text = read_file(CDPLAB_SOURCE_DIR "/grader/analysis/profile/cards/h100.json");
  EXPECT_EQ(analysis::parse_card(text, "card.json").multiprocessors, 132);
  const auto refuses = [](const std::string& bad, const char* cause) {
    EXPECT_THAT([&] { std::ignore = analysis::parse_card(bad, "card.json"); },
                testing::ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refuses(text.substr(0, 200), "not a JSON object");
  refuses(R"({"format": 2})", "newer cdplab");
  refuses(text.replace(text.find("132"), 3, "0"), "positive number for \"multiprocessors\"");
}

}  // namespace
}  // namespace cdplab::profiled
