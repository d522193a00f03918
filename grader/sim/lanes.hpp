/// @file
/// Sets of lanes in a warp.
#pragma once

#include <bit>
#include <cstdint>

namespace cdplab::sim {

inline constexpr unsigned kWarpSize = 32;

using LaneMask = std::uint32_t;
inline constexpr LaneMask kAllLanes = ~LaneMask{0};

[[nodiscard]] constexpr LaneMask lane_bit(unsigned lane) { return LaneMask{1} << lane; }
[[nodiscard]] constexpr bool has_lane(LaneMask lanes, unsigned lane) {
  return (lanes >> lane & 1) != 0;
}
[[nodiscard]] constexpr unsigned lowest_lane(LaneMask lanes) { return std::countr_zero(lanes); }
[[nodiscard]] constexpr unsigned count_lanes(LaneMask lanes) { return std::popcount(lanes); }
[[nodiscard]] constexpr bool is_one_lane(LaneMask lanes) { return (lanes & (lanes - 1)) == 0; }

/// `for (unsigned lane : EachLane(mask))`, lowest first.
class EachLane {
 public:
  explicit constexpr EachLane(LaneMask lanes) : left_(lanes) {}
  [[nodiscard]] constexpr EachLane begin() const { return *this; }
  [[nodiscard]] static constexpr EachLane end() { return EachLane(0); }
  constexpr unsigned operator*() const { return lowest_lane(left_); }
  constexpr void operator++() { left_ &= left_ - 1; }
  constexpr bool operator==(const EachLane&) const = default;

 private:
  LaneMask left_;
};

/// The order in which the lanes of one instruction take effect, where that can be seen.
struct LaneOrder {
  bool reversed = false;
  std::uint8_t rotation = 0;

  [[nodiscard]] constexpr bool is_ascending() const { return !reversed && rotation == 0; }
  [[nodiscard]] constexpr unsigned first(LaneMask lanes) const {
    const LaneMask turned = std::rotr(lanes, rotation);
    return ((reversed ? std::bit_width(turned) - 1 : lowest_lane(turned)) + rotation) % kWarpSize;
  }

  template <class Visit>
  void for_each(LaneMask lanes, const Visit& visit) const {
    while (lanes != 0) {
      const unsigned lane = first(lanes);
      lanes &= ~lane_bit(lane);
      visit(lane);
    }
  }
};

/// A mask of the lowest @p bits bits, up to 64.
[[nodiscard]] constexpr std::uint64_t low_bits(unsigned bits) {
  return bits >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << bits) - 1;
}

}  // namespace cdplab::sim
