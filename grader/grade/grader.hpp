/// @file
/// Grades one source against one lab.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "compile/compiler.hpp"
#include "course/lab.hpp"
#include "execute/gpu/card.hpp"
#include "grade/expected.hpp"
#include "grade/result.hpp"

namespace cdplab::grade {

struct Answer {
  std::string source;        ///< The file's bytes, as saved.
  std::string display_name;  ///< What findings call the file.
};

struct Options {
  std::string only_case;      ///< Empty for all.
  std::string only_schedule;  ///< Empty for the standard ones.
  Cases cases = Cases::kAll;
  unsigned threads = 1;        ///< The result is the same for any number.
  bool keep_runs = false;      ///< Fills CaseResult::detail.
  bool reveal_hidden = false;  ///< For an instructor: report on hidden cases as on public ones.
  /// What replay commands start with. Empty for `./cdplab check LAB`.
  std::string replay_command;
  /// Asked only once an answer has passed. It may give null, as may be the function itself.
  std::function<gpu::Card*()> card;
  std::string command = "./cdplab";  ///< What advice calls the program.
  /// Skips all that follows the first run that fails, so the score is then no mark.
  bool stop_at_failure = false;
};

/// For use by one thread at a time. It keeps its compiler and each lab's expected results, so keep
/// it for many answers.
class Grader {
 public:
  explicit Grader(compile::Options compile_options);

  /// A fault of the grader's own gives Status::kNotGraded, with a finding that says why.
  /// @throws InputError for an unknown case or schedule, or a mistake in the lab's checks.
  [[nodiscard]] Result grade(const course::Lab& lab, const Answer& answer,
                             const Options& options = {});

  /// Runs the solution on each case, or reads the recording if there is no solution.
  /// @throws CannotJudge if there is neither, or the solution does not run to its end.
  [[nodiscard]] const Recording& expected(const course::Lab& lab, unsigned threads = 1);

  /// The same, with all that the solution costs, since nobody can work that out without it.
  [[nodiscard]] Recording recording_to_hand_out(const course::Lab& lab);

  [[nodiscard]] compile::Compiler& compiler() { return compiler_; }

  /// Runs an answer that has passed on a card too. A disagreement adds a warning; no mark changes.
  void confirm_on_card(const course::Lab& lab, const Answer& answer, const Options& options,
                       gpu::Card& card, Result& result);

 private:
  void judge(const course::Lab& lab, const Answer& answer, const Options& options, Result& result);

  compile::Compiler compiler_;
  std::string toolkit_;
  std::map<std::string, Recording> recordings_;  ///< By Lab::hash.
};

}  // namespace cdplab::grade
