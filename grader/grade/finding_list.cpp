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
  values.reserve(count);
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
                     lab.kernel,
                     lab.has_host_entry ? "" : describe_shape(of.job.grid, of.job.block),
                     fmt::join(arguments, ", "));
}

std::string merge_key(const Finding& finding, const std::string& check) {
  std::set<int> lines;
  for (const Label& label : finding.labels) {
    if (check.empty()) lines.insert(label.where.line);
  }
  return fmt::format("{} {} {}", kind_name(finding.kind), check, fmt::join(lines, ","));
}

void add_new(std::vector<std::string>& known, const std::vector<std::string>& more) {
  for (const std::string& clue : more) {
    if (std::ranges::count(known, clue) == 0) known.push_back(clue);
  }
}

}  // namespace

Finding concealed(const Finding& finding, const course::Case& of) {
  Finding bare{.kind = finding.kind, .severity = finding.severity, .clues = finding.clues};
  bare.message =
      fmt::format("this happens in the hidden case {}, whose data is not shown", of.name);
  for (const Label& label : finding.labels) bare.labels.push_back({label.where, ""});
  if (finding.cause) bare.cause = {finding.cause->where, ""};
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
    Finding& first = known->sighting.finding;
    if (finding.severity < first.severity) {
      entries_.erase(known);
    } else {
      if (finding.severity != first.severity) return;
      if (known->cases.back() != of.name) known->cases.push_back(of.name);
      known->sighting.schedules[of.name].insert(schedule);
      add_new(first.clues.shared, finding.clues.shared);
      return;
    }
  }
  const bool is_concealed = of.hidden && !options_.reveal_hidden;
  if (is_concealed) {
    finding = concealed(finding, of);
  } else {
    const std::string command =
        options_.replay_command.empty() ? "./cdplab check " + lab_.name : options_.replay_command;
    finding.notes.push_back(describe_case(lab_, of));
    finding.replay = fmt::format("{} --case {}", command, of.name);
    if (!schedule.empty()) finding.replay += " --schedule " + schedule;
  }
  // What follows a check's name tells its findings apart.
  std::string name = check.substr(0, check.find(' '));
  entries_.push_back({std::move(key),
                      {std::move(finding), std::move(name), {{of.name, {schedule}}}, is_concealed},
                      {of.name}});
}

std::vector<Finding> FindingList::take() {
  std::vector<explain::Sighting> sightings;
  for (Entry& entry : entries_) {
    if (entry.cases.size() > 1) {
      entry.sighting.finding.notes.push_back(
          fmt::format("also in {}", fmt::join(entry.cases.begin() + 1, entry.cases.end(), ", ")));
    }
    sightings.push_back(std::move(entry.sighting));
  }
  entries_.clear();
  return explain::fold_under_causes(std::move(sightings));
}

}  // namespace cdplab::grade
