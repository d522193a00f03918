#include "explain/causes.hpp"

#include <algorithm>
#include <initializer_list>
#include <tuple>
#include <utility>

namespace cdplab::explain {
namespace {

bool is_among(Kind kind, std::initializer_list<Kind> kinds) {
  return std::ranges::find(kinds, kind) != kinds.end();
}

/// Lower ones are likelier to be causes.
int distance_from_cause(const Sighting& sighting) {
  const Finding& finding = sighting.finding;
  if (finding.kind == Kind::kScheduleDependent) return 5;
  if (!sighting.check.empty()) {
    const bool is_outcome = is_among(finding.kind, {Kind::kWrongResult, Kind::kWrongOutput});
    return is_outcome || finding.labels.empty() ? 4 : 3;
  }
  if (finding.clues.is_exhaustion) return 4;
  if (finding.kind == Kind::kUninitializedRead) return 2;
  return finding.kind == Kind::kRace ? 1 : 0;
}

bool have_one_in_common(const std::vector<std::string>& one,
                        const std::vector<std::string>& other) {
  return std::ranges::find_first_of(one, other) != one.end();
}

bool marks(const Finding& finding, const Label& label) {
  return label.where.line != 0 && std::ranges::any_of(finding.labels, [&](const Label& own) {
           return on_same_line(own.where, label.where);
         });
}

/// Whether @p effect marks the line where @p cause happens.
bool marks_its_line(const Finding& cause, const Finding& effect) {
  return !cause.labels.empty() && marks(effect, cause.labels.front());
}

/// Any rule on launches may mark one of a race's lines. One that marks two is about their order.
bool marks_two_of_its_lines(const Finding& race, const Finding& rule) {
  std::set<int> lines;
  for (const Label& label : rule.labels) {
    if (marks(race, label)) lines.insert(label.where.line);
  }
  return lines.size() >= 2;
}

/// The findings of one mistake, the cause first.
struct Group {
  std::vector<Sighting> members;
  std::map<std::string, std::set<std::string>> schedules;  ///< Of all members.

  [[nodiscard]] const Sighting& lead() const { return members.front(); }
  [[nodiscard]] Kind kind() const { return lead().finding.kind; }
  [[nodiscard]] bool is_from_simulator() const { return lead().check.empty(); }

  void absorb(Group other) {
    for (const auto& [name, seen] : other.schedules)
      schedules[name].insert(seen.begin(), seen.end());
    std::ranges::move(other.members, std::back_inserter(members));
  }

  template <class Relation>
  [[nodiscard]] bool any_pair(const Group& other, const Relation& holds) const {
    const auto of_findings = [&](const Sighting& a, const Sighting& b) {
      return holds(a.finding, b.finding);
    };
    return std::ranges::find_first_of(members, other.members, of_findings) != members.end();
  }

  /// What also happens in a case without this mistake has a cause of its own.
  [[nodiscard]] bool covers(const Group& other) const {
    return std::ranges::all_of(other.schedules,
                               [&](const auto& seen) { return schedules.contains(seen.first); });
  }
};

bool is_same_mistake(const Group& cause, const Group& effect) {
  return cause.any_pair(effect, [](const Finding& a, const Finding& b) {
    return have_one_in_common(a.clues.shared, b.clues.shared);
  });
}

bool upsets(const Group& cause, const Group& effect) {
  return cause.covers(effect) && cause.any_pair(effect, [](const Finding& a, const Finding& b) {
    return have_one_in_common(a.clues.upsets, b.clues.follows);
  });
}

/// Beside a race that every schedule shows, what only some of them show comes of losing it.
bool comes_of_losing(const Group& race, const Group& effect) {
  if (race.kind() != Kind::kRace || !effect.is_from_simulator() || !race.covers(effect) ||
      effect.lead().finding.clues.is_exhaustion) {
    return false;
  }
  return std::ranges::all_of(effect.schedules, [&](const auto& seen) {
    return seen.second.size() < race.schedules.at(seen.first).size();
  });
}

bool makes_results_vary(const Group& cause, const Group& effect) {
  if (effect.kind() != Kind::kScheduleDependent) return false;
  if (!cause.is_from_simulator()) return cause.lead().check == effect.lead().check;
  return cause.covers(effect) && std::ranges::any_of(cause.members, [](const Sighting& member) {
           const Finding& finding = member.finding;
           return finding.clues.is_exhaustion ||
                  is_among(finding.kind,
                           {Kind::kRace, Kind::kUseAfterFree, Kind::kUninitializedRead,
                            Kind::kInvalidStream, Kind::kBarrierDivergence});
         });
}

/// A lab's rule and a fault often describe one line in two ways. A result that is
/// always wrong may be a second mistake, so it follows only from a value lost where it is written.
bool breaks_rule(const Group& cause, const Group& effect) {
  const Finding& found = effect.lead().finding;
  if (!cause.covers(effect) || (effect.is_from_simulator() && !found.clues.is_exhaustion))
    return false;
  if (is_among(found.kind, {Kind::kWrongResult, Kind::kWrongOutput})) {
    return is_among(cause.kind(), {Kind::kLocalPointer, Kind::kSharedPointer, Kind::kUseAfterFree,
                                   Kind::kUninitializedRead}) &&
           cause.any_pair(effect, marks_its_line);
  }
  if (found.clues.is_exhaustion)
    return cause.kind() == Kind::kLaunchRule && cause.any_pair(effect, marks_its_line);
  if (!is_among(found.kind, {Kind::kLaunchRule, Kind::kOutputOrder})) return false;
  if (cause.kind() == Kind::kLaunchFailed && found.labels.empty()) return true;
  if (cause.kind() == Kind::kInvalidStream) return cause.any_pair(effect, marks_two_of_its_lines);
  return cause.is_from_simulator() &&
         cause.any_pair(effect,
                        cause.kind() == Kind::kRace ? marks_two_of_its_lines : marks_its_line);
}

/// These are no mistakes of the student's, and others look for them among the findings.
bool stands_alone(const Group& group) {
  return is_among(group.kind(), {Kind::kUnsupported, Kind::kGraderFault, Kind::kGpuDisagrees});
}

using Link = bool (*)(const Group& cause, const Group& effect);

/// Each group goes under the first that @p explains it. The last go first, so that of two which
/// explain each other, the earlier leads.
void merge(std::vector<Group>& groups, Link explains) {
  for (std::size_t index = groups.size(); index-- > 0;) {
    Group& effect = groups[index];
    if (stands_alone(effect)) continue;
    const auto cause = std::ranges::find_if(groups, [&](const Group& group) {
      return &group != &effect && !stands_alone(group) &&
             group.lead().finding.severity <= effect.lead().finding.severity &&
             group.lead().is_concealed <= effect.lead().is_concealed && explains(group, effect);
    });
    if (cause == groups.end()) continue;
    cause->absorb(std::move(effect));
    groups.erase(groups.begin() + std::ptrdiff_t(index));
  }
}

Finding folded(Group group) {
  Finding cause = std::move(group.members.front().finding);
  for (std::size_t index = 1; index < group.members.size(); ++index) {
    Finding& effect = group.members[index].finding;
    const bool is_peer = have_one_in_common(cause.clues.shared, effect.clues.shared);
    if (!cause.cause && is_peer) cause.cause = effect.cause;
    cause.effects.push_back(std::move(effect));
  }
  std::ranges::stable_sort(cause.effects, {}, &Finding::severity);
  return cause;
}

}  // namespace

std::vector<Finding> fold_under_causes(std::vector<Sighting> sightings) {
  std::ranges::stable_sort(sightings, {}, [](const Sighting& each) {
    return std::tuple(each.finding.severity, each.is_concealed, distance_from_cause(each));
  });
  std::vector<Group> groups;
  for (Sighting& sighting : sightings) {
    Group& group = groups.emplace_back(Group{.schedules = sighting.schedules});
    group.members.push_back(std::move(sighting));
  }
  // The surest links come first.
  for (const Link link :
       {is_same_mistake, upsets, comes_of_losing, makes_results_vary, breaks_rule})
    merge(groups, link);

  std::vector<Finding> findings;
  findings.reserve(groups.size());
  for (Group& group : groups) findings.push_back(folded(std::move(group)));
  return findings;
}

std::vector<Finding> fold_under_causes(std::vector<Finding> findings) {
  std::vector<Sighting> sightings;
  sightings.reserve(findings.size());
  for (Finding& finding : findings) sightings.push_back({.finding = std::move(finding)});
  for (Sighting& sighting : sightings) sighting.schedules["run"] = {"its own"};
  return fold_under_causes(std::move(sightings));
}

void add_consequence(std::vector<Finding>& findings, Finding consequence) {
  if (has_error(findings)) {
    findings.front().effects.insert(findings.front().effects.begin(), std::move(consequence));
  } else {
    findings.insert(findings.begin(), std::move(consequence));
  }
}

}  // namespace cdplab::explain
