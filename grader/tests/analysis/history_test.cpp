/// @file
/// A race among the accesses of very many threads is not lost when their history is thinned.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <random>
#include <set>

#include "analysis/race_detector.hpp"
#include "sim/device.hpp"
#include "sim/machine.hpp"
#include "tests/analysis/probe.hpp"

namespace cdplab {
namespace {

/// All threads read p[1], and the last ticket's holder resets it. Thread p[2] reads it too late,
/// and fences again if p[3] is set, so that its read looks like the others.
constexpr const char* kReset =
    "bool late = b * blockDim.x + t == p[2]; int seen = late ? 0 : p[1];"
    "__threadfence(); __syncthreads(); bool last = t == 0 && atomicAdd(p, 1) == gridDim.x - 1;"
    "__syncthreads(); if (late) seen = p[1]; if (late && p[3]) __threadfence();"
    "if (last) { __threadfence(); p[1] = seen + 1; }";

cdplab::Run reset_among(const probe::Kernel& kernel, unsigned threads, int late, int fences) {
  Job job = kernel.job({1000}, {threads});
  const std::array values = {0, 0, late, fences};
  std::memcpy(job.arrays[0].bytes.data(), values.data(), sizeof values);
  return kernel.run(job);
}

TEST(History, OneLateReadAmongAThousandBlocksIsFound) {
  const probe::Kernel kernel(kReset);
  for (const unsigned threads : {1, 96}) {
    EXPECT_EQ(probe::kinds_of(reset_among(kernel, threads, -1, 0)), "");
    for (const int fences : {0, 1}) {
      EXPECT_EQ(probe::kinds_of(reset_among(kernel, threads, int(threads) * 500 + 70, fences)),
                "race");
    }
  }
}

struct Kept {
  std::size_t bytes = 0;
  std::set<std::pair<Site, Site>> races;
};

struct Launch {
  Dim3 grid{200};
  Dim3 block{64};
  std::string schedule = "children-last";
  std::vector<int> first_elements;
  /// A letter for each launch or fill: its stream, as a capital for a fill. At a `!` the work so
  /// far runs, although the host does not wait.
  std::string queued = "a";
};

Kept history_of(const probe::Kernel& kernel, const analysis::HistoryLimits& limits,
                const Launch& how = {}) {
  constexpr std::size_t kBytes = 16'384;
  Kept kept;
  analysis::OrderTracker tracker;
  const auto note = [&](const analysis::Race& race) {
    kept.races.insert(std::minmax(race.earlier.site, race.later.site));
  };
  analysis::RaceDetector detector(tracker, note, limits);
  sim::Device device(kernel.program(), sim::schedule_named(how.schedule), {},
                     {&tracker, &detector});
  const sim::Address array = device.allocate(kBytes);
  const sim::StreamId stream = device.create_stream();
  std::vector<int> values = how.first_elements;
  values.resize(kBytes / sizeof(int));
  device.enqueue(stream, sim::Copy{array, reinterpret_cast<sim::Address>(values.data()), kBytes});
  device.wait_all();
  sim::KernelLaunch launch{kernel.program().kernel(kernel.job().kernel)->id, how.grid, how.block, 0,
                           Bytes(sizeof array)};
  std::memcpy(launch.arguments.data(), &array, sizeof array);
  const std::array streams = {stream, device.create_stream()};
  std::vector<sim::TaskId> tasks;
  for (const char letter : how.queued) {
    if (letter == '!') {
      device.machine().run_ahead();
    } else if (letter < 'a') {
      const sim::Fill fill{.to = array + kBytes / 2, .bytes = kBytes / 2};
      tasks.push_back(device.enqueue(streams.at(letter - 'A'), fill));
    } else {
      tasks.push_back(device.enqueue(streams.at(letter - 'a'), launch));
    }
  }
  for (const sim::TaskId task : tasks) device.wait(task);
  EXPECT_EQ(device.ending(), Ending::kFinished);
  kept.bytes = detector.bytes_kept() + detector.deferred_bytes();
  return kept;
}

constexpr analysis::HistoryLimits kEverything{.long_list = 1 << 20, .takes_shortcuts = false};

/// Six steps, each of six numbers: what to do, in shared memory or not, and the start and the three
/// strides of the index. Each access has its own line.
constexpr const char* kSteps = R"(
  __shared__ int s[2048];
  const int x = threadIdx.x, y = threadIdx.y;
  int sum = 0;
  for (const int* step = p; step < p + 36; step += 6) {
    int* at = (step[1] ? s : p + 2048) + (step[2] + x * step[3] + y * step[4] + b * step[5] & 2047);
    if (step[0] == 0) MEET;
    if (step[0] == 1 || step[0] == 2) sum ^= *at & 0;
    if (step[0] == 3) sum ^= *reinterpret_cast<char*>(at) & 0;
    if (step[0] == 4) *at = step - p + 64 * (x + 32 * y + 1024 * b);
    if (step[0] == 5 && x + y + b == 1) *at = -1 - x - 2 * y;
  })";

TEST(History, ShortcutsChangeNoRace) {
  std::mt19937 random(1);
  const auto one_of = [&](std::initializer_list<int> choices) {
    return choices.begin()[random() % choices.size()];
  };
  std::array<int, 2> outcomes{};
  for (const char* meet : {"#define MEET __syncthreads()\n", "#define MEET __syncwarp()\n"}) {
    const probe::Kernel kernel(kSteps, meet);
    for (std::size_t trial = 0; trial < 300; ++trial) {
      const auto width = unsigned(one_of({8, 16, 32}));
      Launch how{
          {unsigned(one_of({1, 4}))}, {width, 128 / width}, sim::standard_schedules()[trial % 6]};
      for (int step = 0; step < 6; ++step) {
        how.first_elements.insert(
            how.first_elements.end(),
            {one_of({0, 0, 1, 2, 3, 4, 5}), one_of({0, 1}), one_of({0, 0, 3, 16, 1024}),
             one_of({0, 1, 1, 2, 17, -1}), one_of({0, 1, int(width), 64}), one_of({0, 0, 128})});
      }
      how.queued = std::array{"a", "a", "a", "aa", "Aa", "ab", "aA!b", "aa!B"}[random() % 8];
      const Kept all = history_of(kernel, kEverything, how);
      const analysis::HistoryLimits limits{.long_list = trial / 6 % 2 * 256,
                                           .deferred_bytes = trial % 5 == 0 ? 1000U : 1U << 20};
      ASSERT_EQ(history_of(kernel, limits, how).races, all.races) << trial;
      ++outcomes.at(all.races.empty() ? 0 : 1);
    }
  }
  EXPECT_GT(std::ranges::min(outcomes), 100);
}

TEST(History, WorkThatRanAheadOfTheHostIsNotForgotten) {
  const probe::Kernel kernel("if (b + t == 0) p[3000] = p[3001]++;");
  EXPECT_TRUE(history_of(kernel, {}, {.queued = "aAa"}).races.empty());
  for (const char* queued : {"a!b", "A!b", "a!B"})
    EXPECT_FALSE(history_of(kernel, {}, {.queued = queued}).races.empty()) << queued;
}

TEST(History, ALoopOverWhatNobodyWritesTakesOneEntryForEachWarp) {
  const probe::Kernel kernel("int sum = 0; for (int i = 0; i < 60; ++i) sum += p[64 * i + t];");
  const Launch how{.grid = {2}};
  EXPECT_LT(history_of(kernel, {}, how).bytes, 1000U);
  EXPECT_GT(history_of(kernel, kEverything, how).bytes, 20'000U);
}

TEST(History, ALoopsReadsKeepTheirSideOfABarrier) {
  const probe::Kernel kernel(
      "for (int i = 0; i < 2; ++i) { if (i == 1) __syncthreads();\n"
      "if (p[64 * i + t] == 1) return; }\n if (t == 0) p[p[500]] = 2;");
  Launch how{.grid = {1}, .first_elements = std::vector<int>(501)};
  for (const int element : {40, 104}) {
    how.first_elements.back() = element;
    EXPECT_EQ(history_of(kernel, {}, how).races.size(), element < 64 ? 0U : 1U);
  }
}

TEST(History, DeferringUsesUpNoLimit) {
  const probe::Kernel kernel("for (int i = 0; i < 30000; ++i) p[t] += i;");
  Job job = kernel.job({1}, {4});
  job.work_limits.memory_bytes = 1 << 20;
  EXPECT_EQ(kernel.run(job).ending, Ending::kFinished);
}

TEST(History, ReadsThatEveryBlockRepeatsAreKeptOnce) {
  const probe::Kernel kernel(
      "int sum = 0; for (int i = 0; i < 16; ++i) sum += p[64 * i + t];"
      "if (b == 199 && t == 5) p[700] = sum + 1;");
  const Kept all = history_of(kernel, kEverything);
  const Kept few = history_of(kernel, {});
  EXPECT_EQ(few.races, all.races);
  EXPECT_FALSE(few.races.empty());
  EXPECT_LT(50 * few.bytes, all.bytes);
}

TEST(History, ASampleKeepsTheReadThatNoFenceFollows) {
  const probe::Kernel kernel(
      "int seen = b == 100 ? 0 : p[1]; __threadfence(); __syncthreads();"
      "bool last = t == 0 && atomicAdd(p, 1) == 199; __syncthreads(); if (b == 100) seen = p[1];"
      "if (last) { __threadfence(); p[1] = seen + 1; }");
  const Kept sample = history_of(kernel, {.records = 16});
  EXPECT_EQ(sample.races.size(), 1U);
  EXPECT_LT(4 * sample.bytes, history_of(kernel, {}).bytes);
}

}  // namespace
}  // namespace cdplab
