/// @file
/// The kinds of small mistake that mutation makes.
#pragma once

#include <string>
#include <vector>

#include "authoring/mutation/code.hpp"

namespace cdplab::authoring::mutation {

struct Edit {
  Span span;
  std::string by;          ///< What takes the place of those tokens.
  std::string shown;       ///< If not empty, what the mutant's name says in place of `by`.
  std::size_t second = 0;  ///< If two statements change places, where the second begins.
};

using Edits = std::vector<Edit>;

/// Operators, bounds, numbers, indices, barriers and atomics.
void add_token_edits(const Code& code, Edits& edits);

/// Statements dropped, repeated or moved, and guards dropped or inverted.
void add_statement_edits(const Code& code, Edits& edits);

/// The shapes and streams of launches, and one stream or event for another.
void add_launch_edits(const Code& code, Edits& edits);

}  // namespace cdplab::authoring::mutation
