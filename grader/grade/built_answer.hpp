/// @file
/// A source compiled for one lab, ready to run any of its cases.
#pragma once

#include <string>
#include <vector>

#include "compile/compiler.hpp"
#include "execute/host/host_run.hpp"
#include "execute/simulate.hpp"
#include "grade/check.hpp"
#include "grade/grader.hpp"
#include "sim/program.hpp"

namespace cdplab::grade {

[[nodiscard]] compile::Request request_for(const course::Lab& lab, const Answer& answer);

/// The cases that the options ask for.
/// @throws InputError if Options::only_case names none.
[[nodiscard]] std::vector<const course::Case*> chosen_cases(const course::Lab& lab,
                                                            const Options& options);

/// Takes the submitted source, under that name, as the only file of the user's.
[[nodiscard]] sim::UserFiles answer_files(std::string display_name);

/// Threads may share it.
class BuiltAnswer {
 public:
  /// @param compiled Must have no error finding.
  BuiltAnswer(const compile::Compiled& compiled, const std::string& display_name);
  /// @param program To run in place of the compiled module.
  BuiltAnswer(const compile::Compiled& compiled, sim::Program program);

  /// @param allowed Kinds of finding to leave out: Case::allowed.
  [[nodiscard]] Run simulate(Job job, const std::string& schedule, const std::vector<Kind>& allowed,
                             const execute::Hooks& hooks = {}) const;

 private:
  sim::Program program_;
  std::string entry_;
  std::shared_ptr<const compile::HostProgram> host_;
  execute::Confinement confinement_;
};

}  // namespace cdplab::grade
