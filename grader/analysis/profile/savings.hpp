/// @file
/// Finds where the critical path's time goes, and which changes would shorten it.
#pragma once

#include <vector>

#include "analysis/profile/card.hpp"
#include "model/profile.hpp"

namespace cdplab::analysis {

/// Shares the critical path out among lines and kernels, and finds the pool's peak.
void apportion_time(Profile& profile);

/// Tries the usual remedies on the estimate, so nothing off the critical path is advised.
/// @pre The time has been apportioned.
[[nodiscard]] std::vector<Saving> find_savings(const Profile& profile, const CardCosts& card);

}  // namespace cdplab::analysis
