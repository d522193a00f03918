/// @file
/// The plain accesses to a region that need no records yet, because no two threads have conflicted
/// there. Usually a barrier or the end of the grid comes first, and they never do.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "analysis/owners.hpp"
#include "analysis/shadow.hpp"

namespace cdplab::analysis {

class DeferredAccesses {
 public:
  /// Gets a record with all the lanes of the access and no place, and their addresses.
  using Visit = std::function<void(const Record&, const sim::Address*)>;

  /// @param access A plain one.
  /// @param last_sync When any threads were last ordered by anything.
  /// @return False if the access must be checked now, after stop().
  bool defer(const sim::Access& access, std::uint64_t now, std::uint64_t last_sync);

  /// Hands over what it holds, none of which races, and defers no more until reset().
  void stop(const sim::Region& region, const Visit& visit);
  [[nodiscard]] bool has_stopped() const { return has_stopped_; }

  /// For when all that it holds is ordered before all that can come.
  void reset();

  [[nodiscard]] std::size_t bytes() const {
    return entries_.size() * sizeof(Entry) + shapes_.size() * sizeof(Shape) + owners_.bytes();
  }

 private:
  /// Where each lane is, from the lowest. A lane that takes no part has 0.
  using Shape = std::array<std::int32_t, sim::kWarpSize>;

  /// One access of a warp or, in a region that is only read, a loop's worth with even steps.
  struct Entry {
    std::uint64_t time = 0;
    sim::TaskId task = 0;
    std::uint32_t block = 0;
    Site site = 0;
    sim::LaneMask lanes = 0;
    std::uint32_t first_thread = 0;
    std::uint32_t shape = 0;
    std::int32_t start = 0;
    std::int32_t step = 0;
    std::uint32_t count = 1;
    std::uint8_t size = 0;
    std::uint8_t warp = 0;
    bool writes = false;

    [[nodiscard]] std::int64_t start_of(std::uint32_t repeat) const {
      return start + std::int64_t{step} * repeat;
    }
  };

  [[nodiscard]] std::uint32_t shape_of(const sim::Access& access, const Entry* like);
  [[nodiscard]] static bool extend(Entry& loop, const Entry& next);
  [[nodiscard]] bool claim(const Entry& entry);

  std::vector<Entry> entries_;
  std::vector<Shape> shapes_;
  std::array<std::uint32_t, 16> latest_{};  ///< By a hash of the site; may be out of date.
  Owners owners_;                           ///< Kept from the first write on.
  std::uint32_t serial_of_first_ = 0;
  bool has_stopped_ = false;
};

}  // namespace cdplab::analysis
