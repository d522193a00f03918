#include "grade/built_answer.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "execute/simulate.hpp"

namespace cdplab::grade {

compile::Request request_for(const course::Lab& lab, const Answer& answer) {
  compile::Request request{.source = answer.source,
                           .display_name = answer.display_name,
                           .kernel = lab.kernel,
                           .headers = lab.headers,
                           .demands = lab.demands,
                           .has_host_entry = lab.has_host_entry};
  for (const course::Parameter& parameter : lab.parameters) {
    if (!parameter.is_constant()) request.parameter_types.push_back(parameter.spelling);
  }
  return request;
}

std::vector<const course::Case*> chosen_cases(const course::Lab& lab, const Options& options) {
  std::vector<const course::Case*> chosen;
  std::string names;
  for (const course::Case& each : lab.cases) {
    if (each.hidden && options.cases == Cases::kPublic) continue;
    if (options.only_case.empty() || options.only_case == each.name) chosen.push_back(&each);
    names += (names.empty() ? "" : ", ") + each.name;
  }
  if (!chosen.empty()) return chosen;
  throw InputError(
      fmt::format("{} has no case '{}'. Its cases are {}", lab.name, options.only_case, names));
}

sim::UserFiles answer_files(std::string display_name) {
  return [name = std::move(display_name)](const std::string& path) -> std::optional<std::string> {
    if (std::filesystem::path(path).filename() != compile::kSourceName) return {};
    return name;
  };
}

BuiltAnswer::BuiltAnswer(const compile::Compiled& compiled, const std::string& display_name)
    : BuiltAnswer(compiled,
                  sim::Program(std::span(&compiled.module, 1), answer_files(display_name))) {}

BuiltAnswer::BuiltAnswer(const compile::Compiled& compiled, sim::Program program)
    : program_(std::move(program)),
      entry_(compiled.entry),
      host_(compiled.host),
      confinement_(compiled.is_own_work ? execute::Confinement::kIfPossible
                                        : execute::Confinement::kRequired) {}

Run BuiltAnswer::simulate(Job job, const std::string& schedule, const std::vector<Kind>& allowed,
                          const execute::Hooks& hooks) const {
  job.kernel = entry_;
  const sim::Schedule order = sim::schedule_named(schedule);
  Run run = host_ ? execute::simulate(*host_, program_, job, order, confinement_, hooks)
                  : execute::simulate(program_, job, order, hooks);
  for (const Kind kind : allowed) {
    std::erase_if(run.findings, [&](const Finding& finding) { return finding.kind == kind; });
  }
  return run;
}

}  // namespace cdplab::grade
