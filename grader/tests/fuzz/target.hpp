/// @file
/// What a fuzz target needs: its entry point, its input as text, and a way to state a property.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

/// Each target defines it. An exception that leaves it is a finding.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace cdplab::fuzz {

[[nodiscard]] inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// @throws std::logic_error, naming the @p property, unless it @p holds.
inline void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

}  // namespace cdplab::fuzz
