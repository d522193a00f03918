/// @file
/// One case under one schedule: run, put to the checks, and cut down to what a verdict needs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grade/check.hpp"
#include "grade/result.hpp"

namespace cdplab::grade {

struct Trial {
  std::string schedule;
  Ending ending = Ending::kFinished;
  Findings seen;                    ///< By the simulator.
  std::vector<Judgement> by_check;  ///< As the lab's checks. All empty unless the run finished.
  /// The mean of Check::work_done. Nothing if the case has no work to do.
  std::optional<double> work_done;
  bool launched = false;
  bool had_effect = false;  ///< It printed, or changed an array.
  DebugOutput debug_output;
  std::optional<ScheduleRun> kept;

  /// Whether it did not pass, which includes that it could not be judged.
  [[nodiscard]] bool failed() const;
  /// It was given up at a limit on work, although nothing showed that it would not end.
  [[nodiscard]] bool is_too_heavy() const;
  /// Whether it has an error that is the answer's own, and that no higher limit would take away.
  [[nodiscard]] bool shows_mistake() const;
  [[nodiscard]] bool saw(Kind kind) const;
};

/// A case with its trials. It has fewer than all if grading stopped early.
struct CaseTrials {
  const course::Case* of = nullptr;
  const Expected* expected = nullptr;
  std::vector<Trial> trials;

  [[nodiscard]] bool is_too_heavy() const;
};

/// @param keep_output All that was printed, and not only the start of what the lab did not ask for.
[[nodiscard]] Trial judge_run(const course::Lab& lab, const CaseTrials& tried,
                              const std::vector<NamedCheck>& checks, Run run, bool keep_run,
                              bool keep_output);

}  // namespace cdplab::grade
