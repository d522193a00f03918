/// @file
/// Adds up what a running grid needs of the card, block by block.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>

#include "analysis/profile/card.hpp"
#include "model/profile.hpp"

namespace cdplab::analysis {

/// In cycles of the multiprocessor that runs it.
struct BlockTally {
  std::array<double, kUnits> unit_cycles{};
  std::uint64_t instructions = 0;
  double l1 = 0;
  double latency = 0;       ///< Of its slowest warp, without the next.
  double launch_calls = 0;  ///< Of its slowest warp.
};

class GridTally {
 public:
  struct Busiest {
    std::uint64_t atomics = 0;
    std::uint32_t line = 0;
  };

  void add_warp(double cycles);
  void add_block(const BlockTally& block);

  /// Work that the card does one piece at a time for each @p place, which is not 0.
  void queue_at(std::uint64_t place, double nanoseconds) { queues_[place] += nanoseconds; }
  void count_atomics(std::uint64_t address, unsigned threads, std::uint32_t line);
  [[nodiscard]] const Busiest& busiest_address() const { return busiest_address_; }

  /// Turns the tally into times. The grid's shape must be set.
  void finish(const CardCosts& card, std::uint64_t shared_bytes, GridWork& grid) const;

  double l2_nanoseconds = 0;

 private:
  struct Spread {
    double total = 0;
    double most = 0;
    std::uint64_t count = 0;

    void add(double amount);
    /// If @p at_once pieces run side by side: the longest, and a mean one for each further round.
    [[nodiscard]] double in_rounds(double at_once) const;
  };

  Spread arithmetic_;
  Spread l1_;
  Spread latency_;
  Spread launch_calls_;
  Spread warps_;
  std::unordered_map<std::uint64_t, double> queues_;
  std::unordered_map<std::uint64_t, std::uint64_t> atomics_;
  Busiest busiest_address_;
};

/// A grid's time with the card to itself, but for its launch calls. The largest need decides, and
/// those nearly as large add a little, since no two overlap perfectly.
[[nodiscard]] double time_alone(const Needs& needs);

[[nodiscard]] Bound bound_of(const GridWork& grid);

}  // namespace cdplab::analysis
