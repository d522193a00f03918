/// @file
/// Which elements of an array each thread, block or grid has read or written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/run.hpp"

namespace cdplab::grade {

enum class Grouping { kThread, kBlock, kGrid };

struct Footprint {
  Grouping by = Grouping::kGrid;
  bool is_write = false;
  std::vector<AccessPattern> patterns;  ///< At least one; the earliest is first.
  std::uint64_t accesses = 0;
  std::uint32_t elements = 0;  ///< Different ones.
  std::uint32_t lowest = 0;
  std::uint32_t highest = 0;

  /// In ascending order, each once.
  [[nodiscard]] std::vector<std::uint32_t> list_elements() const;
  /// @return Null if no pattern has it.
  [[nodiscard]] const AccessPattern* pattern_with(std::uint32_t element) const;
};

/// By grid, then block, then thread. Reads must have been traced with Trace::kReaders.
/// @param length Of the array, in elements.
[[nodiscard]] std::vector<Footprint> footprints_of(const Run& run, std::size_t array,
                                                   std::size_t length, bool is_write, Grouping by);

}  // namespace cdplab::grade
