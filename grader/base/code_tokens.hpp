/// @file
/// Splits C++ source roughly, for a first look at it. Nothing is preprocessed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cdplab {

/// Words, numbers and literals, and other ASCII characters one by one. Comments and white space
/// are left out. A quote that is never closed ends with its line.
[[nodiscard]] std::vector<std::string_view> code_tokens(std::string_view source);

/// The same, with nothing between them.
[[nodiscard]] std::string joined_tokens(std::string_view source);

}  // namespace cdplab
