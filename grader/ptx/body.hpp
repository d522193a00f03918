/// @file
/// Parses the body of a function.
#pragma once

#include "ptx/lexer.hpp"
#include "ptx/parser.hpp"

namespace cdplab::ptx {

/// Reads from `{` to its `}`, resolving registers, variables and labels by their scopes.
/// @param function Already holds its parameters.
void parse_body(Lexer& lexer, Function& function, Names names);

}  // namespace cdplab::ptx
