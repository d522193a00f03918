#include "grade/speed_trials.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "course/profile_settings.hpp"
#include "grade/counted_answer.hpp"
#include "grade/parallel.hpp"

namespace cdplab::grade {
namespace {

bool is_counted(const course::Case& of, const std::vector<NamedCheck>& checks) {
  return std::ranges::any_of(checks, [&](const NamedCheck& each) {
    return each.check->needs_counters() && each.applies_to(of);
  });
}

void judge_counts(const CountedAnswer& built, const course::Lab& lab,
                  const std::vector<NamedCheck>& checks, CaseTrials& tried) {
  const CountedRun counted = built.count(tried.of->job, tried.of->allowed);
  const Evidence evidence{.lab = lab,
                          .of = *tried.of,
                          .expected = *tried.expected,
                          .run = counted.run,
                          .profile = &counted.profile};
  if (tried.is_too_heavy() && counted.run.ending != Ending::kFinished) return;
  // Counts of other work than was checked would be no measure of the answer.
  if (std::ranges::none_of(tried.trials, &Trial::failed) &&
      !disagreements(evidence, checks).empty()) {
    throw CannotJudge(fmt::format(
        "in case {} the optimised code does not do what the checked code does, so its speed "
        "cannot be judged",
        tried.of->name));
  }
  // Work that never ran is within every limit.
  const bool is_whole = counted.run.ending == Ending::kFinished &&
                        (!counted.profile.grids.empty() || tried.expected->groups.empty()) &&
                        counted.run.work.refused_launches <= tried.expected->refusals;
  const Finding not_whole{.kind = Kind::kSlow,
                          .message = "not all of the work runs, so it earns nothing for speed",
                          .fix = "mend the other errors first."};
  for (std::size_t index = 0; index < checks.size(); ++index) {
    if (!checks[index].check->needs_counters() || !checks[index].applies_to(*tried.of)) continue;
    const Judgement judgement = is_whole ? checks[index].judge(evidence) : Judgement{{not_whole}};
    for (Trial& trial : tried.trials) {
      if (trial.ending == Ending::kFinished) trial.by_check[index] = judgement;
    }
  }
}

}  // namespace

void judge_speed(compile::Compiler& compiler, const course::Lab& lab, const Answer& answer,
                 const std::vector<NamedCheck>& checks, unsigned threads,
                 std::vector<CaseTrials>& cases) {
  std::vector<CaseTrials*> counted;
  for (CaseTrials& tried : cases) {
    const bool has_finished =
        std::ranges::count(tried.trials, Ending::kFinished, &Trial::ending) > 0;
    if (has_finished && is_counted(*tried.of, checks)) counted.push_back(&tried);
  }
  if (counted.empty()) return;
  const CountedAnswer built(compiler, lab, answer);
  run_until_false(counted.size(), threads, [&](std::size_t index) {
    judge_counts(built, lab, checks, *counted[index]);
    return true;
  });
}

void record_costs(compile::Compiler& compiler, const course::Lab& lab, Costs which,
                  unsigned threads, Recording& recording) {
  const std::vector<NamedCheck> checks = make_checks(lab);
  std::vector<const course::Case*> cases;
  for (const course::Case& each : lab.cases) {
    if (which == Costs::kForHandout || is_counted(each, checks)) cases.push_back(&each);
  }
  if (cases.empty()) return;
  const CountedAnswer built(compiler, lab, {lab.solution, lab.files.solution.string()});
  const auto cost_of = [&](const course::Case& of) {
    const Profile profile = built.count(of.job, of.allowed).profile;
    return profile.ending == Ending::kFinished ? std::optional(profile.cost()) : std::nullopt;
  };
  run_until_false(cases.size(), threads, [&](std::size_t index) {
    recording.cases.at(cases[index]->name).cost = cost_of(*cases[index]);
    return true;
  });
  const std::string& usual = lab.profile.usual_case;
  if (which == Costs::kForHandout && !usual.empty() && !recording.cases.contains(usual)) {
    recording.usual_profile = cost_of(course::case_to_profile(lab, usual));
  }
}

}  // namespace cdplab::grade
