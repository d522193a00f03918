/// @file
/// What the checks that judge printed lines have in common.
#pragma once

#include <initializer_list>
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

/// Puts the values in place of each `%d`.
[[nodiscard]] std::string fill_format(std::string_view format,
                                      std::initializer_list<std::string> values);

/// The setting @p key, which must hold `%d` exactly @p values times.
[[nodiscard]] std::string format_setting(const course::Settings& settings, std::string_view key,
                                         int values);

/// In quotes, and cut short if it is long.
[[nodiscard]] std::string quote(std::string_view text);

/// Whether the run printed the reference's lines, in any order.
[[nodiscard]] bool has_expected_lines(const Evidence& evidence);

/// A finding at the `printf` of a line, naming its thread.
[[nodiscard]] Finding at_line(const Evidence& evidence, const Line& line, std::string message);

[[nodiscard]] std::optional<Finding> find_unended_line(const Evidence& evidence,
                                                       const std::vector<Line>& lines);

[[nodiscard]] Finding debugging_line(const Evidence& evidence, const Line& line);

}  // namespace cdplab::grade
