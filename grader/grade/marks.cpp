#include "grade/marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/errors.hpp"

#include "explain/causes.hpp"

namespace cdplab::grade {
namespace {

/// Under its best schedule. Nothing if the case finished and had no work to do, or was not judged.
std::optional<double> work_in_case(const CaseTrials& tried) {
  if (tried.is_too_heavy()) return std::nullopt;
  if (std::ranges::count(tried.trials, Ending::kFinished, &Trial::ending) == 0) return 0;
  return std::ranges::max_element(tried.trials, {}, &Trial::work_done)->work_done;
}

/// Doing nothing is right in a case with no work, so it takes the mean of the other cases.
std::vector<double> work_by_case(const std::vector<CaseTrials>& cases) {
  double sum = 0;
  int counted = 0;
  for (const CaseTrials& tried : cases) {
    sum += work_in_case(tried).value_or(0);
    counted += int(work_in_case(tried).has_value());
  }
  std::vector<double> shares;
  shares.reserve(cases.size());
  for (const CaseTrials& tried : cases) {
    shares.push_back(work_in_case(tried).value_or(counted == 0 ? 1 : sum / counted));
  }
  return shares;
}

bool has_met(const CaseResult& verdict, const CriterionResult& criterion) {
  return verdict.status != Status::kSkipped && verdict.status != Status::kNotGraded &&
         std::ranges::count(verdict.failed_criteria, criterion.name) == 0;
}

bool is_judged_in(const course::Case& of, const std::string& criterion,
                  const std::vector<NamedCheck>& checks) {
  return std::ranges::any_of(checks, [&](const NamedCheck& each) {
    return each.criterion == criterion && each.applies_to(of);
  });
}

/// 1 or 0 in a case that judges the criterion. Any other case takes the mean of those that do.
double share_met(const CriterionResult& criterion, std::size_t of_case,
                 const std::vector<NamedCheck>& checks, const std::vector<CaseTrials>& cases,
                 const Result& result) {
  const auto judges = [&](std::size_t index) {
    return is_judged_in(*cases[index].of, criterion.name, checks);
  };
  if (judges(of_case)) return has_met(result.cases[of_case], criterion) ? 1 : 0;
  double met = 0;
  double judged = 0;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (!judges(index)) continue;
    met += int(has_met(result.cases[index], criterion));
    ++judged;
  }
  return judged == 0 ? 1 : met / judged;
}

/// One race can break the result, safety and the rules at once, and is still one mistake. So a
/// case with a race keeps some of its points.
/// @return The share of the case's points for a failed criterion to pay, so that it keeps those.
double paid_despite_race(const CriterionResult& criterion, std::size_t of_case,
                         const std::vector<NamedCheck>& checks,
                         const std::vector<CaseTrials>& cases, const Result& result) {
  constexpr double kKeptWithRace = 0.3;
  const auto raced = [](const Trial& trial) {
    return std::ranges::any_of(trial.seen, [](const Finding& finding) {
      return finding.kind == Kind::kRace && finding.severity == Severity::kError;
    });
  };
  if (criterion.name != course::kResultCriterion || criterion.max_score == 0 ||
      cases[of_case].is_too_heavy() || std::ranges::none_of(cases[of_case].trials, raced)) {
    return 0;
  }
  double lacking = kKeptWithRace * result.max_score;
  for (const CriterionResult& each : result.criteria) {
    lacking -= each.max_score * share_met(each, of_case, checks, cases, result);
  }
  return std::clamp(lacking / criterion.max_score, 0.0, 1.0);
}

/// Most cases may be too small or too regular to show a shortcut, and would reward it. So one that
/// any case shows costs its criterion in all of them.
bool is_left_to_one_grid(const std::string& criterion, const std::vector<NamedCheck>& checks,
                         const std::vector<CaseTrials>& cases) {
  const auto shows_it = [&](const Trial& trial) {
    for (std::size_t index = 0; index < checks.size(); ++index) {
      if (checks[index].criterion == criterion && trial.by_check[index].is_left_to_one_grid) {
        return true;
      }
    }
    return false;
  };
  return std::ranges::any_of(
      cases, [&](const CaseTrials& tried) { return std::ranges::any_of(tried.trials, shows_it); });
}

void withhold(CriterionResult& criterion, Findings& findings) {
  criterion.score = 0;
  criterion.cases_passed = 0;
  explain::add_consequence(
      findings, {.kind = Kind::kLaunchRule,
                 .message = fmt::format("an answer that leaves all the work to one grid earns "
                                        "nothing for {}, in any case",
                                        criterion.name)});
}

}  // namespace

std::vector<CriterionResult> criteria_of(const course::Lab& lab,
                                         const std::vector<NamedCheck>& checks) {
  std::vector<CriterionResult> criteria;
  double total = 0;
  for (const course::Weight& weight : lab.weights) {
    if (std::ranges::count(checks, weight.criterion, &NamedCheck::criterion) == 0) continue;
    criteria.push_back({.name = weight.criterion, .max_score = weight.share});
    total += weight.share;
  }
  if (total == 0) {
    throw InputError(
        fmt::format("{}: no criterion that a check feeds has a weight above 0", lab.name));
  }
  for (CriterionResult& each : criteria) each.max_score = lab.points * each.max_score / total;
  return criteria;
}

void award_marks(const std::vector<NamedCheck>& checks, const std::vector<CaseTrials>& cases,
                 Result& result) {
  const std::vector<double> work = work_by_case(cases);
  const auto case_count = double(cases.size());
  result.work_done = std::accumulate(work.begin(), work.end(), 0.0) / case_count;
  double total = 0;
  for (CriterionResult& criterion : result.criteria) {
    double paid = 0;
    double judged = 0;
    for (std::size_t index = 0; index < cases.size(); ++index) {
      if (!is_judged_in(*cases[index].of, criterion.name, checks)) continue;
      const CaseResult& verdict = result.cases[index];
      const bool is_met = has_met(verdict, criterion);
      criterion.cases_passed += int(is_met);
      ++judged;
      paid +=
          work[index] * (is_met ? 1 : paid_despite_race(criterion, index, checks, cases, result));
    }
    // A criterion that is judged in only some cases still pays no more than the work in all.
    if (judged < case_count) paid = std::min(paid, judged * result.work_done);
    // Down to hundredths, so that a near miss never shows as full marks.
    criterion.score = paid == judged
                          ? criterion.max_score
                          : std::floor(criterion.max_score * paid / judged * 100 + 1e-6) / 100;
    if (criterion.score > 0 && is_left_to_one_grid(criterion.name, checks, cases)) {
      withhold(criterion, result.findings);
    }
    total += criterion.score;
  }
  result.score =
      result.status == Status::kPassed ? result.max_score : std::round(total * 100) / 100;
}

}  // namespace cdplab::grade
