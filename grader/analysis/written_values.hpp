/// @file
/// What a write finds in memory, and what it leaves there.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/observer.hpp"

namespace cdplab::analysis {

/// Of a vector, these two give the first element.
[[nodiscard]] inline std::uint64_t old_word(const sim::Access& access, unsigned lane) {
  std::uint64_t word = 0;
  const std::uint8_t* bytes = access.region->data + access.offset(lane);
  for (unsigned i = 0; i < access.element_bytes; ++i) word |= std::uint64_t{bytes[i]} << 8 * i;
  return word;
}

[[nodiscard]] inline std::uint64_t new_word(const sim::Access& access, unsigned lane) {
  return access.values[0][lane] & sim::low_bits(8 * access.element_bytes);
}

/// Memory that was not set has no value to keep.
[[nodiscard]] inline bool changes_value(const sim::Access& access, unsigned lane) {
  const sim::Region& region = *access.region;
  for (std::size_t i = 0, at = access.offset(lane); i < access.bytes; ++i, ++at) {
    const bool is_set = region.written == nullptr || region.written[at] == 0xff;
    if (!is_set || region.data[at] != access.new_byte(lane, i)) return true;
  }
  return false;
}

}  // namespace cdplab::analysis
