/// @file
/// Compiles each stretch of operations that touch only registers into a Shortcut.
#pragma once

#include <vector>

#include "sim/code.hpp"
#include "sim/decode/emitter.hpp"

namespace cdplab::sim {

/// Gives RegisterRole::kScratch to the registers whose values never leave a stretch.
/// @param roles By register, before registers share slots.
void find_scratch_registers(Function& function, std::vector<RegisterRole>& roles);

/// Comes last, when neither the operations nor their slots change any more.
void add_shortcuts(Function& function, LiteralPool& literals);

}  // namespace cdplab::sim
