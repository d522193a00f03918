/// @file
/// English for messages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace cdplab {

/// `1 grid`, `3 grids`.
[[nodiscard]] inline std::string count_of(std::uint64_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace cdplab
