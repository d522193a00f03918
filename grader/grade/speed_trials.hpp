/// @file
/// The runs on optimised code that the checks of speed need. They come after all others, and change
/// no verdict but that of those checks.
#pragma once

#include <vector>

#include "grade/grader.hpp"
#include "grade/trial.hpp"

namespace cdplab::grade {

/// Gives each case's finished trials the findings of the checks that need counters.
/// @throws CannotJudge if a case that was right is not right with optimisation.
void judge_speed(compile::Compiler& compiler, const course::Lab& lab, const Answer& answer,
                 const std::vector<NamedCheck>& checks, unsigned threads,
                 std::vector<CaseTrials>& cases);

enum class Costs {
  kForChecks,   ///< Only of the cases that a check counts.
  kForHandout,  ///< Also all that `profile` compares with, and a course may give a weight.
};

/// Adds what the solution costs, where its optimised code runs to its end.
void record_costs(compile::Compiler& compiler, const course::Lab& lab, Costs which,
                  unsigned threads, Recording& recording);

}  // namespace cdplab::grade
