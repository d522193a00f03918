/// @file
/// Finds the Lua files that a lab needs.
#pragma once

#include <set>
#include <string>

#include "course/lab.hpp"

namespace cdplab::course {

/// Where the rules of a whole course are, within its folder.
inline constexpr const char* kRulesFolder = "labs/rules";

/// Fills Lab::scripts with the rules that its checks name, and all that those require. Each is
/// looked for beside the lab, then in the course, then among those that come with cdplab.
void find_scripts(Lab& lab);

/// The names of the rules that come with cdplab.
[[nodiscard]] std::set<std::string> shipped_rules();

}  // namespace cdplab::course
