/// @file
/// What a lab makes of a mutant, and which mutants its author says are right answers.
#pragma once

#include <set>
#include <string>

#include "authoring/mutation/mutants.hpp"
#include "grade/grader.hpp"

namespace cdplab::authoring::mutation {

enum class Fate {
  kKilled,  ///< It fails a public case.
  kSurvived,
  kKilledOnlyByHidden,  ///< It would pass at home, and then lose marks.
  kNotCompiled,
  kNotGraded,
};

struct Judged {
  Fate fate = Fate::kNotGraded;
  std::string detail;  ///< The case that it fails and how, or why it is not graded.
};

[[nodiscard]] Judged judge_mutant(grade::Grader& grader, const course::Lab& lab,
                                  const Mutant& mutant, unsigned threads);

/// The names in the lab's `mutants.toml`; none if it has no such file.
/// @throws InputError with the line and cause of a mistake in it, such as a missing reason.
[[nodiscard]] std::set<std::string> listed_equivalents(const course::Lab& lab);

}  // namespace cdplab::authoring::mutation
