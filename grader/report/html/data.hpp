/// @file
/// What the page's scripts are given to draw. Unlike that of json.hpp, this JSON is private.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "grade/result.hpp"
#include "model/run.hpp"
#include "report/json.hpp"

namespace cdplab::report::html {

/// How much of one run is drawn. The page says when there was more.
struct Caps {
  std::size_t grids = 0;
  std::size_t lines = 0;     ///< Of output.
  std::size_t elements = 0;  ///< Of each array, unless the lab's picture needs all of it.
  std::size_t writes = 0;    ///< To each array.
};

inline constexpr Caps kFullCaps{.grids = 50'000, .lines = 20'000, .elements = 4096, .writes = 4096};
inline constexpr Caps kSmallCaps{.grids = 500, .lines = 300, .elements = 512, .writes = 256};

[[nodiscard]] std::string compact_json(const Json& json);

/// @param blank One of template.hpp.
/// @param text Is shown where scripts do not run, as in some course platforms' previews.
[[nodiscard]] std::string fill_page(std::string_view blank, Json data, std::string_view text);

[[nodiscard]] Json source_data(const std::string& file, const std::string& text);

/// -1 for the host.
[[nodiscard]] inline long grid_number(GridIndex grid) { return grid == kHost ? -1 : long{grid}; }

/// `add_one<<<1, (8, 8)>>>`
[[nodiscard]] std::string launch_text(const Grid& grid);

/// `implicit`, `tail`, `fire-and-forget`...
[[nodiscard]] std::string_view stream_text(StreamKind kind);

/// @param run The one that Finding::grids points into, or null. With it, a race gets its picture.
[[nodiscard]] Json finding_data(const Finding& finding, const Run* run);

/// Launch tree, output and findings.
[[nodiscard]] Json run_data(const Run& run, const Caps& caps);

/// What a case's runs share: arguments, inputs and expected values.
[[nodiscard]] Json case_data(const grade::Result& result, const grade::CaseDetail& detail,
                             const Caps& caps);

/// What one of the lab's pictures needs of a run besides its arrays; null for most kinds.
[[nodiscard]] Json picture_data(const grade::Result& result, const course::View& view,
                                const Job& job, const Run& run, const Caps& caps);

/// run_data(), the arrays and picture_data().
[[nodiscard]] Json case_run_data(const grade::Result& result, const grade::CaseDetail& detail,
                                 const grade::ScheduleRun& run, const Caps& caps);

}  // namespace cdplab::report::html
