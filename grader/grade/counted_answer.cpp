#include "grade/counted_answer.hpp"

#include <fmt/core.h>

#include <utility>

#include "analysis/profile/profiler.hpp"
#include "base/errors.hpp"
#include "ptx/parser.hpp"

namespace cdplab::grade {
namespace {

/// Probes are steps too, and must not use up what the lab allows the answer.
constexpr std::uint64_t kStepsWithProbes = 3;

compile::Compiled compile_optimized(compile::Compiler& compiler, const course::Lab& lab,
                                    const Answer& answer) {
  compile::Request request = request_for(lab, answer);
  request.optimized = true;
  compile::Compiled compiled = compiler.compile(request);
  if (!has_error(compiled.findings)) return compiled;
  throw CannotJudge(fmt::format("{} does not compile with optimisation", answer.display_name));
}

}  // namespace

CountedAnswer::CountedAnswer(compile::Compiler& compiler, const course::Lab& lab,
                             const Answer& answer, const analysis::CardCosts& card)
    : compiled_(compile_optimized(compiler, lab, answer)),
      probed_({ptx::parse(compiled_.ptx)}, answer_files(answer.display_name), card),
      built_(compiled_, probed_.program) {}

CountedRun CountedAnswer::count(Job job, const std::vector<Kind>& allowed) const {
  for (Array& array : job.arrays) array.trace = Trace::kNone;
  job.work_limits.steps *= kStepsWithProbes;
  analysis::Profiler profiler(probed_);
  Run run = built_.simulate(std::move(job), sim::standard_schedules().front(), allowed,
                            {.observers = {&profiler}, .finds_races = false});
  return {profiler.finish(run.ending), std::move(run)};
}

}  // namespace cdplab::grade
