/// @file
/// Counts the observers' work, since one step may make them search a long list.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace cdplab::sim {

/// A unit is about the cost of following a pointer, or of clearing a cache line.
class Effort {
 public:
  static constexpr std::uint64_t kUnitsInStep = 32;
  static constexpr std::size_t kBytesInUnit = 64;

  explicit Effort(std::uint64_t most_steps)
      : most_(std::min(most_steps, std::numeric_limits<std::uint64_t>::max() / kUnitsInStep) *
              kUnitsInStep) {}

  void spend(std::uint64_t units) { spent_ += units; }
  void spend_on_bytes(std::size_t bytes) { spend(bytes / kBytesInUnit); }

  [[nodiscard]] bool is_exhausted() const { return spent_ > most_; }

 private:
  std::uint64_t most_;
  std::uint64_t spent_ = 0;
};

}  // namespace cdplab::sim
