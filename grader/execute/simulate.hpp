/// @file
/// Runs a Job on the simulator with every check.
#pragma once

#include "execute/hooks.hpp"
#include "model/job.hpp"
#include "model/run.hpp"
#include "sim/program.hpp"
#include "sim/schedule.hpp"

namespace cdplab::execute {

/// Device variables start afresh. Whatever the program does ends in a Run, whose findings lack
/// only their `replay`. Threads may call this at the same time.
/// @throws CannotJudge if the job does not fit the program: no such kernel, or other arguments.
[[nodiscard]] Run simulate(const sim::Program& program, const Job& job,
                           const sim::Schedule& schedule, const Hooks& hooks = {});

}  // namespace cdplab::execute
