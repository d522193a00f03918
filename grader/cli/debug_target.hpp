/// @file
/// Works out what `cdplab debug` is to debug.
#pragma once

#include "cli/command.hpp"
#include "debug/target.hpp"

namespace cdplab::cli {

/// A file that is a lab's own stands for that lab. Any other is a whole program.
/// @throws InputError, debug::DoesNotCompile
[[nodiscard]] debug::Target debug_target(const Arguments& arguments);

}  // namespace cdplab::cli
