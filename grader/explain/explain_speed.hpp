/// @file
/// The words for what makes a program slow.
#pragma once

#include <string>
#include <vector>

#include "model/finding.hpp"
#include "model/profile.hpp"

namespace cdplab::explain {

/// Sets Profile::findings: its savings in words, or the errors that stopped the run.
void add_findings(Profile& profile, const Run& run);

/// Sentences on why an estimate from this run may mislead.
/// @param command The one that checks the program.
[[nodiscard]] std::vector<std::string> estimate_caveats(const Run& run, const std::string& command);

/// An error for a counter that is past a lab's limit, at the line that adds most to it.
/// @param limit How the limit comes about, such as `2 times the reference's`. May be empty.
[[nodiscard]] Finding explain_excess(const CounterField& counter, double allowed,
                                     const std::string& limit, const Profile& profile);

/// What stands out at a line, in a few words. Empty if nothing does.
[[nodiscard]] std::string remark_on(const Counters& line);

}  // namespace cdplab::explain
