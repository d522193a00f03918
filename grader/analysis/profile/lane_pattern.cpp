#include "analysis/profile/lane_pattern.hpp"

#include <algorithm>

namespace cdplab::analysis {
namespace {

constexpr unsigned kBankBytes = 4;
constexpr unsigned kBanks = 32;

}  // namespace

sim::Address LanePattern::fit(sim::LaneMask lanes, const sim::Address* addresses, unsigned bytes) {
  const sim::Address base = addresses[sim::lowest_lane(lanes)] / kBankBytes * kBankBytes;
  std::uint64_t differs = (lanes ^ lanes_) | (bytes ^ bytes_);
  const auto take = [&](unsigned lane) {
    const auto offset = std::int64_t(addresses[lane] - base);
    differs |= std::uint64_t(offset ^ by_lane_[lane]);
    by_lane_[lane] = offset;
  };
  if (lanes == sim::kAllLanes) {
    for (unsigned lane = 0; lane < sim::kWarpSize; ++lane) take(lane);
  } else {
    for (const unsigned lane : sim::EachLane(lanes)) take(lane);
  }
  lanes_ = lanes;
  bytes_ = bytes;
  if (differs != 0) work_out();
  return base;
}

void LanePattern::work_out() {
  std::array<std::int64_t, sim::kWarpSize> sorted{};
  unsigned count = 0;
  for (const unsigned lane : sim::EachLane(lanes_)) sorted[count++] = by_lane_[lane];
  std::sort(sorted.begin(), sorted.begin() + count);
  distinct = 0;
  for (unsigned i = 0; i < count; ++i) {
    if (i == 0 || sorted[i] != sorted[i - 1]) sharers[distinct++] = 0;
    offsets[distinct - 1] = sorted[i];
    ++sharers[distinct - 1];
  }

  // A wavefront carries 128 bytes, so wide accesses go half or a quarter of a warp at a time.
  const unsigned group = std::min(sim::kWarpSize, kCacheLineBytes / bytes_);
  lane_groups = 0;
  for (unsigned first = 0; first < sim::kWarpSize; first += group) {
    lane_groups += (lanes_ >> first & sim::low_bits(group)) != 0 ? 1 : 0;
  }
  wavefronts_to_update = wavefronts(group, false);
  wavefronts_to_store = wavefronts_to_update == lane_groups ? lane_groups : wavefronts(group, true);
  // Twice as many lanes load at a time if neighbours want the same bytes.
  const bool merges = group < sim::kWarpSize && (is_paired(1) || is_paired(2));
  wavefronts_to_load = merges ? wavefronts(2 * group, true) : wavefronts_to_store;
}

unsigned LanePattern::wavefronts(unsigned group_size, bool shares_words) const {
  unsigned total = 0;
  for (unsigned first = 0; first < sim::kWarpSize; first += group_size) {
    std::array<std::uint8_t, kBanks> depth{};
    std::array<std::array<std::int64_t, sim::kWarpSize>, kBanks> words;
    for (const unsigned lane : sim::EachLane(lanes_ & sim::low_bits(group_size) << first)) {
      const std::int64_t word = by_lane_[lane] >> 2;
      const unsigned bank = unsigned(word) % kBanks;
      const auto* end = words[bank].cbegin() + depth[bank];
      if (shares_words && std::find(words[bank].cbegin(), end, word) != end) continue;
      words[bank][depth[bank]++] = word;
    }
    total += *std::ranges::max_element(depth);
  }
  return total;
}

bool LanePattern::is_paired(unsigned distance) const {
  for (const unsigned lane : sim::EachLane(lanes_)) {
    const unsigned other = lane ^ distance;
    if (sim::has_lane(lanes_, other) && by_lane_[lane] != by_lane_[other]) return false;
  }
  return true;
}

}  // namespace cdplab::analysis
