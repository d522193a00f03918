#include "grade/grader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "compile/source.hpp"
#include "compile/toolkit.hpp"
#include "execute/host_on_card.hpp"
#include "explain/compiler_advice.hpp"
#include "grade/built_answer.hpp"
#include "grade/finding_list.hpp"
#include "grade/marks.hpp"
#include "grade/parallel.hpp"
#include "grade/speed_trials.hpp"
#include "grade/verdict.hpp"
#include "sim/schedule.hpp"

namespace cdplab::grade {
namespace {

std::vector<std::string> chosen_schedules(const Options& options) {
  if (options.only_schedule.empty()) return sim::standard_schedules();
  return {sim::schedule_named(options.only_schedule).name};
}

/// After a run that does not end or that the simulator cannot do, the remaining runs are skipped,
/// as they would most likely go the same way. One that is too heavy ends only its own case, since a
/// later case may yet show a mistake. It is left out if that case has failed already.
void run_trials(const course::Lab& lab, const std::vector<NamedCheck>& checks,
                const BuiltAnswer& built, const Options& options, std::span<CaseTrials> cases) {
  const std::vector<std::string> schedules = chosen_schedules(options);
  std::vector<Trial> trials(cases.size() * schedules.size());
  const std::size_t done = run_until_false(trials.size(), options.threads, [&](std::size_t index) {
    const CaseTrials& tried = cases[index / schedules.size()];
    Job job = tried.of->job;
    for (const NamedCheck& each : checks) each.check->prepare(job);
    Run run =
        built.simulate(std::move(job), schedules[index % schedules.size()], tried.of->allowed);
    const bool keep = options.keep_runs && (!tried.of->hidden || options.reveal_hidden);
    trials[index] = judge_run(lab, tried, checks, std::move(run), keep, !options.only_case.empty());
    const Trial& trial = trials[index];
    if (options.stop_at_failure && trial.failed()) return false;
    return !trial.saw(Kind::kWorkLimit) && trial.ending != Ending::kUnsupported;
  });
  for (std::size_t index = 0; index < done; ++index) {
    cases[index / schedules.size()].trials.push_back(std::move(trials[index]));
  }
  if (done == 0) return;
  const std::size_t last_case = (done - 1) / schedules.size();
  std::vector<Trial>& last = cases[last_case].trials;
  if (!last.back().is_too_heavy()) return;
  if (last.back().shows_mistake()) {
    if (options.stop_at_failure) return;
  } else if (std::ranges::any_of(last, &Trial::shows_mistake)) {
    last.pop_back();
  }
  run_trials(lab, checks, built, options, cases.subspan(last_case + 1));
}

void require_sound(const course::Lab& lab, const Findings& findings, const std::string& when) {
  const auto error = std::ranges::find(findings, Severity::kError, &Finding::severity);
  if (error == findings.end()) return;
  throw CannotJudge(fmt::format("the reference solution of {} fails {} with {} at line {}",
                                lab.name, when, kind_name(error->kind),
                                error->labels.empty() ? 0 : error->labels.front().where.line));
}

Recording record_solution(const course::Lab& lab, compile::Compiler& compiler, unsigned threads) {
  const std::string name = lab.files.solution.string();
  const compile::Compiled compiled = compiler.compile(request_for(lab, {lab.solution, name}));
  require_sound(lab, compiled.findings, "to compile,");
  const BuiltAnswer built(compiled, name);

  Recording recording{.contract_hash = lab.contract_hash};
  for (const course::Case& each : lab.cases) recording.cases[each.name] = {};
  run_until_false(lab.cases.size(), threads, [&](std::size_t index) {
    const course::Case& each = lab.cases[index];
    const Run run = built.simulate(each.job, sim::standard_schedules().front(), each.allowed);
    require_sound(lab, run.findings, "case " + each.name);
    if (run.ending != Ending::kFinished) {
      throw CannotJudge(fmt::format("the reference solution of {} cannot be simulated", lab.name));
    }
    recording.cases.at(each.name) = summarize(each, run);
    return true;
  });
  record_costs(compiler, lab, Costs::kForChecks, threads, recording);
  return recording;
}

Finding card_warning(std::string message) {
  return {.kind = Kind::kGpuDisagrees,
          .severity = Severity::kWarning,
          .message = std::move(message),
          .why =
              "the mark comes from the simulator and stays as it is. Tell your instructor: "
              "either the code relies on something that the simulator does not check, or the "
              "simulator is wrong."};
}

/// Empty if the answer's launches cannot be copied to a card.
std::vector<Run> runs_on_card(compile::Compiler& compiler, compile::Request request,
                              const std::vector<const course::Case*>& cases, gpu::Card& card) {
  request.optimized = !request.has_host_entry;
  const compile::Compiled compiled = compiler.compile(request);
  if (has_error(compiled.findings)) throw CannotJudge("the optimised build does not compile");
  std::vector<Job> jobs;
  for (const course::Case* each : cases) jobs.emplace_back(each->job).kernel = compiled.entry;
  if (!compiled.host) return card.run(compiled.ptx, jobs);

  const sim::Program program(std::span(&compiled.module, 1),
                             execute::user_files_of(*compiled.host));
  std::vector<Run> runs;
  for (const Job& job : jobs) {
    std::optional<Run> run =
        execute::run_on_card(*compiled.host, program, job, execute::Confinement::kRequired, card);
    if (!run) return {};
    runs.push_back(std::move(*run));
  }
  return runs;
}

}  // namespace

Grader::Grader(compile::Options compile_options)
    : compiler_(std::move(compile_options)),
      toolkit_(compile::find_toolkit().nvrtc.filename().string()) {}

const Recording& Grader::expected(const course::Lab& lab, unsigned threads) {
  if (const auto known = recordings_.find(lab.hash); known != recordings_.end()) {
    return known->second;
  }
  if (!lab.files.solution.empty()) {
    return recordings_[lab.hash] = record_solution(lab, compiler_, threads);
  }
  if (lab.files.recording.empty()) {
    throw CannotJudge(
        fmt::format("{0} has no reference solution (solutions/{1}/{0}.cu) and no "
                    "recorded results (labs/{1}/expected.json)",
                    lab.name, lab.folder));
  }
  return recordings_[lab.hash] = read_recording(lab, lab.files.recording);
}

Recording Grader::recording_to_hand_out(const course::Lab& lab) {
  Recording recording = expected(lab);
  if (!lab.files.solution.empty()) record_costs(compiler_, lab, Costs::kForHandout, 1, recording);
  return recording;
}

Result Grader::grade(const course::Lab& lab, const Answer& answer, const Options& options) {
  Result blank = blank_result(lab, Status::kNotGraded);
  blank.file = answer.display_name;
  blank.source = compile::source_text(answer.source);
  blank.partial = !options.only_case.empty() || !options.only_schedule.empty();
  blank.provenance.source_hash = sha256(answer.source);
  blank.provenance.tools["toolkit"] = toolkit_;

  Result result = blank;
  try {
    judge(lab, answer, options, result);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    blank.findings = {{.kind = Kind::kGraderFault,
                       .message = error.what(),
                       .why = "this is no verdict on your code, and it costs no marks."}};
    return blank;
  }
  if (result.status == Status::kPassed && options.card) {
    if (gpu::Card* card = options.card()) confirm_on_card(lab, answer, options, *card, result);
  }
  return result;
}

void Grader::judge(const course::Lab& lab, const Answer& answer, const Options& options,
                   Result& result) {
  const std::vector<NamedCheck> checks = make_checks(lab);
  result.criteria = criteria_of(lab, checks);
  const std::vector<const course::Case*> chosen = chosen_cases(lab, options);
  std::ignore = chosen_schedules(options);  // Bad usage is told before any work is done.

  const compile::Compiled compiled = compiler_.compile(request_for(lab, answer));
  result.findings = explain::advise_on_build(
      compiled.findings, [&](const std::string& /*file*/) { return result.source; });
  if (has_error(compiled.findings)) {
    result.status = Status::kFailed;
    return;
  }
  const Recording& recording = expected(lab, options.threads);
  std::vector<CaseTrials> cases;
  cases.reserve(chosen.size());
  for (const course::Case* each : chosen) cases.push_back({each, &recording.cases.at(each->name)});
  run_trials(lab, checks, BuiltAnswer(compiled, answer.display_name), options, cases);
  judge_speed(compiler_, lab, answer, checks, options.threads, cases);
  result.ran_on = {"simulator"};
  give_verdict(lab, checks, std::move(cases), options, result);
}

void Grader::confirm_on_card(const course::Lab& lab, const Answer& answer, const Options& options,
                             gpu::Card& card, Result& result) {
  if (result.status != Status::kPassed || !options.only_schedule.empty()) return;
  const std::vector<NamedCheck> checks = make_checks(lab);
  const std::vector<const course::Case*> cases = chosen_cases(lab, options);
  FindingList list(lab, options);
  try {
    const std::vector<Run> runs = runs_on_card(compiler_, request_for(lab, answer), cases, card);
    if (runs.empty()) return;

    for (std::size_t index = 0; index < runs.size(); ++index) {
      const course::Case& of = *cases.at(index);
      const Findings found =
          disagreements({lab, of, expected(lab).cases.at(of.name), runs[index]}, checks);
      if (found.empty()) continue;
      list.add(card_warning(fmt::format("on the {}, {}", card.name(), found.front().message)), of,
               "");
    }
    result.ran_on.emplace_back("gpu");
    result.provenance.tools["gpu"] = card.name();
  } catch (const CannotJudge& error) {
    result.findings.push_back(
        card_warning(fmt::format("it could not be run on the {}: {}", card.name(), error.what())));
  }
  for (Finding& finding : list.take()) result.findings.push_back(std::move(finding));
}

}  // namespace cdplab::grade
