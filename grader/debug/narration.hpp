/// @file
/// The words for the debugger's state, which both fronts use.
#pragma once

#include <string>
#include <vector>

#include "debug/debugger.hpp"
#include "report/terminal.hpp"

namespace cdplab::debug {

/// `add_one(element=&data[3])`.
[[nodiscard]] std::string describe_call(const Replay& replay, const StackFrame& frame);

/// Why the run has stopped, in a line. Empty after an ordinary step.
[[nodiscard]] std::string describe_reason(Debugger& debugger);

/// As `check` shows it, without the commands that lead here.
[[nodiscard]] std::string describe_finding(Finding finding, const std::vector<SourceFile>& files,
                                           const report::Style& style);

/// A line for each, with its number.
[[nodiscard]] std::string list_findings(const std::vector<Finding>& findings);

/// A line for each run of threads that agree: `threads 0-4: 7`.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> fold_lanes(
    const std::vector<std::pair<std::uint32_t, std::string>>& values);

}  // namespace cdplab::debug
