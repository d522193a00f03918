/// @file
/// What the commands that take a whole program share with `run`.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "compile/host/build.hpp"
#include "execute/host/host_run.hpp"
#include "report/terminal.hpp"

namespace cdplab::cli {

/// `-I`, `-D`, `-l`, `-L` and `-x`.
[[nodiscard]] std::vector<Option> build_options();

/// From `--schedule`, `--work-scale` and what follows `--`.
[[nodiscard]] execute::ProgramSettings program_settings(const Arguments& arguments);

[[nodiscard]] compile::ProgramRequest program_request(const Arguments& arguments,
                                                      std::vector<std::string> sources);

/// It refers to @p program.
[[nodiscard]] report::SourceLookup sources_of(const compile::HostProgram& program);

/// On the standard error, with a count.
void show_run_findings(const std::vector<Finding>& findings, const report::SourceLookup& sources);

/// On the standard error, if the program did not simply exit.
void tell_ending(const execute::ProgramRun& ran);

/// Runs a command that starts a program, so that an interrupt or a closed pipe ends both cleanly.
[[nodiscard]] int with_interrupts_caught(const Arguments& arguments,
                                         int (*command)(const Arguments&));

}  // namespace cdplab::cli
