/// @file
/// Works out what each loop's course depends on, so that a run can prove that one never ends.
#pragma once

#include <vector>

#include "sim/code.hpp"

namespace cdplab::sim {

/// Sets Op::in_closed_loop. @return The role of each register.
[[nodiscard]] std::vector<RegisterRole> study_loops(Function& function);

}  // namespace cdplab::sim
