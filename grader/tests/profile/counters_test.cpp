// The expected counts of requests, wavefronts and flops are what Nsight Compute gives on an H100.

#include <gtest/gtest.h>

#include <array>
#include <tuple>

#include "analysis/profile/lane_pattern.hpp"
#include "tests/profile/profiled.hpp"

namespace cdplab::profiled {
namespace {

struct CountCase {
  const char* name;
  const char* body;
  const char* counter;
  std::uint64_t count;
};

const CountCase kCountCases[] = {
    {"Coalesced", "q[t] = p[t];", "global_load_sectors", 4},
    {"Misaligned", "q[t] = p[t + 3];", "global_load_sectors", 5},
    {"Strided", "q[t] = p[8 * t];", "global_load_sectors", 32},
    {"StridedIdeal", "q[t] = p[8 * t];", "global_load_ideal_sectors", 4},
    {"Broadcast", "q[t] = p[0];", "global_load_sectors", 1},
    {"Wide", "((float4*)q)[t] = ((float4*)p)[t];", "global_store_sectors", 16},
    {"WideIsOneRequest", "((float4*)q)[t] = ((float4*)p)[t];", "global_load_requests", 1},
    {"NoLaneNoRequest", "if (q[t] == 1) p[t] = 1;", "global_store_requests", 0},
    {"LanesMeetAfterALoop", "int x = t; do x += 1 + q[x]; while (x < 40); p[t] = x;",
     "global_store_requests", 1},
    {"LanesMeetAfterABreak",
     "int x = 0; for (;; ++x) { if (x == t) { x = q[99] + 7 * x; break; } if (q[x] != 0) break; }"
     " p[t] = x;",
     "global_store_requests", 1},
    {"ColumnOfATile",
     "__shared__ float s[32][32]; s[t][0] = 1; __syncthreads(); p[t] = s[0][q[0]];",
     "shared_excess_wavefronts", 31},
    {"ColumnOfAPaddedTile",
     "__shared__ float s[32][33]; s[t][0] = 1; __syncthreads(); p[t] = s[0][q[0]];",
     "shared_excess_wavefronts", 0},
    {"SharedIncrementsMerge", "__shared__ int s[8]; atomicAdd(s + t / 4, 1);",
     "shared_excess_wavefronts", 0},
    {"SharedAdditionsTakeTurns", "__shared__ int s[8]; atomicAdd(s + t / 4, t);",
     "shared_excess_wavefronts", 3},
    {"FusedIsTwoFlops", "p[t] = p[t] * p[32] + 1;", "flops", 64},
    {"Division", "p[t] = (p[t] + 1) / p[32];", "flops", 32 * 11},
    {"Exponential", "p[t] = expf(p[t]);", "flops", 32 * 10},
    {"IntegersAreNoFlops", "q[t] = q[t] * q[32] + 1;", "flops", 0},
    {"AtomicsCountThreads", "atomicAdd(q, 1);", "global_atomics", 32},
    {"BusiestAddress", "atomicAdd(q + t % 4, 1);", "busiest_address_atomics", 8},
    {"BusiestThread", "int s = 0; for (int k = 0; k < t; ++k) s += q[k]; p[t] = s;",
     "busiest_thread_loads", 31},
    {"OneStreamIsSerial", "idle<<<1, 1>>>();", "serial_launches", 32},
    {"FireAndForgetIsNot", "idle<<<1, 1, FORGET>>>();", "serial_launches", 1},
    {"ATailFollowsTheRest", "if (t == 0) idle<<<1, 1, TAIL>>>(); idle<<<1, 1, FORGET>>>();",
     "serial_launches", 2},
};

class Counting : public testing::TestWithParam<CountCase> {};

TEST_P(Counting, OneWarp) {
  const Profile profile = profile_of(GetParam().body);
  ASSERT_TRUE(profile.has_estimate());
  EXPECT_EQ(profile.counters.*counter_named(GetParam().counter)->member, GetParam().count);
}

INSTANTIATE_TEST_SUITE_P(Profile, Counting, testing::ValuesIn(kCountCases),
                         [](const auto& row) { return row.param.name; });

TEST(Counters, PredicationIsNotDivergence) {
  const Counters brief = profile_of("if (t % 2 == 0) p[t] = 1;").counters;
  EXPECT_EQ(brief.thread_instructions, 32 * brief.warp_instructions);
  const Counters lengthy =
      profile_of("if (t % 2 == 0) for (int k = 0; k < 99; ++k) p[t] = sinf(p[t]);").counters;
  EXPECT_LT(lengthy.thread_instructions, 17 * lengthy.warp_instructions);
}

TEST(Counters, BelongToTheirLinesKernelsAndGrids) {
  const Profile profile =
      profile_of("\n q[t] = 1;\n if (t < 2) child<<<3, 32>>>(p);",
                 {.before = "__global__ void child(float* p) { p[8 * t] = 1; }"});
  const auto stores_at = [&](int line) {
    std::uint64_t sectors = 0;
    for (const LineProfile& each : profile.lines) {
      if (each.where.line == line) sectors += each.counters.global_store_sectors;
    }
    return sectors;
  };
  EXPECT_EQ(stores_at(1), 2U * 3 * 32);
  EXPECT_EQ(stores_at(2), 4U);
  ASSERT_EQ(profile.kernels.size(), 2U);
  EXPECT_EQ(profile.kernels[1].name, "child");
  EXPECT_EQ(profile.kernels[1].grids, 2U);
  EXPECT_EQ(profile.kernels[1].counters.global_store_requests, 6U);
  EXPECT_EQ(profile.grids[2].counters.global_store_requests, 3U);
  EXPECT_EQ(profile.depth, 1U);
  EXPECT_EQ(profile.pool_peak, 2U);
}

TEST(Counters, AGenericPointerCountsWhereItLeads) {
  const Counters counted =
      profile_of(
          "__shared__ int s[64]; s[2 * t] = 0; pass(s, q); pass(q, s);",
          {.before = "__device__ __noinline__ void pass(int* a, int* b) { a[t] = b[2 * t]; }"})
          .counters;
  EXPECT_EQ(counted.global_load_sectors, 8U);
  EXPECT_EQ(counted.global_store_sectors, 4U);
  EXPECT_EQ(counted.shared_wavefronts, 2U + 1 + 2);
}

TEST(Counters, WideAccessesGoAPartOfAWarpAtATime) {
  struct Row {
    unsigned bytes, stride, lanes_sharing, period, lanes, to_load, to_store;
  };
  for (const Row& row :
       {Row{8, 1, 1, 32, 32, 2, 2}, Row{8, 0, 1, 32, 32, 1, 2}, Row{8, 1, 2, 32, 32, 1, 2},
        Row{8, 1, 1, 16, 32, 2, 2}, Row{8, 1, 1, 2, 32, 1, 2}, Row{8, 2, 1, 32, 32, 4, 4},
        Row{8, 2, 1, 32, 16, 2, 2}, Row{16, 1, 1, 32, 32, 4, 4}, Row{16, 0, 1, 32, 32, 2, 4},
        Row{16, 1, 1, 32, 8, 1, 1}, Row{16, 16, 1, 32, 32, 32, 32},
        Row{16, 16, 16, 32, 32, 2, 4}}) {
    std::array<sim::Address, sim::kWarpSize> addresses{};
    for (unsigned lane = 0; lane < sim::kWarpSize; ++lane) {
      addresses[lane] = lane / row.lanes_sharing % row.period * row.stride * row.bytes;
    }
    analysis::LanePattern pattern;
    pattern.fit(sim::LaneMask(sim::low_bits(row.lanes)), addresses.data(), row.bytes);
    SCOPED_TRACE(testing::Message() << row.bytes << " bytes, stride " << row.stride);
    EXPECT_EQ(pattern.wavefronts_to_load, row.to_load);
    EXPECT_EQ(pattern.wavefronts_to_store, row.to_store);
  }
}

TEST(Probes, NoSourceCanSpellOne) {
  EXPECT_ANY_THROW(std::ignore =
                       ptx::parse(".version 8.0\n.target sm_75\n.entry k() { <probe> 7; }"));
  EXPECT_NO_THROW(std::ignore = ptx::parse(".version 8.0\n.target sm_75\n.entry k() { probe 7; }"));
}

}  // namespace
}  // namespace cdplab::profiled
