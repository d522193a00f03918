/// @file
/// From the verdicts on an answer's cases to its mark.
#pragma once

#include <vector>

#include "grade/trial.hpp"

namespace cdplab::grade {

/// The lab's points, shared by weight among the criteria that its checks feed.
/// @throws InputError if none of those has a weight.
[[nodiscard]] std::vector<CriterionResult> criteria_of(const course::Lab& lab,
                                                       const std::vector<NamedCheck>& checks);

/// Fills in the scores.
/// @param cases As Result::cases, which must hold their verdicts.
void award_marks(const std::vector<NamedCheck>& checks, const std::vector<CaseTrials>& cases,
                 Result& result);

}  // namespace cdplab::grade
