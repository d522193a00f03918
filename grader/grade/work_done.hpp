/// @file
/// How much of a case's work a run has done, from 0 to 1. Safety and the rules on launches are met
/// by doing nothing, so they pay only this share.
#pragma once

#include <optional>
#include <span>

#include "grade/check.hpp"

namespace cdplab::grade {

/// The share of the numbers that the reference changes which the run changes too. A wrong value
/// counts, since it already costs the result, unless the run never reads its input.
/// @param is_right Whether the run's result was accepted, which makes it all of the work.
/// @return Nothing if the reference changes none.
[[nodiscard]] std::optional<double> work_in_arrays(const Evidence& evidence,
                                                   std::span<const course::Parameter> arrays,
                                                   bool is_right);

/// Compares how many lines the run and the reference print. A line counts if it has a word of the
/// reference's, so a misspelt one does.
/// @return Nothing if the reference prints none.
[[nodiscard]] std::optional<double> work_in_lines(const Evidence& evidence, bool is_right);

}  // namespace cdplab::grade
