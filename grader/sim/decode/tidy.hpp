/// @file
/// Takes the slack out of unoptimised code, without changing any access or any use of a value.
#pragma once

#include "sim/code.hpp"

namespace cdplab::sim {

/// Also puts a jump wherever two paths join, which is where diverged lanes wait for each other.
void tidy(const Code& code, Function& function);

}  // namespace cdplab::sim
