/// @file
/// Cuts C++ source into tokens, for a look at it that needs no compiler.
#pragma once

#include <string_view>
#include <vector>

namespace cdplab {

/// Names, numbers, literals and operators, `<<<` and `>>>` among them, without comments and white
/// space. Any text will do: a literal that is not closed ends with its line.
/// @return Views into @p source.
[[nodiscard]] std::vector<std::string_view> source_tokens(std::string_view source);

}  // namespace cdplab
