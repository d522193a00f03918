#include "grade/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/errors.hpp"
#include "compile/source.hpp"
#include "course/profile_settings.hpp"
#include "explain/compiler_advice.hpp"
#include "explain/explain_speed.hpp"
#include "grade/built_answer.hpp"
#include "grade/parallel.hpp"

namespace cdplab::grade {
namespace {

constexpr const char* kReferenceVersion = "reference";
constexpr std::size_t kTimedRuns = 7;

struct Contender {
  std::string name;
  std::unique_ptr<CountedAnswer> built;
  Job job;
  CountedRun counted;
};

/// The median of several runs.
double time_on_card(gpu::Card& card, const Contender& contender) {
  Job job = contender.job;
  job.kernel = contender.built->compiled().entry;
  std::vector<double> times;
  for (const Run& run : card.run(contender.built->compiled().ptx, std::vector(kTimedRuns, job))) {
    if (run.ending != Ending::kFinished) throw CannotJudge("it did not run to its end");
    times.push_back(run.card_microseconds);
  }
  std::ranges::sort(times);
  return times.at(times.size() / 2);
}

std::optional<Cost> recorded_cost(const course::Lab& lab, const std::string& case_name) {
  if (lab.files.recording.empty()) return std::nullopt;
  const Recording recording = read_recording(lab, lab.files.recording);
  if (recording.cases.contains(case_name)) return recording.cases.at(case_name).cost;
  return case_name == lab.profile.usual_case ? recording.usual_profile : std::nullopt;
}

void add_version(const Contender& contender, gpu::Card* card, Comparison& comparison) {
  if (!contender.counted.profile.has_estimate()) {
    comparison.notes.push_back(
        fmt::format("The {} version does not run to its end on this input.", contender.name));
    return;
  }
  comparison.versions.push_back({contender.name, contender.counted.profile.cost()});
  if (card == nullptr) return;
  try {
    comparison.versions.back().measured = time_on_card(*card, contender);
  } catch (const CannotJudge& error) {
    comparison.notes.push_back(
        fmt::format("On the card, no time was taken for {}: {}.", contender.name, error.what()));
  }
}

}  // namespace

Comparison compare_versions(compile::Compiler& compiler, const course::Lab& lab,
                            const Answer& answer, const ComparisonOptions& options) {
  course::Case of = course::case_to_profile(lab, options.case_name);
  for (const std::string& each : options.assignments) course::set_scalar(lab, each, of);
  Comparison comparison{.case_name = of.name};
  // Only the build without optimisation explains what is wrong with a source.
  Findings refusal = explain::advise_on_build(
      compiler.compile(request_for(lab, answer)).findings,
      [&](const std::string& /*file*/) { return compile::source_text(answer.source); });
  if (has_error(refusal)) {
    comparison.answer.profile = {.ending = Ending::kStopped, .findings = std::move(refusal)};
    return comparison;
  }

  const analysis::CardCosts& costs =
      options.costs != nullptr ? *options.costs : analysis::h100_costs();
  std::vector<Contender> contenders;
  const auto enter = [&](const char* name, const Answer& source) -> Job& {
    contenders.push_back(
        {name, std::make_unique<CountedAnswer>(compiler, lab, source, costs), of.job});
    return contenders.back().job;
  };
  enter("your answer", answer);
  if (!lab.files.solution.empty())
    enter(kReferenceVersion, {lab.solution, lab.files.solution.string()});
  if (!lab.profile.flat_file.empty()) {
    Job& job = enter("flat", {lab.profile.flat_source, lab.profile.flat_file});
    job.grid = lab.profile.flat_grid.value_or(job.grid);
    job.block = lab.profile.flat_block.value_or(job.block);
  }
  run_until_false(contenders.size(), options.threads, [&](std::size_t index) {
    Contender& each = contenders[index];
    each.counted = each.built->count(each.job, of.allowed);
    return index > 0 || each.counted.profile.has_estimate();
  });

  if (contenders.front().counted.profile.has_estimate()) {
    const bool can_be_timed = !lab.has_host_entry && !of.job.as_device_graph;
    for (const Contender& each : contenders) {
      add_version(each, can_be_timed ? options.card : nullptr, comparison);
    }
    const bool is_as_recorded = options.assignments.empty() && options.costs == nullptr;
    if (lab.files.solution.empty() && is_as_recorded) {
      if (const std::optional<Cost> cost = recorded_cost(lab, of.name)) {
        comparison.versions.insert(comparison.versions.begin() + 1, {kReferenceVersion, *cost});
      }
    }
  }
  comparison.answer = std::move(contenders.front().counted);
  explain::add_findings(comparison.answer.profile, comparison.answer.run);
  return comparison;
}

}  // namespace cdplab::grade
