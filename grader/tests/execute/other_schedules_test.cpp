/// @file
/// What a whole program's one run learns from trying its grids under other schedules.

#include <gmock/gmock.h>
#include <sys/mman.h>

#include <cstring>
#include <tuple>

#include "execute/checked_device.hpp"
#include "tests/analysis/probe.hpp"

namespace cdplab::execute {
namespace {

using testing::HasSubstr;

constexpr std::uint64_t kStepsOfRun = 500'000'000;
constexpr std::uint64_t kTooFewForACopy = 1'000'000;

/// A device as `run` has it, whose kernel gets an array of zeros.
class WholeRun {
 public:
  WholeRun(const probe::Kernel& kernel, std::uint64_t steps)
      : kernel_(kernel),
        checked_(kernel.program(), sim::schedule_named("children-last"), {.steps = steps},
                 Standard::kWholeProgram) {
    device().enqueue(stream_, sim::Fill{.to = array, .bytes = kBytes});
  }

  sim::Device& device() { return checked_.device(); }

  WholeRun& launch(unsigned blocks, unsigned threads) {
    sim::KernelLaunch work{kernel_.program().kernel(kernel_.job().kernel)->id,
                           {blocks},
                           {threads},
                           0,
                           Bytes(sizeof array)};
    std::memcpy(work.arguments.data(), &array, sizeof array);
    device().enqueue(stream_, work);
    return *this;
  }

  cdplab::Run finish() { return checked_.finish(); }
  std::string untried() { return checked_.untried(); }

 private:
  static constexpr std::size_t kBytes = probe::kElements * sizeof(int);

  const probe::Kernel& kernel_;
  CheckedDevice checked_;
  sim::StreamId stream_ = device().create_stream();

 public:
  sim::Address array = device().allocate(kBytes, "p", sizeof(int));
};

struct Tried {
  const char* name;
  unsigned blocks;
  unsigned threads;
  const char* body;
  const char* alone;  ///< The kinds that the first schedule finds, as probe::kinds_of gives them.
  const char* kinds;  ///< With the others.
  const char* before = "";
};

const Tried kTried[] = {
    {"FirstHolderHasNoFence", 2, 1,
     "while (atomicCAS(p, 0, 1)) {} if (b) __threadfence(); p[1] += 1; __threadfence();"
     "atomicExch(p, 0);",
     "", "race"},
    {"FirstHolderWritesBeforeTheLock", 2, 1,
     "if (b == 0) p[1] = 7; while (atomicCAS(p, 0, 1)) {} __threadfence(); p[1] += 1;"
     "__threadfence(); atomicExch(p, 0);",
     "", "race"},
    {"StoreBeforeOrAfterAnAtomic", 2, 1, "if (b) atomicAdd(p, 1); else *(volatile int*)p = 5;", "",
     "race"},
    {"OnlyTheLastTicketWaits", 2, 1,
     "p[1 + b] = 1; __threadfence(); atomicAdd(p, 1); if (b) p[3] = p[1];", "race?", "race"},
    {"WriteBeforeAnotherThreadsChild", 1, 64,
     "if (t == 0) p[1] = 1, bump<<<1, 1>>>(p); if (t == 32) copy<<<1, 1>>>(p + 2, p + 1);", "",
     "race"},
    {"ProducerAndConsumer", 1, 64,
     "if (t == 0) bump<<<1, 1>>>(p); if (t == 32) copy<<<1, 1>>>(p + 1, p);", "",
     "schedule-dependent"},
    {"ConsumerThatPrints", 1, 2, "if (t == 0) say<<<1, 1>>>(p); else bump<<<1, 1>>>(p);", "",
     "schedule-dependent", "__global__ void say(int* p) { printf(\"%d\", *p); }"},
    {"ChainOfChildren", 1, 4, "next<<<1, 1>>>(p + t);", "", "schedule-dependent",
     "__global__ void next(int* p) { p[1] = *p + 1; }"},
    {"ClearAndCount", 1, 2, "if (t == 0) cudaMemsetAsync(p, 0, 4); else bump<<<1, 1>>>(p);", "",
     "schedule-dependent"},
    {"TailsOfTwoBlocks", 2, 1,
     "if (b == 0) bump<<<1, 1, TAIL>>>(p); else copy<<<1, 1, TAIL>>>(p + 1, p);", "",
     "schedule-dependent"},
    {"ProducerBarrierConsumer", 1, 64,
     "if (t == 0) bump<<<1, 1>>>(p); __syncthreads(); if (t == 32) copy<<<1, 1>>>(p + 1, p);", "",
     ""},
    {"AtomicSlots", 3, 40, "p[1 + atomicAdd(p, 1)] = 40 * b + t;", "", ""},
    {"AtomicSlotsInChildren", 1, 8, "take<<<1, 2>>>(p, t);", "", "",
     "__global__ void take(int* p, int id) { p[1 + atomicAdd(p, 1)] = id; }"},
    {"SlotsTakenInTurn", 1, 8, "take<<<1, 1>>>(p, t);", "", "",
     "__global__ void take(int* p, int id) { p[++*p] = id; if (*p == 8) p[9] = p[1] + p[8]; }"},
    {"FloatAtomics", 3, 40, "atomicAdd((float*)p, 1.0f / (1 + t + 40 * b));", "", ""},
    {"FloatSumInTurn", 1, 40, "add<<<1, 1>>>((float*)p, 1.0f / (1 + t));", "", "",
     "__global__ void add(float* sum, float x) { *sum += x; }"},
    {"MaximumInTurn", 1, 8, "raise<<<1, 1>>>(p, t * 5 % 8);", "", "",
     "__global__ void raise(int* p, int x) { if (x > *p) *p = x; }"},
    {"ScratchUsedInTurn", 1, 4, "stage<<<1, 1>>>(p, t);", "", "",
     "__global__ void stage(int* p, int id) { *p = id; copy<<<1, 1>>>(p + 1 + id, p); }"},
    {"OrderOfOutput", 2, 4, "say<<<1, 1>>>(t); printf(\"%d\", atomicAdd(p, 1));", "", "",
     "__global__ void say(int x) { printf(\"%d\", x); }"},
    {"WaitForTheBlockBefore", 3, 1,
     "while (atomicAdd(p, 0) != b) {} __threadfence(); p[1] += 1; __threadfence(); atomicAdd(p, "
     "1);",
     "", ""},
    {"LaunchAfterTheWritersFence", 3, 1,
     "p[1 + b] = 1; __threadfence(); if (atomicAdd(p, 1) == 2) copy<<<1, 3>>>(p + 4, p + 1);",
     "race?", "race?"},
};

std::string kinds_under(const probe::Kernel& kernel, const Tried& row, std::uint64_t steps) {
  WholeRun whole(kernel, steps);
  whole.launch(row.blocks, row.threads).device().wait_all();
  std::ignore = whole.device().flush_output();
  return probe::kinds_of(whole.finish());
}

class Replays : public testing::TestWithParam<Tried> {};

TEST_P(Replays, FindWhatOneScheduleHides) {
  const Tried& row = GetParam();
  const probe::Kernel kernel(row.body, row.before);
  EXPECT_EQ(kinds_under(kernel, row, kTooFewForACopy), row.alone);
  EXPECT_EQ(kinds_under(kernel, row, kStepsOfRun), row.kinds);
}

INSTANTIATE_TEST_SUITE_P(OtherSchedules, Replays, testing::ValuesIn(kTried),
                         [](const auto& row) { return std::string(row.param.name); });

TEST(OtherSchedules, SayWhenTheBudgetEnds) {
  const probe::Kernel kernel("for (int i = 0; i < 1000; ++i) atomicAdd(p, 1);");
  for (const std::uint64_t steps : {std::uint64_t{20'000'000}, kStepsOfRun}) {
    WholeRun whole(kernel, steps);
    EXPECT_EQ(probe::kinds_of(whole.launch(4, 1).launch(4, 1).finish()), "");
    if (steps == kStepsOfRun) {
      EXPECT_EQ(whole.untried(), "");
    } else {
      EXPECT_THAT(whole.untried(), HasSubstr("2 of the 2 launches"));
    }
  }
}

TEST(OtherSchedules, SpendNothingOnAKernelThatOnlyHasBarriers) {
  const probe::Kernel kernel("p[t] = 1; __syncthreads();");
  WholeRun whole(kernel, kTooFewForACopy);
  std::ignore = whole.launch(1, 64).finish();
  EXPECT_EQ(whole.untried(), "");
}

TEST(OtherSchedules, LeaveTheHostAndTheOutputAlone) {
  const probe::Kernel kernel("printf(\"%d\", b); add<<<1, 1>>>(p);",
                             "__global__ void add(int* p) { atomicAdd(p, 1); }");
  constexpr std::size_t kPage = 4096;
  auto* shared = static_cast<int*>(
      mmap(nullptr, kPage, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  WholeRun whole(kernel, kStepsOfRun);
  whole.array = reinterpret_cast<sim::Address>(shared);
  whole.device().map(whole.array, reinterpret_cast<std::uint8_t*>(shared), sizeof(int));
  whole.device().wait_all();
  whole.launch(3, 1);
  whole.device().enqueue(whole.device().create_stream(), sim::HostCall([&] { ++shared[1]; }));
  whole.device().wait_all();
  EXPECT_EQ(whole.device().flush_output(), "012");
  EXPECT_EQ(whole.finish().grids.size(), 4U);
  EXPECT_EQ(shared[0], 3);
  EXPECT_EQ(shared[1], 1);
  munmap(shared, kPage);
}

}  // namespace
}  // namespace cdplab::execute
