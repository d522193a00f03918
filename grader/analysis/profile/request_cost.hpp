/// @file
/// Counts one warp's access to memory, and works out what it costs.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/profile/caches.hpp"
#include "analysis/profile/grid_tally.hpp"
#include "analysis/profile/instruction_cost.hpp"
#include "analysis/profile/lane_pattern.hpp"
#include "model/profile.hpp"
#include "sim/observer.hpp"

namespace cdplab::analysis {

/// One access, and the accounts that it is charged to.
struct Request {
  const sim::Probe& probe;
  const MemoryUse& use;
  double now = 0;  ///< By its warp's clock.
  std::uint32_t multiprocessor = 0;
  std::uint32_t grid_number = 0;
  std::uint32_t line_number = 0;
  GridWork& grid;
  GridTally& tally;
  LineProfile& line;
};

/// In cycles.
struct RequestCost {
  double latency = 0;
  double l1 = 0;
  sim::LaneMask global_loads = 0;
};

class MemorySystem {
 public:
  explicit MemorySystem(const CardCosts& card) : card_(card), patterns_(kPatterns) {}

  RequestCost charge(const Request& request);

  [[nodiscard]] std::uint64_t bytes_used() const { return caches_.lines_used() * kCacheLineBytes; }

 private:
  static constexpr std::size_t kPatterns = 256;

  /// The sectors that a request wants of one line.
  struct LinePart {
    std::uint64_t line = 0;
    unsigned sectors = 0;  ///< A bit for each.
  };

  /// Of the part of a request that goes to global memory.
  struct Traffic {
    unsigned sectors = 0;
    unsigned lines = 0;
    double packets = 0;  ///< To or from the L2 cache.
    double latency = 0;
  };

  double to_local(const Request& request);  ///< @return RequestCost::l1.
  RequestCost to_shared(const Request& request, sim::LaneMask lanes);
  RequestCost to_global(const Request& request, sim::LaneMask lanes);
  RequestCost global_atomic(const Request& request, sim::LaneMask lanes);
  void load_line(const Request& request, LinePart part, Traffic& traffic);
  void store_line(const Request& request, LinePart part, Traffic& traffic);
  [[nodiscard]] LanePattern& pattern_of(const Request& request) {
    return patterns_[request.probe.number % kPatterns];
  }

  const CardCosts& card_;
  Caches caches_;
  std::vector<LanePattern> patterns_;
};

}  // namespace cdplab::analysis
