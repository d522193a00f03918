/// @file
/// From the trials of one case to the criteria that it meets.
#pragma once

#include <vector>

#include "grade/finding_list.hpp"
#include "grade/trial.hpp"

namespace cdplab::grade {

/// One mistake should cost marks once. So a result that is right under some schedule earns its
/// criterion, and its being wrong under another counts against safety. Beside an error that the
/// simulator saw, such as a race, the other rules get the same benefit.
[[nodiscard]] CaseResult judge_case(const std::vector<CriterionResult>& criteria,
                                    const std::vector<NamedCheck>& checks, const CaseTrials& tried,
                                    FindingList& findings);

}  // namespace cdplab::grade
