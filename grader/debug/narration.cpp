#include "debug/narration.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/words.hpp"

namespace cdplab::debug {

std::string describe_call(const Replay& replay, const StackFrame& frame) {
  constexpr std::size_t kLongestValue = 40;
  const Names names(replay, frame);
  std::vector<LaunchArgument> arguments;
  for (const NamedValue& each : names.locals()) {
    if (!each.is_parameter) continue;
    LaunchArgument& shown = arguments.emplace_back(
        LaunchArgument{.name = each.name, .text = names.memory().text_of(each.value)});
    if (shown.text == fmt::format("&{}[0]", each.name)) shown = {.text = each.name};
    if (shown.text.size() > kLongestValue) shown.text = "...";
  }
  return frame.function + describe_arguments(arguments);
}

std::string describe_reason(Debugger& debugger) {
  const Stop& stop = debugger.stop();
  std::string text;
  switch (stop.reason) {
    case Stop::Reason::kStart: text = "This is the start of the run."; break;
    case Stop::Reason::kBreakpoint: text = fmt::format("Breakpoint {}.", stop.breakpoint); break;
    case Stop::Reason::kWatchpoint: text = fmt::format("Watchpoint {}:", stop.breakpoint); break;
    case Stop::Reason::kPaused: text = "Paused."; break;
    case Stop::Reason::kEnd:
      text = fmt::format("The run has ended, with {}.",
                         debugger.findings().empty()
                             ? "no findings"
                             : count_of(debugger.findings().size(), "finding"));
      break;
    default: break;
  }
  return text + (text.empty() || stop.note.empty() ? "" : " ") + stop.note;
}

std::string describe_finding(Finding finding, const std::vector<SourceFile>& files,
                             const report::Style& style) {
  finding.replay.clear();
  const report::SourceLookup sources = [&](const std::string& name) -> std::optional<std::string> {
    const auto file = std::ranges::find(files, name, &SourceFile::name);
    return file == files.end() ? std::nullopt : std::optional(file->text);
  };
  return report::format_finding(finding, sources, style);
}

std::string list_findings(const std::vector<Finding>& findings) {
  std::string text;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const Finding& each = findings[index];
    text += fmt::format("{:>3}  {} {}: {}\n", index + 1, severity_name(each.severity),
                        report::finding_address(each), report::printable(each.message));
  }
  return text;
}

std::vector<std::pair<std::string, std::string>> fold_lanes(
    const std::vector<std::pair<std::uint32_t, std::string>>& values) {
  std::vector<std::pair<std::string, std::string>> rows;
  for (std::size_t first = 0, end = 0; first < values.size(); first = end) {
    while (end < values.size() && values[end].second == values[first].second) ++end;
    rows.emplace_back(
        end == first + 1 ? fmt::format("thread {}", values[first].first)
                         : fmt::format("threads {}-{}", values[first].first, values[end - 1].first),
        values[first].second);
  }
  return rows;
}

}  // namespace cdplab::debug
