#include "analysis/profile/grid_tally.hpp"

#include <algorithm>
#include <cmath>

#include "sim/lanes.hpp"

namespace cdplab::analysis {
namespace {

constexpr double kInstructionsInCycle = 4;
constexpr double kSharedBytesOfRuntime = 1024;
/// A grid that takes this many times as long as it would on the whole card leaves most of it idle.
constexpr double kMostlyIdle = 4;
/// A warp that takes this many times the mean is to blame for that.
constexpr double kStraggler = 4;

double blocks_on_multiprocessor(const CardCosts& card, const Dim3& block, double shared_bytes) {
  const double warps = std::ceil(double(block.volume()) / sim::kWarpSize);
  const double fit =
      std::min({card.resident_blocks, card.resident_warps / warps,
                card.resident_shared_bytes / (shared_bytes + kSharedBytesOfRuntime)});
  return std::max(1.0, std::floor(fit));
}

}  // namespace

void GridTally::Spread::add(double amount) {
  total += amount;
  most = std::max(most, amount);
  ++count;
}

double GridTally::Spread::in_rounds(double at_once) const {
  if (count == 0) return 0;
  return most + (std::ceil(double(count) / at_once) - 1) * total / double(count);
}

void GridTally::add_warp(double cycles) { warps_.add(cycles); }

void GridTally::add_block(const BlockTally& block) {
  const auto cycles = [&](Unit unit) { return block.unit_cycles[std::size_t(unit)]; };
  // A division is a sequence of instructions that keeps the other units from being used.
  const double divisions =
      cycles(Unit::kDivideFloat) + cycles(Unit::kDivideDouble) + cycles(Unit::kDivideInteger);
  const double busiest_unit =
      std::max({cycles(Unit::kFloat), cycles(Unit::kLogic), cycles(Unit::kMultiply),
                cycles(Unit::kDouble), cycles(Unit::kSpecial), cycles(Unit::kBarrier)});
  arithmetic_.add(
      std::max(double(block.instructions) / kInstructionsInCycle, divisions + busiest_unit));
  l1_.add(block.l1 + cycles(Unit::kShuffle));
  latency_.add(block.latency);
  launch_calls_.add(block.launch_calls);
}

void GridTally::count_atomics(std::uint64_t address, unsigned threads, std::uint32_t line) {
  const std::uint64_t count = atomics_[address] += threads;
  if (count > busiest_address_.atomics) busiest_address_ = {count, line};
}

void GridTally::finish(const CardCosts& card, std::uint64_t shared_bytes, GridWork& grid) const {
  const double resident =
      card.multiprocessors * blocks_on_multiprocessor(card, grid.block, double(shared_bytes));
  const double microsecond = card.cycles_per_us;
  Needs& alone = grid.alone;
  alone[Need::kArithmetic] = arithmetic_.in_rounds(card.multiprocessors) / microsecond;
  alone[Need::kL1] = l1_.in_rounds(card.multiprocessors) / microsecond;
  alone[Need::kLatency] = latency_.in_rounds(resident) / microsecond;
  alone[Need::kL2] = l2_nanoseconds / 1000;
  alone[Need::kBlocks] = double(grid.grid.volume()) * card.block_ns / 1000;
  std::pair<double, std::uint64_t> longest_queue;
  for (const auto& [place, nanoseconds] : queues_) {
    longest_queue = std::max(longest_queue, {nanoseconds, place});
  }
  alone[Need::kAtomics] = longest_queue.first / 1000;
  grid.hot_place = longest_queue.second;

  // Blocks hold their places on the card while they wait, for results or for their atomics' turn.
  const double places_held = std::min(1.0, double(grid.grid.volume()) / resident);
  grid.whole_card =
      std::max({std::max(arithmetic_.total, l1_.total) / card.multiprocessors / microsecond,
                latency_.total / resident / microsecond, places_held * alone[Need::kAtomics],
                alone[Need::kL2], alone[Need::kBlocks]});
  grid.launch_calls = launch_calls_.in_rounds(resident) / microsecond;
  grid.longest_warp = warps_.most / microsecond;
  grid.mean_warp = warps_.total / double(std::max<std::uint64_t>(1, warps_.count)) / microsecond;
  grid.longest_block = latency_.most / microsecond;
  grid.resident_blocks = std::uint64_t(std::max(1.0, resident));
}

double time_alone(const Needs& needs) {
  double sum_of_cubes = 0;
  for (const double time : needs.amounts) sum_of_cubes += time * time * time;
  return std::cbrt(sum_of_cubes);
}

Bound bound_of(const GridWork& grid) {
  const Need need = grid.alone.largest();
  if (need == Need::kAtomics) return Bound::kAtomics;
  if (need == Need::kBlocks) return Bound::kLaunches;
  if (grid.alone[need] > kMostlyIdle * grid.whole_card) {
    const Counters& counted = grid.counters;
    const bool has_one_lane = counted.thread_instructions < 2 * counted.warp_instructions;
    const bool straggles = grid.longest_warp > kStraggler * grid.mean_warp;
    return has_one_lane || straggles ? Bound::kLongThread : Bound::kFewBlocks;
  }
  if (need != Need::kLatency)
    return need == Need::kArithmetic ? Bound::kArithmetic : Bound::kMemory;
  // With the card full, warps mostly wait for memory unless they hardly use it.
  const double memory = std::max(grid.alone[Need::kL1], grid.alone[Need::kL2]);
  return grid.alone[Need::kArithmetic] > kMostlyIdle * memory ? Bound::kArithmetic : Bound::kMemory;
}

}  // namespace cdplab::analysis
