#include "grade/trial.hpp"

#include <algorithm>

#include "grade/checks/output_matching.hpp"

namespace cdplab::grade {
namespace {

bool changed_an_array(const Evidence& evidence) {
  // What host code writes is not among the accesses.
  if (evidence.run.has_host_entry &&
      !std::ranges::equal(evidence.run.arrays, evidence.of.job.arrays, {}, &ArrayResult::bytes,
                          &Array::bytes)) {
    return true;
  }
  return std::ranges::any_of(evidence.run.accesses, [&](const ArrayAccess& access) {
    return access.is_write && evidence.changes_input(access);
  });
}

std::optional<double> mean_work_done(const Evidence& evidence,
                                     const std::vector<NamedCheck>& checks,
                                     const std::vector<Judgement>& by_check) {
  if (evidence.run.ending != Ending::kFinished) return std::nullopt;
  double sum = 0;
  int counted = 0;
  for (std::size_t index = 0; index < checks.size(); ++index) {
    if (!checks[index].judges_work()) continue;
    const auto share =
        checks[index].check->work_done(evidence, !has_error(by_check[index].findings));
    sum += share.value_or(0);
    counted += int(share.has_value());
  }
  return counted == 0 ? std::nullopt : std::optional(sum / counted);
}

DebugOutput debug_output_of(const Evidence& evidence, const std::vector<NamedCheck>& checks,
                            bool is_whole) {
  constexpr std::size_t kMostLines = 20;
  constexpr std::size_t kLongestLine = 200;
  const bool compared = !is_whole && std::ranges::any_of(checks, [](const NamedCheck& each) {
    return each.check->judges_output();
  });
  const auto asked_for = compared ? forms_of(evidence.expected.lines) : std::set<std::string>();
  DebugOutput output{.case_name = evidence.of.name};
  const auto add = [&](std::string_view text, int source_line) {
    if (!is_whole && output.lines.size() == kMostLines) {
      ++output.omitted;
    } else {
      output.lines.push_back(
          {std::string(is_whole ? text : text.substr(0, kLongestLine)), source_line});
    }
  };
  for (const Line& line : evidence.lines) {
    if (compared && asked_for.contains(without_numbers(line.text))) continue;
    add(line.text, evidence.label(line.call->site, "").where.line);
  }
  for (const std::string& line : evidence.run.host_output) add(line, 0);
  return output;
}

std::vector<std::vector<std::uint32_t>> all_wrong_elements(const Evidence& evidence,
                                                           const std::vector<NamedCheck>& checks) {
  std::vector<std::vector<std::uint32_t>> wrong(evidence.of.job.arrays.size());
  if (evidence.run.ending != Ending::kFinished) return wrong;
  for (std::size_t array = 0; array < wrong.size(); ++array) {
    std::set<std::uint32_t> elements;
    for (const NamedCheck& each : checks) {
      if (each.check->needs_counters()) continue;
      const std::vector<std::uint32_t> found = each.check->wrong_elements(evidence, array);
      elements.insert(found.begin(), found.end());
    }
    wrong[array].assign(elements.begin(), elements.end());
  }
  return wrong;
}

}  // namespace

bool Trial::failed() const {
  return ending != Ending::kFinished || has_error(seen) ||
         std::ranges::any_of(by_check,
                             [](const Judgement& each) { return has_error(each.findings); });
}

bool Trial::is_too_heavy() const {
  return ending == Ending::kUnsupported && saw(Kind::kWorkLimit) && !saw(Kind::kUnsupported) &&
         !saw(Kind::kGraderFault);
}

bool Trial::shows_mistake() const {
  if (ending != Ending::kUnsupported) return failed();
  // A refused call is only a warning once its thread reads the error, which it might yet have done.
  const auto is_sure = [](const Finding& finding) {
    return finding.severity == Severity::kError && finding.kind != Kind::kWorkLimit &&
           finding.kind != Kind::kInvalidCall && finding.kind != Kind::kInvalidStream;
  };
  return is_too_heavy() && std::ranges::any_of(seen, is_sure);
}

bool Trial::saw(Kind kind) const { return std::ranges::count(seen, kind, &Finding::kind) > 0; }

bool CaseTrials::is_too_heavy() const { return std::ranges::any_of(trials, &Trial::is_too_heavy); }

Trial judge_run(const course::Lab& lab, const CaseTrials& tried,
                const std::vector<NamedCheck>& checks, Run run, bool keep_run, bool keep_output) {
  for (Finding& finding : run.findings) {
    if (std::ranges::count(lab.errors, finding.kind) > 0) finding.severity = Severity::kError;
  }
  const Evidence evidence{lab, *tried.of, *tried.expected, run};
  Trial trial{.schedule = run.schedule,
              .ending = run.ending,
              .seen = run.findings,
              .launched = run.launches() > 0,
              .had_effect = !run.output.empty() || changed_an_array(evidence),
              .debug_output = debug_output_of(evidence, checks, keep_output)};
  for (const NamedCheck& each : checks) {
    const bool can_judge = run.ending == Ending::kFinished && !each.check->needs_counters();
    trial.by_check.push_back(can_judge ? each.judge(evidence) : Judgement());
  }
  trial.work_done = mean_work_done(evidence, checks, trial.by_check);
  if (keep_run) {
    auto wrong = all_wrong_elements(evidence, checks);
    for (const Judgement& each : trial.by_check) {
      run.findings.insert(run.findings.end(), each.findings.begin(), each.findings.end());
    }
    trial.kept = {std::move(run), std::move(wrong)};
  }
  return trial;
}

}  // namespace cdplab::grade
