/// @file
/// The debugger's prompt, for other commands to open.
#pragma once

#include "cli/command.hpp"

namespace cdplab::cli {

/// Talks to the user until they quit.
/// @param arguments As those of `cdplab debug`.
/// @return The exit status.
int debug_at_prompt(const Arguments& arguments);

}  // namespace cdplab::cli
