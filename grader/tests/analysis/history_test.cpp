/// @file
/// A race among the accesses of very many threads is not lost when their history is thinned.

#include <gtest/gtest.h>

#include <array>
#include <cstring>
#include <set>

#include "analysis/race_detector.hpp"
#include "sim/device.hpp"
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

Kept history_of(const probe::Kernel& kernel, const analysis::HistoryLimits& limits) {
  Kept kept;
  analysis::OrderTracker tracker;
  analysis::RaceDetector detector(
      tracker,
      [&](const analysis::Race& race) { kept.races.emplace(race.earlier.site, race.later.site); },
      limits);
  sim::Device device(kernel.program(), sim::schedule_named("children-last"), {},
                     {&tracker, &detector});
  const sim::Address array = device.allocate(4096);
  const sim::StreamId stream = device.create_stream();
  device.enqueue(stream, sim::Fill{.to = array, .bytes = 4096});
  sim::KernelLaunch launch{
      kernel.program().kernel(kernel.job().kernel)->id, {200}, {64}, 0, Bytes(sizeof array)};
  std::memcpy(launch.arguments.data(), &array, sizeof array);
  device.wait(device.enqueue(stream, launch));
  kept.bytes = detector.bytes_kept();
  return kept;
}

TEST(History, ReadsThatEveryBlockRepeatsAreKeptOnce) {
  const probe::Kernel kernel(
      "int sum = 0; for (int i = 0; i < 16; ++i) sum += p[64 * i + t];"
      "if (b == 199 && t == 5) p[700] = sum + 1;");
  const Kept all = history_of(kernel, {.long_list = 1 << 20, .skips_covered_reads = false});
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
