/// @file
/// What the checks that judge printed lines have in common.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grade/check.hpp"
#include "grade/printed_line.hpp"

namespace cdplab::grade {

/// The text with `#` for each number, so that lines from one format are alike.
[[nodiscard]] std::string without_numbers(std::string_view text);
[[nodiscard]] std::set<std::string> forms_of(const std::vector<std::string>& lines);

/// In quotes, and cut short if it is long.
[[nodiscard]] std::string quote(std::string_view text);

/// A finding at the `printf` of a line, naming its thread.
[[nodiscard]] Finding at_line(const Evidence& evidence, const Line& line, std::string message);

[[nodiscard]] std::optional<Finding> find_unended_line(const Evidence& evidence,
                                                       const std::vector<Line>& lines);

[[nodiscard]] Finding debugging_line(const Evidence& evidence, const Line& line);

}  // namespace cdplab::grade
