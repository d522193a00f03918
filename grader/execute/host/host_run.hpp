/// @file
/// Runs host code in a process of its own, and its kernels on the simulator with every check.
/// The simulator runs on the calling thread. Threads may call these at the same time.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "base/child.hpp"
#include "compile/host/program.hpp"
#include "execute/hooks.hpp"
#include "model/run.hpp"
#include "sim/program.hpp"
#include "sim/schedule.hpp"

namespace cdplab::execute {

/// The two arguments of sim::Program. The second refers to @p host.
[[nodiscard]] std::vector<ptx::Module> modules_of(std::span<const std::string> ptx);
[[nodiscard]] sim::UserFiles user_files_of(const compile::HostProgram& host);

/// The limits of a whole program, times a scale.
[[nodiscard]] WorkLimits whole_program_limits(std::uint64_t scale = 1);

struct ProgramSettings {
  sim::Schedule schedule;
  WorkLimits work_limits = whole_program_limits();
  std::vector<std::string> arguments;
  std::array<int, 3> streams = {0, 1, 2};  ///< Its standard input, output and error.
};

struct ProgramRun {
  enum class End {
    kByProgram,    ///< It exited or crashed by itself.
    kStopped,      ///< It was ended, since on a GPU it would hang.
    kCannotJudge,  ///< A finding says why.
    kInterrupted,  ///< See catch_interrupts(). ProgramRun::exit has that signal.
  };

  End end = End::kByProgram;
  Exit exit;
  /// Since the last `cudaDeviceReset` that a grid followed, but with the findings of all.
  Run run;
  std::string untried;  ///< As CheckedDevice::untried().

  /// What `cdplab run` exits with.
  [[nodiscard]] int exit_status() const;
};

/// The program is not confined, and shares our current folder and environment.
/// @throws CannotJudge if it cannot be started.
[[nodiscard]] ProgramRun run_whole_program(const compile::HostProgram& host,
                                           const sim::Program& program,
                                           const ProgramSettings& settings,
                                           const Hooks& hooks = {});

enum class Confinement {
  kRequired,
  kIfPossible,  ///< For the user's own code.
};

/// As the other simulate(), for a job whose entry is a host function.
/// @throws CannotJudge if the host code cannot be started, or cannot be confined and must be.
[[nodiscard]] Run simulate(const compile::HostProgram& host, const sim::Program& program,
                           const Job& job, const sim::Schedule& schedule, Confinement confinement,
                           const Hooks& hooks = {});

}  // namespace cdplab::execute
