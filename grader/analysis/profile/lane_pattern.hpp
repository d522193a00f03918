/// @file
/// How the addresses of one warp's access fall on sectors, cache lines and banks.
#pragma once

#include <array>
#include <cstdint>

#include "sim/lanes.hpp"
#include "sim/work.hpp"

namespace cdplab::analysis {

inline constexpr unsigned kSectorBytes = 32;
inline constexpr unsigned kCacheLineBytes = 128;

/// Where the lanes' addresses lie from one another. An instruction seldom changes that, so it is
/// worked out again only when it does.
class LanePattern {
 public:
  /// @return What `offsets` count from this time.
  sim::Address fit(sim::LaneMask lanes, const sim::Address* addresses, unsigned bytes);

  unsigned distinct = 0;
  std::array<std::int64_t, sim::kWarpSize> offsets{};  ///< The distinct ones, in order.
  std::array<std::uint8_t, sim::kWarpSize> sharers{};  ///< How many lanes have each.
  unsigned wavefronts_to_load = 0;
  unsigned wavefronts_to_store = 0;
  unsigned wavefronts_to_update = 0;  ///< Lanes with one address take turns too.
  unsigned lane_groups = 0;           ///< The wavefronts of a store without conflicts.

 private:
  void work_out();
  [[nodiscard]] unsigned wavefronts(unsigned group_size, bool shares_words) const;
  [[nodiscard]] bool is_paired(unsigned distance) const;

  sim::LaneMask lanes_ = 0;
  unsigned bytes_ = 0;
  std::array<std::int64_t, sim::kWarpSize> by_lane_{};
};

}  // namespace cdplab::analysis
