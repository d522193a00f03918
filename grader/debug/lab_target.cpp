#include "debug/lab_target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "debug/statics.hpp"
#include "grade/built_answer.hpp"

namespace cdplab::debug {
namespace {

/// @throws If the answer was not run.
const grade::CaseResult& case_to_show(const grade::Result& result, const SourceFile& file) {
  const grade::CaseResult* chosen = nullptr;
  for (const grade::CaseResult& each : result.cases) {
    const bool is_better = chosen == nullptr || (chosen->status == grade::Status::kPassed &&
                                                 each.status != grade::Status::kPassed);
    if (each.detail != nullptr && is_better) chosen = &each;
  }
  if (chosen != nullptr) return *chosen;
  if (result.status == grade::Status::kFailed) throw DoesNotCompile(result.findings, {file});
  throw CannotJudge(result.findings.empty() ? "no case was run" : result.findings.front().message);
}

}  // namespace

Target lab_target(const LabRequest& request) {
  const course::Lab& lab = request.lab;
  grade::Options options{.only_case = request.only_case,
                         .only_schedule = request.only_schedule,
                         .cases = grade::Cases::kPublic,
                         .threads = request.threads,
                         .keep_runs = true};
  grade::Grader grader(request.compile_options);
  grade::Result result = grader.grade(lab, request.answer, options);
  const SourceFile file{result.file, absolute(request.path).lexically_normal(), result.source};
  if (options.only_case.empty() || options.only_schedule.empty()) {
    const grade::CaseResult& chosen = case_to_show(result, file);
    options.only_case = chosen.name;
    options.only_schedule = chosen.detail->runs[chosen.detail->shown].run.schedule;
    result = grader.grade(lab, request.answer, options);
  }
  const grade::ScheduleRun& graded = case_to_show(result, file).detail->runs.front();
  const course::Case& of = *grade::chosen_cases(lab, options).front();

  compile::Compiler compiler(request.compile_options);
  const compile::Request source = grade::request_for(lab, request.answer);
  const compile::Compiled compiled = compiler.compile(source);
  const auto built = std::make_shared<grade::BuiltAnswer>(compiled, result.file);
  Target target{
      .title = fmt::format("{}, case {}, schedule {}", lab.name, of.name, graded.run.schedule),
      .files = {file},
      .run =
          [built, job = of.job, schedule = graded.run.schedule](execute::Witness& witness,
                                                                int /*output*/) {
            return built->simulate(job, schedule, {}, {.witness = &witness}).findings;
          },
      .statics = describe_statics(compiled.module, source, compiler),
      .allowed = of.allowed,
      .outcome = Outcome{result.findings}};
  for (std::size_t array = 0; array < graded.wrong_elements.size(); ++array) {
    if (!graded.wrong_elements[array].empty())
      target.wrong.push_back({of.job.arrays[array].name, graded.wrong_elements[array].front()});
  }
  return target;
}

}  // namespace cdplab::debug
