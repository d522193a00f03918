/// @file
/// What to tell a student about the errors of a build.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/finding.hpp"

namespace cdplab::explain {

/// Takes the bare findings that `compile` gives, and keeps the first few, each with the reason and
/// the fix if it is a known mistake.
/// @param source_of Gives the text of a file that a finding names, if it is at hand.
[[nodiscard]] std::vector<Finding> advise_on_build(
    std::vector<Finding> findings,
    const std::function<std::optional<std::string>(const std::string& file)>& source_of);

}  // namespace cdplab::explain
