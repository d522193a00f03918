#include "lms/claims.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/errors.hpp"
#include "lms/layout.hpp"

namespace cdplab::lms {
namespace {

class Detective {
 public:
  Detective(const Download& download, const Roster& roster)
      : platform_(download.platform), roster_(roster) {
    Words ids;
    for (const Submission& submission : download.submissions) {
      ids.push_back(submission.sender.id);
      const People named = roster.with_name(submission.sender.name);
      if (named.size() != 1) continue;
      const bool same_order = words(roster.people[named[0]].name) == words(submission.sender.name);
      ++(same_order ? in_order_ : out_of_order_);
    }
    for (const Person& person : roster.people) {
      for (const std::string& word : words(person.name)) known_words_.insert(word);
    }
    if (!is_course_platform(platform_)) prefix_ = shared_prefix(ids, '-', roster);
  }

  [[nodiscard]] Claim claim_of(const Sender& sender) const {
    if (!sender.doubt.empty()) return {.suspects_all = true, .doubt = sender.doubt};
    if (sender.anonymous) {
      return {.suspects_all = true, .remark = "it is anonymous, so its mark cannot be uploaded"};
    }
    switch (platform_) {
      case Platform::kCanvas: return from_canvas(sender);
      case Platform::kMoodle: return from_moodle(sender);
      case Platform::kBlackboard: return from_blackboard(sender);
      case Platform::kBrightspace: return from_brightspace(sender);
      default: return from_folder(sender.id);
    }
  }

  [[nodiscard]] Claim as_stated(const Words& aliases) const {
    Claim claim{.is_stated = true};
    for (const std::string& alias : aliases) {
      People people = roster_.with_id(alias);
      if (people.empty()) people = roster_.with_alias(alias);
      if (people.size() != 1) {
        throw InputError(fmt::format(
            "[identities] of the course file names {}, which fits {} people on the roster",
            tidy(alias), people.size()));
      }
      if (!holds(claim.owners, people[0])) claim.owners.push_back(people[0]);
    }
    claim.as_group = claim.owners.size() > 1;
    return claim;
  }

 private:
  [[nodiscard]] Claim one_of(const People& people, const std::string& what) const {
    if (people.size() == 1) return {.owners = people};
    Words ids;
    for (const std::size_t person : people) ids.push_back(roster_.people[person].id);
    return {
        .suspects = people,
        .doubt = fmt::format("{} fits several people on the roster: {}", what, join(ids, ", "))};
  }

  [[nodiscard]] Claim from_canvas(const Sender& sender) const {
    const bool own_export = roster_.platform == Platform::kCanvas;
    const People people = own_export ? roster_.with_id(sender.id) : roster_.with_alias(sender.id);
    if (people.empty())
      return {.suspects_all = !own_export,
              .doubt = fmt::format("nobody on the roster has the id {}", sender.id)};
    Claim claim = one_of(people, sender.id);
    const std::string& name = roster_.people[people[0]].name;
    if (people.size() > 1 || name.empty() || fits_canvas_name(sender.name, name)) return claim;
    if (const People group = roster_.in_group(sender.name); holds(group, people[0])) {
      return {.owners = group, .as_group = true};
    }
    const std::string mismatch =
        fmt::format("the file is named after {}, not {}", sender.name, name);
    if (!own_export) return {.suspects_all = true, .doubt = mismatch};
    claim.suspects_all = true;
    claim.remark = mismatch + ". If that is a group, only this member has the mark";
    return claim;
  }

  // The number is a participant's or a group's, and the two can be equal: the name tells which.
  [[nodiscard]] Claim from_moodle(const Sender& sender) const {
    if (roster_.platform != Platform::kMoodle) return by_name(sender.name);
    const People people = roster_.with_id(sender.id);
    const Words written = words(sender.name);
    if (!people.empty()) {
      const Person& person = roster_.people[people[0]];
      const Words name = words(person.name);
      const bool named = !name.empty() && std::ranges::all_of(name, [&](const std::string& word) {
        return holds(written, word);
      });
      const std::string anonymous = squash(sender.name) + sender.id;
      const bool hidden = squash(sender.name) == "participant" ||
                          std::ranges::any_of(person.aliases, [&](const std::string& alias) {
                            return squash(alias) == anonymous;
                          });
      const bool run_together = !name.empty() && squash(sender.name).ends_with(squash(person.name));
      if (named || run_together || hidden) return {.owners = people};
    }
    if (const People group = roster_.in_group(sender.name); !group.empty()) {
      return {.owners = group, .as_group = true};
    }
    Claim claim = near_miss(sender.name);
    claim.suspects.insert(claim.suspects.end(), people.begin(), people.end());
    claim.doubt = people.empty() ? fmt::format("the worksheet has no participant {}", sender.id)
                                 : fmt::format("participant {} of the worksheet is not {}",
                                               sender.id, sender.name);
    return claim;
  }

  [[nodiscard]] Claim from_blackboard(const Sender& sender) const {
    const bool own_export = roster_.platform == Platform::kBlackboard;
    const People people = own_export ? roster_.with_id(sender.id) : roster_.with_alias(sender.id);
    if (!people.empty()) return one_of(people, sender.id);
    // Without a person's receipt it may be a group's.
    return {.suspects = roster_.with_name(sender.name),
            .suspects_all = sender.name.empty() || !own_export,
            .doubt = fmt::format("nobody on the roster has the username {}", tidy(sender.id))};
  }

  [[nodiscard]] Claim from_brightspace(const Sender& sender) const {
    const People people = roster_.with_alias(sender.alias);
    if (people.size() == 1) return {.owners = people};
    // A namesake's id is another, where the roster has such ids.
    Claim claim = by_name(sender.name);
    if (sender.alias.empty() || !holds(roster_.header, "OrgDefinedId")) return claim;
    claim.suspects.insert(claim.suspects.end(), claim.owners.begin(), claim.owners.end());
    claim.owners.clear();
    claim.doubt = fmt::format("nobody on the roster has the id {}", sender.alias);
    return claim;
  }

  [[nodiscard]] Claim from_folder(const std::string& folder) const {
    const std::string rest = folder.starts_with(prefix_) ? folder.substr(prefix_.size()) : folder;
    for (const std::string& key : {rest, folder}) {
      if (const People people = roster_.with_alias(key); !people.empty()) {
        return one_of(people, tidy(key));
      }
    }
    return by_name(folder);
  }

  [[nodiscard]] Claim by_name(const std::string& name) const {
    People people = roster_.with_name(name);
    const auto narrow = [&](const auto& key_of) {
      People fewer = people;
      std::erase_if(fewer,
                    [&](std::size_t i) { return key_of(roster_.people[i].name) != key_of(name); });
      if (!fewer.empty()) people = fewer;
    };
    narrow([](const std::string& text) { return name_key(text, Accents::kKeep); });
    if (in_order_ > 0 && out_of_order_ == 0)
      narrow([](const std::string& text) { return words(text); });
    if (!people.empty()) return one_of(people, tidy(name));
    if (const People group = roster_.in_group(name); !group.empty()) {
      return {.owners = group, .as_group = group.size() > 1 || platform_ == Platform::kMoodle};
    }
    return near_miss(name);
  }

  [[nodiscard]] Claim near_miss(const std::string& name) const {
    Claim claim{.doubt = fmt::format("nobody on the roster is called {}", tidy(name))};
    claim.suspect_words = words(name);
    claim.suspects_all = std::ranges::none_of(
        claim.suspect_words, [&](const std::string& word) { return known_words_.contains(word); });
    return claim;
  }

  Platform platform_;
  const Roster& roster_;
  std::set<std::string> known_words_;  // Of all the names on the roster.
  std::string prefix_;
  int in_order_ = 0;  // Submissions whose name has its parts in the roster's order.
  int out_of_order_ = 0;
};

}  // namespace

const Words* stated_owners(const Sender& sender, const Identities& identities) {
  for (const std::string& key : {sender.name, sender.id}) {
    if (identities.contains(key)) return &identities.at(key);
  }
  return nullptr;
}

std::vector<Claim> claims_of(const Download& download, const Roster& roster,
                             const Identities& identities) {
  const Detective detective(download, roster);
  std::vector<Claim> claims;
  for (const Submission& submission : download.submissions) {
    Claim& claim = claims.emplace_back(detective.claim_of(submission.sender));
    const bool names_person = claim.owners.size() == 1 && !claim.as_group;
    if (const Words* stated = stated_owners(submission.sender, identities)) {
      claim = detective.as_stated(*stated);
    }
    claim.names_person = names_person;
  }
  return claims;
}

}  // namespace cdplab::lms
