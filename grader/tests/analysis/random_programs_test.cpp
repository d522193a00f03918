/// @file
/// Seeded random programs, whose order and races a plain transitive closure decides.

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <set>
#include <tuple>

#include "analysis/race_detector.hpp"
#include "sim/device.hpp"
#include "tests/analysis/closure.hpp"
#include "tests/analysis/probe.hpp"

namespace cdplab {
namespace {

/// One kernel plays any script, so that a thousand programs need one compilation. Threads 0, 1
/// and 32 of each block act; `who` has a bit for each of them.
constexpr const char* kPlayer = R"(
struct Step { int what, who, cell; };
struct Script { int *cells, *sink; struct { int blocks, threads; Step steps[8]; } grids[4]; };
__global__ void play(const Script* script, int level) {
  __shared__ cudaStream_t streams[2];
  __shared__ cudaEvent_t event;
  if (t == 0) {
    for (auto& s : streams) cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
    cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  }
  __syncthreads();
  const int actor = t == 32 ? 2 : t < 2 ? t : 30 - 3 * b;
  for (const Step& step : script->grids[level].steps) {
    if (step.what == 0) __syncthreads();
    if (step.what == 1) __syncwarp();
    if (!(step.who >> (3 * b + actor) & 1)) continue;
    int* cell = script->cells + step.cell;
    int seen = 0;
    switch (step.what) {
      case 2: seen = *cell; break;
      case 3: *cell = t; break;
      case 4: reinterpret_cast<char*>(cell)[t % 4] = t; break;
      case 5: cell[t % 4] = t; break;
      case 6: if (*(volatile int*)cell == 7) seen = 1; break;
      case 7: *(volatile int*)cell = t; break;
      case 8: atomicAdd(cell, 1); break;
      case 9: atomicAdd_block(cell, 1); break;
      case 10: __threadfence(); break;
      case 11: __threadfence_block(); break;
      case 12: __threadfence(); atomicAdd(script->cells, 1); __threadfence(); break;
      case 13: cudaEventRecord(event, streams[step.cell % 2]); break;
      case 14: cudaStreamWaitEvent(step.cell > 1 ? nullptr : streams[step.cell], event); break;
      case 15: *script->sink = *(volatile int*)cell; break;
      case 16: *(volatile int*)cell += 1; break;
      case 17: for (int n = 0; n < 2 && *(volatile int*)cell == 0; ++n) {} break;
      case 18: *(volatile int*)cell = 1; break;
    }
    if (step.what < 19 || level == 3) continue;
    const cudaStream_t choices[] = {nullptr, streams[0], streams[1], cudaStreamTailLaunch,
                                    cudaStreamFireAndForget};
    const int next = min(3, level + 1 + step.cell % 2);
    play<<<script->grids[next].blocks, script->grids[next].threads, 0, choices[step.what - 19]>>>(script, next);
  }
})";

constexpr int kFirstLaunch = 19;
constexpr int kActions = 24;

struct Script {
  struct Step {
    int what, who, cell;
  };
  struct Level {
    int blocks, threads;
    std::array<Step, 8> steps;
  };
  sim::Address cells;
  sim::Address sink;
  std::array<Level, 4> grids;
};

Script random_script(std::mt19937& random, sim::Address cells, sim::Address sink) {
  const auto below = [&](int limit) { return int(random() % unsigned(limit)); };
  Script script{cells, sink};
  for (Script::Level& level : script.grids) {
    level = {1 + below(2), std::array{1, 2, 33}[below(3)]};
    for (Script::Step& step : level.steps) {
      step = {below(kActions), below(64), below(4)};
      if (step.what >= kFirstLaunch) step.who = 1 << below(6) | (below(2) == 0 ? 1 : 0);
    }
  }
  return script;
}

/// Notes a moment for each access, in the order in which the closure notes them.
class Moments : public sim::Observer {
 public:
  explicit Moments(const analysis::OrderTracker& tracker) : tracker_(tracker) {}

  void on_access(const sim::Access& access) override {
    if (access.region->name != "cells") return;
    access.warp->order.for_each(access.lanes, [&](unsigned lane) {
      all.push_back(tracker_.order()->add_moment(tracker_.point_of(thread_of(*access.warp, lane))));
    });
  }

  std::vector<Moment> all;

 private:
  const analysis::OrderTracker& tracker_;
};

struct Tally {
  int ordered_across_threads = 0;
  int racy_words = 0;
  int clean_words = 0;
  int volatile_races = 0;
};

using WordRace = std::tuple<sim::Address, sim::ThreadId, sim::ThreadId>;

WordRace word_race(sim::Address word, sim::ThreadId a, sim::ThreadId b) {
  return {word, std::min(a, b), std::max(a, b)};
}

void compare_with_closure(const probe::Closure& closure, const Moments& moments, const Order& order,
                          const std::set<WordRace>& reported, Tally& tally) {
  const auto& touches = closure.touches();
  std::set<WordRace> true_races;
  std::map<sim::Address, bool> is_racy;
  for (std::size_t later = 0; later < touches.size(); ++later) {
    const sim::Address word = touches[later].address / 4;
    is_racy.emplace(word, false);
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const bool is_before = closure.is_before(touches[earlier], touches[later]);
      ASSERT_EQ(order.before(moments.all[earlier], moments.all[later]), is_before)
          << earlier << ", " << later;
      tally.ordered_across_threads +=
          is_before && touches[earlier].thread != touches[later].thread ? 1 : 0;
      if (!closure.race(touches[earlier], touches[later])) continue;
      true_races.insert(word_race(word, touches[earlier].thread, touches[later].thread));
      is_racy[word] = true;
    }
  }
  std::set<sim::Address> reported_words;
  for (const WordRace& race : reported) {
    ASSERT_TRUE(true_races.contains(race)) << "a false accusation";
    reported_words.insert(std::get<0>(race));
  }
  for (const auto& [word, racy] : is_racy) {
    ASSERT_EQ(reported_words.contains(word), racy);
    ++(racy ? tally.racy_words : tally.clean_words);
  }
}

void try_program(const sim::Program& program, unsigned seed, Tally& tally) {
  analysis::OrderTracker tracker;
  std::set<WordRace> reported;
  const auto note = [&](const analysis::Race& race) {
    if (race.region->name != "cells") return;
    reported.insert(
        word_race((race.region->start + race.offset) / 4, race.earlier.thread, race.later.thread));
    tally.volatile_races +=
        race.earlier.scope == sim::Scope::kDevice && race.later.is_volatile_data;
  };
  // Half of the programs have their history thinned at every chance.
  analysis::RaceDetector detector(tracker, note, {.long_list = seed / 6 % 2 == 0 ? 256U : 0U});
  probe::Closure closure("cells");
  Moments moments(tracker);
  const auto& schedules = sim::standard_schedules();
  sim::Device device(program, sim::schedule_named(schedules[seed % schedules.size()]), {},
                     {&tracker, &detector, &closure, &moments});

  std::mt19937 random(seed);
  const Script script = random_script(random, device.allocate(32, "cells"), device.allocate(4));
  const sim::Address on_device = device.allocate(sizeof script);
  const sim::StreamId stream = device.create_stream();
  device.enqueue(stream,
                 sim::Copy{on_device, reinterpret_cast<sim::Address>(&script), sizeof script});
  device.enqueue(stream, sim::Fill{.to = script.cells, .bytes = 32});
  const sim::KernelInfo& play = *program.kernel("_Z4playPK6Scripti");
  sim::KernelLaunch launch{play.id,
                           {unsigned(script.grids[0].blocks)},
                           {unsigned(script.grids[0].threads)},
                           0,
                           Bytes(play.parameter_bytes)};
  std::memcpy(launch.arguments.data(), &on_device, sizeof on_device);
  device.enqueue(stream, launch);
  device.wait_all();
  ASSERT_EQ(device.ending(), Ending::kFinished);
  compare_with_closure(closure, moments, *tracker.order(), reported, tally);
}

TEST(RandomPrograms, HaveTheOrderAndTheRacesThatTheClosureFinds) {
  const probe::Kernel kernel("", kPlayer);
  Tally tally;
  for (unsigned seed = 0; seed < 2400; ++seed) {
    SCOPED_TRACE(seed);
    ASSERT_NO_FATAL_FAILURE(try_program(kernel.program(), seed, tally));
  }
  EXPECT_GT(tally.ordered_across_threads, 10'000);
  EXPECT_GT(tally.racy_words, 1000);
  EXPECT_GT(tally.clean_words, 1000);
  EXPECT_GT(tally.volatile_races, 500);
}

}  // namespace
}  // namespace cdplab
