/// @file
/// Turns PTX text into a Module.
#pragma once

#include <string_view>

#include "ptx/module.hpp"

namespace cdplab::ptx {

/// Only a debugger needs Function::names.
enum class Names { kDropped, kKept };

/// Checks the syntax only: any opcode is accepted. Debug sections wait in Module::source.
/// @throws SyntaxError, which names the line of the user's source if it is known.
[[nodiscard]] Module parse(std::string_view text, Names names = Names::kDropped);

}  // namespace cdplab::ptx
