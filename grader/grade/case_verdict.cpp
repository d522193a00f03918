#include "grade/case_verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cdplab::grade {
namespace {

Finding schedule_dependent(const Trial& right, const Trial& wrong, std::size_t check) {
  const Findings& found = wrong.by_check[check].findings;
  Finding finding = *std::ranges::find(found, Severity::kError, &Finding::severity);
  finding.notes.insert(finding.notes.begin(),
                       {fmt::format("under {}: as expected", right.schedule),
                        fmt::format("under {}: {}", wrong.schedule, finding.message)});
  finding.kind = Kind::kScheduleDependent;
  finding.message = "the result depends on the order in which threads and grids happen to run";
  finding.why =
      "CUDA allows both of these orders. A GPU may keep to the lucky one for thousands of runs.";
  finding.fix =
      "find the two steps whose order matters, and order them: with a barrier, a launch or stream "
      "order. A read and a write that belong together need one atomic operation.";
  return finding;
}

class CaseJudge {
 public:
  CaseJudge(const CaseTrials& tried, FindingList& findings) : tried_(tried), findings_(findings) {}

  void hear_simulator() {
    for (const Trial& trial : tried_.trials) {
      for (const Finding& finding : trial.seen) findings_.add(finding, *tried_.of, trial.schedule);
      unsafe_ = unsafe_ || has_error(trial.seen) || trial.ending != Ending::kFinished;
    }
    if (unsafe_) failed_criteria_.insert(course::kSafetyCriterion);
  }

  /// @return Whether the check found an error.
  bool hear_check(const NamedCheck& check, std::size_t index) {
    const std::vector<Trial>& trials = tried_.trials;
    const auto right = std::ranges::find_if(trials, [&](const Trial& trial) {
      return trial.ending == Ending::kFinished && !has_error(trial.by_check[index].findings);
    });
    const auto wrong = std::ranges::find_if(
        trials, [&](const Trial& trial) { return has_error(trial.by_check[index].findings); });
    if (right == trials.end()) failed_criteria_.insert(check.criterion);
    if (wrong == trials.end()) {
      if (right != trials.end()) report(*right, check, index);
      return false;
    }

    const bool sometimes_right = right != trials.end();
    if (sometimes_right && check.criterion == course::kResultCriterion) {
      failed_criteria_.insert(course::kSafetyCriterion);
      findings_.add(schedule_dependent(*right, *wrong, index), *tried_.of, wrong->schedule,
                    check.name);
    } else if (!sometimes_right || !unsafe_) {
      failed_criteria_.insert(check.criterion);
      report(*wrong, check, index);
    }
    return true;
  }

  [[nodiscard]] bool has_failed(const std::string& criterion) const {
    return failed_criteria_.contains(criterion);
  }

 private:
  void report(const Trial& trial, const NamedCheck& check, std::size_t index) {
    int place = 0;
    for (const Finding& finding : trial.by_check[index].findings) {
      findings_.add(finding, *tried_.of, trial.schedule,
                    fmt::format("{} {} {}", check.name, index, place++));
    }
  }

  const CaseTrials& tried_;
  FindingList& findings_;
  bool unsafe_ = false;
  std::set<std::string> failed_criteria_;
};

}  // namespace

CaseResult judge_case(const std::vector<CriterionResult>& criteria,
                      const std::vector<NamedCheck>& checks, const CaseTrials& tried,
                      FindingList& findings) {
  CaseResult result{.name = tried.of->name, .hidden = tried.of->hidden};
  if (!result.hidden) result.about = tried.of->about;
  if (tried.trials.empty()) return result;

  CaseJudge judge(tried, findings);
  judge.hear_simulator();
  for (std::size_t index = 0; index < checks.size(); ++index) {
    if (judge.hear_check(checks[index], index)) result.failed_checks.push_back(checks[index].name);
  }
  const auto endings = [&](Ending ending) {
    return std::ranges::count(tried.trials, ending, &Trial::ending);
  };
  for (const CriterionResult& criterion : criteria) {
    if (judge.has_failed(criterion.name) || endings(Ending::kFinished) == 0) {
      result.failed_criteria.push_back(criterion.name);
    }
  }
  result.status = result.failed_criteria.empty() ? Status::kPassed : Status::kFailed;
  if (endings(Ending::kUnsupported) > 0) result.status = Status::kNotGraded;
  return result;
}

}  // namespace cdplab::grade
