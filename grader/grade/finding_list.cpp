#include "grade/finding_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "grade/check.hpp"

namespace cdplab::grade {
namespace {

/// Nothing for an array that is too long to read, or that says nothing.
std::string describe_array(const course::Parameter& parameter, const Array& array) {
  constexpr std::size_t kMostShown = 16;
  const std::size_t count = array.bytes.size() / array.element_bytes;
  if (count > kMostShown || !array.initialized) return "";
  std::vector<std::string> values;
  for (std::size_t index = 0; index < count; ++index) {
    values.push_back(parameter.type.text_of(parameter.type.bits_at(array.bytes, index)));
  }
  if (count > 2 && std::ranges::count(values, values[0]) == std::ssize(values)) return "";
  return fmt::format("[{}]", fmt::join(values, ", "));
}

std::string describe_case(const course::Lab& lab, const course::Case& of) {
  std::vector<std::string> arguments;
  for (const course::Parameter& parameter : lab.parameters) {
    const std::string value = parameter.is_array
                                  ? describe_array(parameter, of.job.arrays[parameter.array])
                                  : fmt::format("{}", lab.scalar(of, parameter.name));
    arguments.push_back(value.empty() ? parameter.name : parameter.name + "=" + value);
  }
  return fmt::format("case {}{}: {}{}({})", of.name, of.about.empty() ? "" : " (" + of.about + ")",
                     lab.kernel, describe_shape(of.job.grid, of.job.block),
                     fmt::join(arguments, ", "));
}

std::string merge_key(const Finding& finding, const std::string& check) {
  std::set<int> lines;
  for (const Label& label : finding.labels) {
    if (check.empty()) lines.insert(label.where.line);
  }
  return fmt::format("{} {} {}", kind_name(finding.kind), check, fmt::join(lines, ","));
}

}  // namespace

Finding concealed(const Finding& finding, const course::Case& of) {
  Finding bare{.kind = finding.kind, .severity = finding.severity};
  bare.message =
      fmt::format("this happens in the hidden case {}, whose data is not shown", of.name);
  for (const Label& label : finding.labels) bare.labels.push_back({label.where, ""});
  bare.why =
      "hidden cases follow the same rules as the public ones, with other data. Look for something "
      "that your code assumes and the lesson does not promise.";
  return bare;
}

void FindingList::add(Finding finding, const course::Case& of, const std::string& schedule,
                      const std::string& check) {
  std::string key = merge_key(finding, check);
  if (const auto known = std::ranges::find(entries_, key, &Entry::key); known != entries_.end()) {
    // Beside an error at the same lines, a warning of the same kind adds nothing.
    if (finding.severity < known->finding.severity) {
      entries_.erase(known);
    } else {
      const bool is_alike = finding.severity == known->finding.severity;
      if (is_alike && known->cases.back() != of.name) known->cases.push_back(of.name);
      return;
    }
  }
  if (of.hidden && !options_.reveal_hidden) {
    finding = concealed(finding, of);
  } else {
    const std::string command =
        options_.replay_command.empty() ? "./cdplab check " + lab_.name : options_.replay_command;
    finding.notes.push_back(describe_case(lab_, of));
    finding.replay = fmt::format("{} --case {}", command, of.name);
    if (!schedule.empty()) finding.replay += " --schedule " + schedule;
  }
  entries_.push_back({std::move(key), std::move(finding), {of.name}});
}

std::vector<Finding> FindingList::take() {
  std::vector<Finding> findings;
  for (Entry& entry : entries_) {
    if (entry.cases.size() > 1) {
      entry.finding.notes.push_back(
          fmt::format("also in {}", fmt::join(entry.cases.begin() + 1, entry.cases.end(), ", ")));
    }
    findings.push_back(std::move(entry.finding));
  }
  entries_.clear();
  std::ranges::stable_sort(findings, {}, &Finding::severity);
  return findings;
}

}  // namespace cdplab::grade
