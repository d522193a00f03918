/// @file
/// A source compiled with optimisation for one lab, ready to have its work counted.
#pragma once

#include <vector>

#include "analysis/profile/probed_program.hpp"
#include "compile/compiler.hpp"
#include "grade/built_answer.hpp"
#include "model/profile.hpp"

namespace cdplab::grade {

struct CountedRun {
  Profile profile;
  Run run;  ///< Without races or accesses.
};

/// Threads may share it.
class CountedAnswer {
 public:
  /// @param answer Must compile without optimisation.
  /// @throws CannotJudge if it does not compile with it.
  CountedAnswer(compile::Compiler& compiler, const course::Lab& lab, const Answer& answer,
                const analysis::CardCosts& card = analysis::h100_costs());

  /// @param allowed As for BuiltAnswer::simulate.
  [[nodiscard]] CountedRun count(Job job, const std::vector<Kind>& allowed) const;

  [[nodiscard]] const compile::Compiled& compiled() const { return compiled_; }

 private:
  compile::Compiled compiled_;
  analysis::ProbedProgram probed_;
  BuiltAnswer built_;
};

}  // namespace cdplab::grade
