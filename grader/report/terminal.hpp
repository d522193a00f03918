/// @file
/// Findings and results as text, for a terminal or a feedback file.
#pragma once

#include <cstdio>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "grade/result.hpp"
#include "model/finding.hpp"
#include "model/run.hpp"

namespace cdplab::report {

struct Style {
  static constexpr std::size_t kFullWidth = 100;

  bool color = false;
  std::size_t width = kFullWidth;  ///< Prose is wrapped to this many columns.
  /// Where the pages of the finding kinds are. Empty to point to none.
  std::string findings_folder = "docs/findings";

  /// Headings and rows are broken only then, so that a search of a file or pipe finds them whole.
  [[nodiscard]] bool is_narrow() const { return width < kFullWidth; }
};

/// Colour only on a terminal, and not if `NO_COLOR` is set or `TERM` is `dumb`.
[[nodiscard]] Style style_for(std::FILE* stream);

enum class Color { kRed, kGreen, kYellow, kBlue, kBold, kDim };
[[nodiscard]] std::string paint(std::string_view text, Color color, const Style& style);

/// Makes a user's text safe to show on one line: control characters and direction marks become
/// visible escapes, and bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string printable(std::string_view text);

/// One for each character of printable() text.
[[nodiscard]] std::size_t columns_of(std::string_view text);

/// Breaks prose at spaces. The first line starts with @p lead, and the rest line up under its end.
[[nodiscard]] std::string wrap(std::string_view lead, std::string_view text, std::size_t width);

/// Gives the text of a file that a finding names, or nothing if it is not at hand.
using SourceLookup = std::function<std::optional<std::string>(const std::string& file)>;

/// What, where (with excerpts), why, the fix and the replay. It ends with a line end.
[[nodiscard]] std::string format_finding(const Finding& finding, const SourceLookup& sources,
                                         const Style& style);

/// `race:15`: its kind and first line, by which the debugger finds it again.
[[nodiscard]] std::string finding_address(const Finding& finding);
/// The command that opens the debugger at it. Empty unless its replay is of one simulated run.
[[nodiscard]] std::string debug_command(const Finding& finding);

/// Findings, debugging output, cases, marks and the verdict. Excerpts come from Result::source, and
/// a launch tree is shown if the result has CaseResult::detail.
[[nodiscard]] std::string format_result(const grade::Result& result, const Style& style,
                                        std::size_t most_findings = 6);

/// The same with what matters most first, to be cut from the end: the verdict, then one finding.
/// @param advice A line for below the verdict; may be empty.
[[nodiscard]] std::string format_glance(const grade::Result& result, std::size_t finding,
                                        const std::string& advice, const Style& style);

struct Window {
  std::size_t rows = 24;
  std::size_t columns = 80;

  bool operator==(const Window&) const = default;
};

/// As much of the start of @p text as leaves room for @p footer at the bottom.
[[nodiscard]] std::string fit_window(const std::string& text, const std::string& footer,
                                     Window window);

/// Like grids are folded into one line, and a large tree is cut at @p max_lines.
[[nodiscard]] std::string format_launch_tree(const Run& run, std::size_t max_lines = 12);

/// `7.5`, `10`.
[[nodiscard]] std::string format_score(double score);

/// Why a criterion that holds has not earned all its marks. Empty if none is cut short.
[[nodiscard]] std::string work_note(const grade::Result& result);

}  // namespace cdplab::report
