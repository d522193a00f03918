#include "grade/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "explain/causes.hpp"
#include "grade/case_verdict.hpp"
#include "grade/marks.hpp"
#include "grade/same_code.hpp"

namespace cdplab::grade {
namespace {

/// What an answer did, over all cases.
struct Activity {
  bool launched = false;
  bool had_effect = false;
  bool faulted = false;
  bool reference_launched = false;
  bool reference_had_effect = false;
};

Activity activity_of(const std::vector<CaseTrials>& cases) {
  Activity activity;
  for (const CaseTrials& tried : cases) {
    const Expected& expected = *tried.expected;
    activity.reference_launched |= expected.launches > 0;
    activity.reference_had_effect |=
        !expected.lines.empty() || !std::ranges::equal(expected.arrays, tried.of->job.arrays, {},
                                                       &ArrayResult::bytes, &Array::bytes);
    for (const Trial& trial : tried.trials) {
      activity.launched |= trial.launched;
      activity.had_effect |= trial.had_effect;
      activity.faulted |= has_error(trial.seen);
    }
  }
  return activity;
}

const Trial& shown_trial(const CaseTrials& tried) {
  const auto failed = std::ranges::find_if(tried.trials, &Trial::failed);
  return failed == tried.trials.end() ? tried.trials.front() : *failed;
}

DebugOutput choose_debug_output(const std::vector<CaseTrials>& cases, const Options& options) {
  const Trial* chosen = nullptr;
  for (const CaseTrials& tried : cases) {
    if (tried.trials.empty() || (tried.of->hidden && !options.reveal_hidden)) continue;
    const Trial& trial = shown_trial(tried);
    if (trial.debug_output.lines.empty()) continue;
    if (chosen == nullptr || (trial.failed() && !chosen->failed())) chosen = &trial;
  }
  return chosen == nullptr ? DebugOutput() : chosen->debug_output;
}

std::shared_ptr<const CaseDetail> take_detail(CaseTrials& tried) {
  auto detail = std::make_shared<CaseDetail>(CaseDetail{tried.of->job, *tried.expected});
  for (Trial& trial : tried.trials) {
    if (!trial.kept) return nullptr;
    if (&trial == &shown_trial(tried)) detail->shown = detail->runs.size();
    detail->runs.push_back(std::move(*trial.kept));
  }
  return detail->runs.empty() ? nullptr : detail;
}

Finding not_started(const course::Lab& lab, const Options& options, const Result& result) {
  Finding finding{.kind = Kind::kNotStarted, .message = "this lab is not started yet"};
  finding.fix = fmt::format(
      "read the lesson, labs/{}/README.md, and fill in the TODOs. If you are stuck, run: "
      "{} hint {}",
      lab.folder, options.command, lab.name);
  if (const std::size_t todo = result.source.find("TODO"); todo != std::string::npos) {
    const auto line = std::ranges::count(std::string_view(result.source).substr(0, todo), '\n') + 1;
    finding.labels.push_back({{result.file, int(line)}, "begin here"});
  }
  return finding;
}

/// An answer that launches nothing, does nothing, or is the skeleton earns no marks.
/// @return Whether this is one.
bool refuse_marks(const course::Lab& lab, const Activity& did, const Options& options,
                  Result& result) {
  const bool launched_nothing = did.reference_launched && !did.launched;
  // On one case alone, a right answer may need no launch where the reference makes one.
  if (result.status == Status::kPassed && (result.partial || !launched_nothing)) return false;

  // What it would have done in a case that was given up is not known.
  if (result.is_provisional()) return false;

  const bool did_nothing = did.reference_had_effect && !did.had_effect;
  const bool is_skeleton = same_code(result.source, lab.skeleton);
  if (!launched_nothing && !did_nothing && !is_skeleton) return false;

  result.status = Status::kFailed;
  const bool is_idle = !did.launched && !did.had_effect && !did.faulted;
  if (is_idle && (is_skeleton || !result.partial)) {
    result.findings = {not_started(lab, options, result)};
  } else if (is_skeleton) {
    result.findings.insert(result.findings.begin(), not_started(lab, options, result));
  } else if (!did.faulted && !result.partial) {
    explain::add_consequence(
        result.findings,
        {.kind = launched_nothing ? Kind::kLaunchRule : Kind::kWrongResult,
         .message = launched_nothing
                        ? fmt::format("an answer that launches nothing{} scores 0",
                                      lab.has_host_entry ? "" : " from the device")
                        : "an answer that changes no array and prints nothing scores 0"});
  }
  return true;
}

/// A case that is too heavy stands in the way of a pass, but not of a failure that is certain.
Status overall_status(const std::vector<CaseTrials>& cases,
                      const std::vector<CaseResult>& verdicts) {
  bool has_mistake = false;
  for (const CaseTrials& tried : cases) {
    for (const Trial& trial : tried.trials) {
      if (trial.ending == Ending::kUnsupported && !trial.is_too_heavy()) return Status::kNotGraded;
      has_mistake |= trial.shows_mistake();
    }
  }
  const auto with = [&](Status status) {
    return std::ranges::count(verdicts, status, &CaseResult::status);
  };
  if (with(Status::kNotGraded) > 0 && !has_mistake) return Status::kNotGraded;
  return with(Status::kPassed) == std::ssize(verdicts) ? Status::kPassed : Status::kFailed;
}

}  // namespace

void give_verdict(const course::Lab& lab, const std::vector<NamedCheck>& checks,
                  std::vector<CaseTrials> cases, const Options& options, Result& result) {
  result.debug_output = choose_debug_output(cases, options);
  FindingList list(lab, options);
  for (CaseTrials& tried : cases) {
    result.cases.push_back(judge_case(result.criteria, checks, tried, list));
    result.cases.back().detail = take_detail(tried);
  }
  const Findings found = list.take();
  result.findings.insert(result.findings.begin(), found.begin(), found.end());

  result.status = overall_status(cases, result.cases);
  if (result.status == Status::kNotGraded) return;
  if (refuse_marks(lab, activity_of(cases), options, result)) return;
  award_marks(checks, cases, result);
}

}  // namespace cdplab::grade
