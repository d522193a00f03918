/// @file
/// What the commands that take a whole program share with `run`.
#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"
#include "compile/host/build.hpp"
#include "report/terminal.hpp"

namespace cdplab::cli {

/// `-I`, `-D`, `-l`, `-L` and `-x`.
[[nodiscard]] std::vector<Option> build_options();

[[nodiscard]] compile::ProgramRequest program_request(const Arguments& arguments,
                                                      std::vector<std::string> sources);

/// It refers to @p program.
[[nodiscard]] report::SourceLookup sources_of(const compile::HostProgram& program);

/// On the standard error, with a count.
void show_run_findings(const std::vector<Finding>& findings, const report::SourceLookup& sources);

}  // namespace cdplab::cli
