/// @file
/// Draws a whole result. The verdict comes last, where the eye rests when the output stops.

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "report/terminal.hpp"

namespace cdplab::report {
namespace {

using grade::CaseResult;
using grade::Result;
using grade::Status;

Color status_color(Status status) {
  if (status == Status::kPassed) return Color::kGreen;
  return status == Status::kFailed ? Color::kRed : Color::kYellow;
}

bool is_untouched(const Result& result) {
  return result.findings.size() == 1 && result.findings.front().kind == Kind::kNotStarted;
}

SourceLookup sources_of(const Result& result) {
  return [&](const std::string& file) -> std::optional<std::string> {
    if (file != result.file || result.source.empty()) return std::nullopt;
    return result.source;
  };
}

std::string title_line(const Result& result, const Style& style) {
  std::string text =
      paint(fmt::format("{}: {}", result.lab, printable(result.title)), Color::kBold, style);
  if (!result.file.empty()) text += fmt::format("  ({})", printable(result.file));
  return text + "\n";
}

std::string findings_section(const Result& result, const Style& style, std::size_t most) {
  std::string text;
  const std::size_t shown = std::min(result.findings.size(), most);
  for (std::size_t index = 0; index < shown; ++index) {
    text += format_finding(result.findings[index], sources_of(result), style) + "\n";
  }
  if (shown < result.findings.size()) {
    text += fmt::format("{} more not shown. Mend these first.\n\n", result.findings.size() - shown);
  }
  return text;
}

std::string debug_section(const grade::DebugOutput& output, const Style& style) {
  if (output.lines.empty()) return "";
  std::string text = paint(fmt::format("Your own printf output, in case {}", output.case_name),
                           Color::kBold, style) +
                     "\n";
  for (const grade::DebugLine& line : output.lines) {
    text += paint(fmt::format("  line {:<3} |", line.line), Color::kDim, style) + " " +
            printable(line.text) + "\n";
  }
  if (output.omitted > 0)
    text +=
        fmt::format("  ... and {} more; --case {} shows all\n", output.omitted, output.case_name);
  return text + "\n";
}

std::string tree_section(const Result& result, const Style& style) {
  const CaseResult* chosen = nullptr;
  for (const CaseResult& each : result.cases) {
    if (!each.detail || each.detail->runs[each.detail->shown].run.grids.size() < 2) continue;
    if (chosen == nullptr ||
        (chosen->status == Status::kPassed && each.status == Status::kFailed)) {
      chosen = &each;
    }
  }
  if (chosen == nullptr) return "";
  std::string text = paint("Your launch tree, in case " + chosen->name, Color::kBold, style) + "\n";
  std::istringstream rows(format_launch_tree(chosen->detail->runs[chosen->detail->shown].run));
  for (std::string row; std::getline(rows, row);) text += "  " + row + "\n";
  return text + "\n";
}

std::string cases_section(const Result& result, const Style& style) {
  if (result.cases.empty()) return "";
  std::size_t widest = 0;
  for (const CaseResult& each : result.cases) widest = std::max(widest, each.name.size());
  std::string text = paint("Cases", Color::kBold, style) + "\n";
  for (const CaseResult& each : result.cases) {
    std::string about = each.hidden ? "hidden" : printable(each.about);
    if (each.status == Status::kSkipped) about = "not run, since an earlier case was stopped";
    if (each.status == Status::kFailed) {
      about = fmt::format("[{}] {}", fmt::join(each.failed_criteria, ", "), about);
    }
    const std::string status = fmt::format("  {:<7}", status_name(each.status));
    const std::string lead = fmt::format("{} {:<{}}  ", status, printable(each.name), widest);
    std::string row = style.is_narrow() ? wrap(lead, about, style.width) : lead + about;
    row.erase(row.find_last_not_of(" \n") + 1);
    text += paint(status, status_color(each.status), style) + row.substr(status.size()) + "\n";
  }
  return text + "\n";
}

std::string verdict_line(const Result& result, const Style& style) {
  if (result.status == Status::kMissing) return paint("MISSING", Color::kYellow, style) + "\n";
  if (result.status == Status::kNotGraded) {
    return paint("NOT GRADED", Color::kYellow, style) +
           "  cdplab could not judge this answer. That is not a mark of 0.\n";
  }
  const std::string note = work_note(result);
  std::string text = note.empty() ? "" : wrap("", note, style.width);
  text += paint(result.status == Status::kPassed ? "PASSED" : "FAILED", status_color(result.status),
                style);
  if (result.partial) return text + "  on the chosen case or schedule only\n";
  std::vector<std::string> parts;
  parts.reserve(result.criteria.size());
  for (const grade::CriterionResult& each : result.criteria) {
    parts.push_back(fmt::format("{} {}/{}", printable(each.name), format_score(each.score),
                                format_score(each.max_score)));
  }
  text += fmt::format("  {}/{}{}  ({})", format_score(result.score), format_score(result.max_score),
                      result.is_provisional() ? " so far" : "", fmt::join(parts, ", "));
  if (const auto gpu = result.provenance.tools.find("gpu"); gpu != result.provenance.tools.end()) {
    text += ", also run on the " + printable(gpu->second);
  }
  return text + "\n";
}

}  // namespace

std::string work_note(const Result& result) {
  if (result.is_provisional() && !result.partial) {
    return fmt::format(
        "This score is provisional. What is too much work for the simulator has earned nothing so "
        "far: {}.",
        fmt::join(result.unjudged_cases(), ", "));
  }
  const bool meets_any =
      std::ranges::any_of(result.criteria, [](const auto& each) { return each.cases_passed > 0; });
  if (result.status != Status::kFailed || result.partial || !meets_any || result.work_done == 1) {
    return "";
  }
  return fmt::format("Each criterion pays only for the work that is done, which is {}% so far.",
                     int(100 * result.work_done));
}

std::string format_glance(const Result& result, std::size_t finding, const std::string& advice,
                          const Style& style) {
  const std::string verdict = verdict_line(result, style);
  std::string text =
      title_line(result, style) + verdict.substr(0, verdict.find('\n') + 1) + advice + "\n";
  if (finding < result.findings.size()) {
    Finding shown = result.findings[finding];
    shown.replay.clear();
    text += format_finding(shown, sources_of(result), style) + "\n";
  }
  text += debug_section(result.debug_output, style);
  return is_untouched(result) ? text
                              : text + tree_section(result, style) + cases_section(result, style);
}

std::string format_result(const Result& result, const Style& style, std::size_t most_findings) {
  std::string text = title_line(result, style) + "\n" +
                     findings_section(result, style, most_findings) +
                     debug_section(result.debug_output, style);
  if (!is_untouched(result)) text += tree_section(result, style) + cases_section(result, style);
  return text + verdict_line(result, style);
}

}  // namespace cdplab::report
