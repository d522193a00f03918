/// @file
/// Names the place that a pointer points to.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/memory.hpp"

namespace cdplab::analysis {

/// What it takes to name the elements of a block of memory, even after the run.
struct Pointee {
  std::string name;  ///< `data`, `heap block #7` or `allocation #2`.
  sim::Address start = 0;
  std::size_t element_bytes = 0;  ///< 0 if unknown.

  [[nodiscard]] static Pointee of(const sim::Region& region);

  /// Nothing if the address is not that of an element.
  /// @param target_bytes Of the pointer's own type, for a block whose elements are unknown.
  [[nodiscard]] std::optional<std::int64_t> element_at(sim::Address address,
                                                       std::size_t target_bytes) const;
  /// `&data[3]`, `&(heap block #7)[0]`, or `(char*)data + 2`.
  [[nodiscard]] std::string describe(sim::Address address, std::size_t target_bytes) const;
};

/// For a pointer to no block of global memory: `nullptr`, `<local memory>`, `<stream>`.
[[nodiscard]] std::string describe_other_pointer(sim::Address address);

}  // namespace cdplab::analysis
