/// @file
/// What `check` shares with `profile`.
#pragma once

#include <string>

#include "cli/progress.hpp"
#include "grade/grader.hpp"

namespace cdplab::cli {

/// For an answer that has passed: its estimate beside those of the reference and the flat version,
/// in one line. Empty if the lab has no flat version, or the answer has no estimate.
[[nodiscard]] std::string estimate_line(grade::Grader& grader, const course::Lab& lab,
                                        const grade::Answer& answer);

}  // namespace cdplab::cli
