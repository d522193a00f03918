/// @file
/// Runs nvcc on an answer without the parts of the standard library that it has no way to use.
#pragma once

#include <string>
#include <vector>

#include "compile/host/workshop.hpp"
#include "compile/unit.hpp"

namespace cdplab::compile {

/// Puts the unit's files into the workshop, and runs nvcc there. A refusal always comes from a run
/// with every header.
[[nodiscard]] Finished run_nvcc_on(const Unit& unit, const Workshop& workshop,
                                   std::vector<std::string> arguments);

}  // namespace cdplab::compile
