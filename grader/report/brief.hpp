/// @file
/// Findings as compilers print them, which editors show in place.
#pragma once

#include <span>
#include <string>

#include "model/finding.hpp"

namespace cdplab::report {

/// `file:line:column: error: message [kind]` for each, then a `note:` line for each of its places
/// and its fix. Nothing is wrapped or coloured.
/// @param file Whose first line takes the findings that have no place.
[[nodiscard]] std::string format_brief(std::span<const Finding> findings, const std::string& file);

}  // namespace cdplab::report
