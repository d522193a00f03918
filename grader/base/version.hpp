/// @file
/// Which cdplab this is.
#pragma once

#include <string_view>

namespace cdplab {

/// Such as `0.2.0`.
[[nodiscard]] std::string_view version();

}  // namespace cdplab
