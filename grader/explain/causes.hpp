/// @file
/// One mistake, one report: findings are folded under the one that causes them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/finding.hpp"

namespace cdplab::explain {

/// A finding with all the runs that showed it.
struct Sighting {
  Finding finding;
  std::string check;  ///< The lab's check that found it; empty for the simulator.
  std::map<std::string, std::set<std::string>> schedules;  ///< By case.
  bool is_concealed = false;
};

/// Gives the causes, errors first, with all other findings among their Finding::effects. An error
/// never goes under a warning, and findings that nothing links stay apart.
[[nodiscard]] std::vector<Finding> fold_under_causes(std::vector<Sighting> sightings);

/// The same for the findings of one run.
[[nodiscard]] std::vector<Finding> fold_under_causes(std::vector<Finding> findings);

/// Adds an error that only says what the others cost. It goes under the first, if there is one.
void add_consequence(std::vector<Finding>& findings, Finding consequence);

}  // namespace cdplab::explain
