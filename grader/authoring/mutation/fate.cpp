#include "authoring/mutation/fate.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cdplab::authoring::mutation {

Judged judge_mutant(grade::Grader& grader, const course::Lab& lab, const Mutant& mutant,
                    unsigned threads) {
  // The public cases come first, so a hidden one is run only if they all pass.
  const grade::Result result =
      grader.grade(lab, {mutant.source, lab.name + ".cu"},
                   {.threads = threads, .reveal_hidden = true, .stop_at_failure = true});
  if (result.status == grade::Status::kPassed) return {Fate::kSurvived};
  if (result.status == grade::Status::kNotGraded) {
    return {Fate::kNotGraded, result.findings.empty() ? "" : result.findings.front().message};
  }
  if (result.ran_on.empty()) return {Fate::kNotCompiled};

  const std::string how = fmt::format("{}", fmt::join(grade::failures_of(result), ", "));
  const auto failed =
      std::ranges::find(result.cases, grade::Status::kFailed, &grade::CaseResult::status);
  if (failed == result.cases.end()) return {Fate::kKilled, how};
  return {failed->hidden ? Fate::kKilledOnlyByHidden : Fate::kKilled,
          fmt::format("case {}: {}", failed->name, how)};
}

std::set<std::string> listed_equivalents(const course::Lab& lab) {
  constexpr int kMutantsFormat = 1;
  if (lab.files.equivalent_mutants.empty()) return {};
  const auto file = course::Settings::load(lab.files.equivalent_mutants, kMutantsFormat);
  file.allow_only({"equivalent"});
  std::set<std::string> names;
  for (const course::Settings& group : file.tables("equivalent")) {
    group.allow_only({"why", "mutants"});
    if (group.text("why").empty()) group.fail("why", "say why these meet the lab's contract");
    if (!group.has("mutants")) group.fail("mutants", "`mutants` is missing; give their names");
    for (const std::string& name : group.texts("mutants")) {
      if (!names.insert(name).second) group.fail("mutants", "this is listed twice: " + name);
    }
  }
  return names;
}

}  // namespace cdplab::authoring::mutation
