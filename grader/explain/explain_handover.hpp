/// @file
/// Advice for a race across a flag, ticket or lock: which fence or barrier is missing, and where.
#pragma once

#include "analysis/race.hpp"
#include "explain/narrator.hpp"
#include "model/finding.hpp"

namespace cdplab::explain {

/// Puts that advice before the finding's own, if the race has a handover.
void advise_on_handover(Finding& finding, const analysis::Race& race, const Narrator& narrator);

}  // namespace cdplab::explain
