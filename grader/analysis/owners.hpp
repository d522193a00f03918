/// @file
/// Tells at little cost that no two threads have conflicted in a region, ordered or not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/lanes.hpp"

namespace cdplab::analysis {

/// For each cell of a region: the one thread that has touched it, or that several have only read.
class Owners {
 public:
  /// Threads are numbered from 1 to below this.
  static constexpr std::uint32_t kSeveral = 1U << 30;

  struct Claim {
    const std::int32_t* offsets = nullptr;  ///< By lane, from `start`.
    std::int64_t start = 0;
    sim::LaneMask lanes = 0;
    std::uint32_t first_thread = 0;  ///< That of lane 0.
    std::uint32_t bytes = 0;
    bool writes = false;
  };

  /// @param cell_bytes A power of two. Threads that share a cell are taken to share its bytes.
  void start(std::size_t region_size, std::uint32_t cell_bytes);
  [[nodiscard]] bool has_started() const { return cells_ != 0; }

  /// @return False if it may conflict with an earlier claim, or its lanes with each other.
  [[nodiscard]] bool claim(const Claim& claim);
  void clear();
  [[nodiscard]] std::size_t bytes() const { return cells_made_ * sizeof(std::uint32_t); }

 private:
  static constexpr std::size_t kPageCells = 1024;

  [[nodiscard]] std::uint32_t* page(std::size_t index);

  std::vector<std::vector<std::uint32_t>> pages_;  ///< Twice the thread, plus 1 if it has written.
  std::size_t cells_ = 0;
  std::size_t cells_made_ = 0;
  unsigned cell_shift_ = 0;
};

}  // namespace cdplab::analysis
