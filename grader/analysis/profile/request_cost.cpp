#include "analysis/profile/request_cost.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

namespace cdplab::analysis {
namespace {

using UseSort = MemoryUse::Sort;

constexpr unsigned kLinesInL1Cycle = 4;
/// Atomics within this many aligned bytes go to one part of the L2 cache, and take turns.
constexpr std::uint64_t kSliceBytes = 512;
/// Shared memory has no addition of floats, so that is a loop of a load and a compare-and-swap.
constexpr unsigned kWavefrontsInSwap = 3;

void count(const Request& request, std::uint64_t Counters::*counter, std::uint64_t amount) {
  request.grid.counters.*counter += amount;
  request.line.counters.*counter += amount;
}

/// Keeps the request if it is the line's most wasteful so far.
void keep_example(const Request& request, sim::LaneMask lanes, bool is_shared, unsigned cost,
                  unsigned ideal) {
  std::optional<WarpAccess>& kept = request.line.access;
  if (kept && std::pair(cost - ideal, ideal) <= std::pair(kept->cost - kept->ideal, kept->ideal)) {
    return;
  }
  kept = {is_shared, request.use.sort != UseSort::kLoad, request.use.bytes, cost, ideal};
  const sim::Address* addresses = request.probe.addresses;
  sim::Address lowest = std::numeric_limits<sim::Address>::max();
  for (const unsigned lane : sim::EachLane(lanes)) lowest = std::min(lowest, addresses[lane]);
  kept->offsets.fill(-1);
  for (const unsigned lane : sim::EachLane(lanes)) {
    kept->offsets[lane] =
        std::int64_t(addresses[lane] - lowest / kCacheLineBytes * kCacheLineBytes);
  }
}

}  // namespace

RequestCost MemorySystem::charge(const Request& request) {
  const sim::Probe& probe = request.probe;
  const ptx::Space space = request.use.space;
  sim::LaneMask shared = space == ptx::Space::kShared ? probe.lanes : 0;
  sim::LaneMask global = space == ptx::Space::kGlobal ? probe.lanes : 0;
  for (const unsigned lane : sim::EachLane(space == ptx::Space::kGeneric ? probe.lanes : 0)) {
    const sim::Window window = sim::window_of(probe.addresses[lane]);
    if (window == sim::Window::kShared) shared |= sim::lane_bit(lane);
    if (window <= sim::Window::kGlobal) global |= sim::lane_bit(lane);
  }
  RequestCost cost{.latency = card_.l1_latency, .l1 = 1};
  if (space == ptx::Space::kLocal) cost.l1 = to_local(request);
  if (space == ptx::Space::kConst) {
    // Constant memory has a cache of its own, which serves one address at a time.
    pattern_of(request).fit(probe.lanes, probe.addresses, request.use.bytes);
    cost.l1 = pattern_of(request).distinct - 1;
  }
  if (shared != 0) cost = to_shared(request, shared);
  if (global != 0) {
    const double other = shared != 0 ? cost.l1 : 0;
    cost = request.use.sort == UseSort::kAtomic ? global_atomic(request, global)
                                                : to_global(request, global);
    cost.l1 += other;
  }
  request.line.cycles[Need::kL1] += cost.l1;
  return cost;
}

/// The lanes' copies of a word lie side by side, so each index that they use is one line.
double MemorySystem::to_local(const Request& request) {
  const sim::Probe& probe = request.probe;
  std::array<sim::Address, sim::kWarpSize> offsets{};
  for (const unsigned lane : sim::EachLane(probe.lanes)) {
    offsets[lane] = std::uint32_t(probe.addresses[lane]);
  }
  LanePattern& pattern = pattern_of(request);
  pattern.fit(probe.lanes, offsets.data(), request.use.bytes);
  const unsigned words = std::max(1, request.use.bytes / 4);
  const unsigned lines = pattern.distinct * words;
  if (request.use.sort == UseSort::kLoad)
    return std::max<double>(words, lines / double(kLinesInL1Cycle));
  const unsigned sectors =
      std::min(sim::count_lanes(probe.lanes) * words, lines * kCacheLineBytes / kSectorBytes);
  request.tally.l2_nanoseconds += (lines + sectors) * card_.l2_packet_ns;
  request.line.cycles[Need::kL2] += (lines + sectors) * card_.l2_packet_ns;
  return lines + sectors;
}

RequestCost MemorySystem::to_shared(const Request& request, sim::LaneMask lanes) {
  const MemoryUse& use = request.use;
  LanePattern& pattern = pattern_of(request);
  pattern.fit(lanes, request.probe.addresses, use.bytes);
  unsigned wavefronts =
      use.sort == UseSort::kLoad ? pattern.wavefronts_to_load : pattern.wavefronts_to_store;
  unsigned ideal = std::min(wavefronts, pattern.lane_groups);
  double latency = card_.shared_latency;
  if (use.sort == UseSort::kAtomic) {
    count(request, &Counters::shared_atomics, sim::count_lanes(lanes));
    if (!use.is_aggregated && !use.only_counts) wavefronts = pattern.wavefronts_to_update;
    if (use.is_float) {
      // If all the block's warps try the same word, each fails for half of the others too.
      const unsigned rivals =
          use.is_uniform ? unsigned(request.probe.warp->block->warps.size()) : 1;
      wavefronts = wavefronts * (rivals + 1) / 2;
      latency = wavefronts * (2 * card_.shared_latency + card_.condition_latency);
      ideal = wavefronts *= kWavefrontsInSwap;
      for (unsigned i = 0; i < pattern.distinct; ++i) {
        count(request, &Counters::flops,
              pattern.sharers[i] * (pattern.sharers[i] * rivals + 1) / 2);
      }
    }
  }
  count(request, &Counters::shared_requests, 1);
  count(request, &Counters::shared_wavefronts, wavefronts);
  count(request, &Counters::shared_excess_wavefronts, wavefronts - ideal);
  request.line.wasted[Need::kL1] += wavefronts - ideal;
  keep_example(request, lanes, true, wavefronts, ideal);
  return {latency, double(wavefronts)};
}

RequestCost MemorySystem::to_global(const Request& request, sim::LaneMask lanes) {
  const bool is_load = request.use.sort == UseSort::kLoad;
  LanePattern& pattern = pattern_of(request);
  const sim::Address base = pattern.fit(lanes, request.probe.addresses, request.use.bytes);
  Traffic traffic;
  LinePart part;
  for (unsigned i = 0; i <= pattern.distinct; ++i) {
    const bool is_end = i == pattern.distinct;
    const sim::Address address = is_end ? 0 : base + sim::Address(pattern.offsets[i]);
    if (i > 0 && (is_end || address / kCacheLineBytes != part.line)) {
      traffic.sectors += unsigned(std::popcount(part.sectors));
      ++traffic.lines;
      is_load ? load_line(request, part, traffic) : store_line(request, part, traffic);
      part.sectors = 0;
    }
    part = {address / kCacheLineBytes,
            part.sectors | 1U << address % kCacheLineBytes / kSectorBytes};
  }

  const unsigned ideal = std::min(
      traffic.sectors, (pattern.distinct * request.use.bytes + kSectorBytes - 1) / kSectorBytes);
  using C = Counters;
  count(request, is_load ? &C::global_load_requests : &C::global_store_requests, 1);
  count(request, is_load ? &C::global_load_sectors : &C::global_store_sectors, traffic.sectors);
  count(request, is_load ? &C::global_load_ideal_sectors : &C::global_store_ideal_sectors, ideal);
  count(request, is_load ? &C::global_loads : &C::global_stores, sim::count_lanes(lanes));
  keep_example(request, lanes, false, traffic.sectors, ideal);

  // The L1 cache has the banks of shared memory, and its port takes a packet in each cycle.
  const double l1 =
      std::max({double(pattern.wavefronts_to_load), double(traffic.lines) / kLinesInL1Cycle,
                is_load ? std::min<double>(traffic.packets, traffic.lines) : traffic.packets});
  const double l2 = traffic.packets * card_.l2_packet_ns;
  const double waste = 1 - double(ideal) / traffic.sectors;
  request.tally.l2_nanoseconds += l2;
  request.line.cycles[Need::kL2] += l2;
  request.line.wasted[Need::kL2] += l2 * waste;
  request.line.wasted[Need::kL1] += (l1 - 1) * waste;
  return {traffic.latency, l1, is_load ? lanes : 0};
}

void MemorySystem::load_line(const Request& request, LinePart part, Traffic& traffic) {
  CachedLine& cached = caches_.l1(request.multiprocessor, request.grid_number, part.line);
  const unsigned missing = request.use.skips_l1 ? part.sectors : part.sectors & ~cached.sectors;
  double latency = std::clamp(cached.arrival - request.now, card_.l1_latency,
                              std::max(card_.l1_latency, card_.far_l2_latency));
  if (missing != 0) {
    const Caches::Touch touch = caches_.touch(request.grid_number, part.line, false);
    latency = touch.is_far ? card_.far_l2_latency : card_.l2_latency;
    cached.sectors |= missing;
    cached.arrival = request.now + latency;
    const int pairs_of_sectors = (std::popcount(missing) + 1) / 2;
    traffic.packets +=
        pairs_of_sectors + (touch.is_far ? card_.far_line_ns / card_.l2_packet_ns : 0);
    request.grid.bytes_moved += touch.is_new_to_grid ? kCacheLineBytes : 0;
  }
  traffic.latency = std::max(traffic.latency, latency);
}

void MemorySystem::store_line(const Request& request, LinePart part, Traffic& traffic) {
  caches_.l1(request.multiprocessor, request.grid_number, part.line).sectors |= part.sectors;
  const Caches::Touch touch = caches_.touch(request.grid_number, part.line, true);
  request.grid.bytes_moved += touch.is_new_to_grid ? kCacheLineBytes : 0;
  traffic.packets += 1 + std::popcount(part.sectors);
}

RequestCost MemorySystem::global_atomic(const Request& request, sim::LaneMask lanes) {
  LanePattern& pattern = pattern_of(request);
  const sim::Address base = pattern.fit(lanes, request.probe.addresses, request.use.bytes);
  count(request, &Counters::global_atomics, sim::count_lanes(lanes));
  // Each turn updates one sector, and each address in it at most once.
  unsigned all_turns = 0;
  unsigned most_turns = 0;
  unsigned turns = 0;
  for (unsigned i = 0; i < pattern.distinct; ++i) {
    const sim::Address address = base + sim::Address(pattern.offsets[i]);
    const sim::Address sector = address / kSectorBytes * kSectorBytes;
    request.tally.count_atomics(address, pattern.sharers[i], request.line_number);
    turns = std::max<unsigned>(turns, request.use.is_aggregated ? 1 : pattern.sharers[i]);
    const bool sector_goes_on = i + 1 < pattern.distinct &&
                                base + sim::Address(pattern.offsets[i + 1]) < sector + kSectorBytes;
    if (sector_goes_on) continue;
    request.tally.queue_at(address / kSliceBytes * kSliceBytes + 1, turns * card_.atomic_ns);
    if (request.use.is_float) request.tally.queue_at(sector + 2, turns * card_.float_atomic_ns);
    most_turns = std::max(most_turns, turns);
    all_turns += std::exchange(turns, 0);
  }
  const double packets = 2.0 * all_turns;
  const double turn_ns = request.use.is_float ? card_.float_atomic_ns : card_.atomic_ns;
  request.tally.l2_nanoseconds += packets * card_.l2_packet_ns;
  request.line.cycles[Need::kL2] += packets * card_.l2_packet_ns;
  request.line.cycles[Need::kAtomics] += all_turns * turn_ns;
  return {card_.l2_latency + most_turns * turn_ns * card_.cycles_per_us / 1000, double(all_turns)};
}

}  // namespace cdplab::analysis
