/// @file
/// Copies of a solution with one small mistake each, to see whether a lab notices.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cdplab::authoring::mutation {

struct Mutant {
  /// The changed line, as in `if (i [[>= => >]] n) return;`. It has no line number, so it outlasts
  /// changes elsewhere. A second one of that name ends in ` #2`.
  std::string name;
  int line = 0;
  std::string source;
};

/// In the order of the source. No two are the same code, and none is the original.
[[nodiscard]] std::vector<Mutant> mutants_of(std::string_view source);

/// At most @p count of them, in their order. Their names decide which, so each run has the same.
[[nodiscard]] std::vector<Mutant> sample_of(std::vector<Mutant> mutants, std::size_t count);

}  // namespace cdplab::authoring::mutation
