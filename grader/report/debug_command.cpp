/// @file
/// The command that opens the debugger at a finding.

#include <fmt/core.h>

#include <algorithm>

#include "report/terminal.hpp"

namespace cdplab::report {

std::string finding_address(const Finding& finding) {
  const int line = finding.labels.empty() ? 0 : finding.labels.front().where.line;
  return line == 0 ? std::string(kind_name(finding.kind))
                   : fmt::format("{}:{}", kind_name(finding.kind), line);
}

/// `debug` takes the options with which `check` and `run` replay one run.
std::string debug_command(const Finding& finding) {
  std::string command = finding.replay;
  const std::size_t verb = std::min(command.find(" check "), command.find(" run "));
  const std::size_t schedule = command.find(" --schedule ");
  if (verb == std::string::npos || schedule == std::string::npos) return "";
  // That finding compares runs, so it is in no one of them.
  if (finding.kind != Kind::kScheduleDependent) {
    command.insert(std::min(command.find(" -- ", schedule), command.size()),
                   " --at " + finding_address(finding));
  }
  return command.replace(verb + 1, command.find(' ', verb + 1) - verb - 1, "debug");
}

}  // namespace cdplab::report
