/// @file
/// Decides which volatile accesses carry data, and which only signal.
///
/// A volatile access carries data unless it is a load whose value is only compared or waited for, a
/// store that changes nothing, or an access to a flag. A word is a flag to a thread that has waited
/// on it or used it in an atomic, and, after a barrier, to the whole block of one that has waited.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <unordered_map>
#include <vector>

#include "analysis/shadow.hpp"

namespace cdplab::analysis {

class VolatileClassifier {
 public:
  /// The lanes of an access that have a role other than SyncRole::kSignal, and that role.
  struct Part {
    sim::LaneMask lanes = 0;
    SyncRole role = SyncRole::kSignal;
  };

  void attach(const sim::Code& code);
  /// For each atomic or volatile access, in their order.
  [[nodiscard]] Part of(const sim::Access& access, const Point& now);
  void forget(const sim::Block& block);

 private:
  /// A block that has more flags than this is taken to use nothing but flags.
  static constexpr std::size_t kMostFlags = 2048;

  struct Flag {
    std::array<sim::LaneMask, 32> lanes{};  ///< By warp.
    std::uint64_t first_wait = std::numeric_limits<std::uint64_t>::max();
  };
  using Flags = std::unordered_map<sim::Address, Flag>;

  bool has_volatile_data_ = false;
  std::vector<Flags> flags_;  ///< By the slot of a block.
};

}  // namespace cdplab::analysis
