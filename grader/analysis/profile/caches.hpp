/// @file
/// What the L1 caches hold, and which lines the program has used.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace cdplab::analysis {

/// One line in one multiprocessor's L1 cache. Each grid starts with empty caches.
struct CachedLine {
  std::uint64_t line = 0;
  std::uint32_t grid = 0;
  std::uint32_t sectors = 0;  ///< A bit for each that is here.
  double arrival = 0;         ///< Of the last one, by the clock of the warp that asked for it.
};

class Caches {
 public:
  /// Makes room for the line if it is not there.
  [[nodiscard]] CachedLine& l1(std::uint32_t multiprocessor, std::uint32_t grid,
                               std::uint64_t line);

  struct Touch {
    bool is_far = false;          ///< It must cross from the other half of the L2 cache.
    bool is_new_to_grid = false;  ///< For this sort of access.
  };
  /// Notes an access that reaches the L2 cache.
  Touch touch(std::uint32_t grid, std::uint64_t line, bool is_write);

  [[nodiscard]] std::uint64_t lines_used() const { return lines_used_; }

 private:
  /// A bit for each of 64 lines.
  struct Page {
    std::uint64_t used = 0;
    std::uint64_t read = 0;  ///< This and the next by `grid`.
    std::uint64_t written = 0;
    std::uint32_t grid = 0;
  };

  std::vector<std::vector<CachedLine>> l1_;
  std::unordered_map<std::uint64_t, Page> pages_;
  std::uint64_t lines_used_ = 0;
};

}  // namespace cdplab::analysis
