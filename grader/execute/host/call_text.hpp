/// @file
/// What the text of a runtime call tells about it. When in doubt, these tell nothing.
#pragma once

#include <string>
#include <string_view>

namespace cdplab::execute::host {

/// Whether a call of @p function on that line is a statement of its own, so its result is lost.
[[nodiscard]] bool discards_result(std::string_view source, int line, std::string_view function);

/// `d_a` for a line with `cudaMalloc((void**)&d_a, bytes)`. Empty if it is not plain to see.
[[nodiscard]] std::string allocated_name(std::string_view source, int line);

}  // namespace cdplab::execute::host
