#include "lms/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "lms/file_clues.hpp"

namespace cdplab::lms {
namespace {

// The names directly in a folder, and whether each is a folder.
using Tops = std::map<std::string, bool>;

constexpr int kMostEnclosures = 4;

Tops tops_in(const Listing& listing, const std::string& folder) {
  Tops tops;
  for (const std::string& path : listing.paths) {
    if (!path.starts_with(folder) || path.size() == folder.size()) continue;
    const std::size_t slash = path.find('/', folder.size());
    tops[path.substr(folder.size(), slash - folder.size())] |= slash != std::string::npos;
  }
  std::erase_if(tops, [](const auto& top) {
    return top.first.empty() || top.first == ".." || is_litter(top.first) ||
           (top.second && top.first.starts_with('.'));
  });
  return tops;
}

// A name counts for one platform only, and Canvas's loose pattern comes last.
Platform platform_of(const std::string& name, bool is_folder) {
  if (read_moodle_name(name)) return Platform::kMoodle;
  if (read_brightspace_name(name)) return Platform::kBrightspace;
  if (!is_folder && read_blackboard_name(name)) return Platform::kBlackboard;
  return !is_folder && !read_canvas_name(name).empty() ? Platform::kCanvas : Platform::kPlain;
}

Platform likeliest_platform(const Tops& tops) {
  std::map<Platform, int> votes{{Platform::kPlain, 0}};
  for (const auto& [name, is_folder] : tops) {
    const Platform platform = platform_of(name, is_folder);
    // A platform's name is better evidence than a plain one, and a loose file is none.
    votes[platform] += platform != Platform::kPlain ? 2 : int(is_folder || is_archive_name(name));
  }
  return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

Words folders_among(const Tops& tops) {
  Words folders;
  for (const auto& [name, is_folder] : tops) {
    if (is_folder || is_archive_name(name))
      folders.emplace_back(is_folder ? name : archive_stem(name));
  }
  return folders;
}

bool holds_repositories(const Listing& listing, const std::string& folder) {
  return std::ranges::any_of(listing.paths, [&](const std::string& path) {
    const std::size_t slash = path.find('/', folder.size());
    return path.starts_with(folder) && slash != path.npos && path.compare(slash, 6, "/.git/") == 0;
  });
}

// `labs`, `lab3`, `04_dfs`: a part of one student's work.
bool is_work_folder(const std::string& name) {
  std::string letters = squash(name);
  std::erase_if(letters, [](char c) { return c >= '0' && c <= '9'; });
  return is_one_of(letters, {"lab", "labs", "src"}) ||
         ((name.starts_with('0') || name.starts_with('f')) && is_lab_folder(name));
}

// One student may keep a second version of a file, but hardly the same file in three folders.
bool repeats_a_source(const Listing& listing, const std::string& folder) {
  std::map<std::string, std::set<std::string>> holders;  // By the file's name.
  for (const std::string& path : listing.paths) {
    if (!path.starts_with(folder) || is_litter(path)) continue;
    const Words parts = split(ascii_lower(path.substr(folder.size())), '/');
    if (parts.size() < 2 || !parts.back().ends_with(".cu") || parts.back() == "main.cu") continue;
    if (is_set_aside(parts.front() + '/')) continue;
    std::set<std::string>& folders = holders[parts.back()];
    folders.insert(parts.front());
    if (folders.size() > 2) return true;
  }
  return false;
}

// Whether the only folder is one around the class, and not a class of one.
bool encloses_class(const Listing& listing, const std::string& outer, const std::string& name,
                    const Roster* roster) {
  const std::string folder = outer + name + '/';
  const Tops inner = tops_in(listing, folder);
  const auto enrolled = [&](const std::string& id) {
    return roster != nullptr && !roster->with_alias(id).empty();
  };
  if (likeliest_platform(inner) != Platform::kPlain) return true;
  const Words folders = folders_among(inner);
  if (enrolled(name) || folders.empty()) return false;
  if (ascii_lower(name).ends_with("submissions") || std::ranges::any_of(folders, enrolled))
    return true;
  if (folders.size() == 1) {
    return std::ranges::count(folder, '/') < kMostEnclosures &&
           encloses_class(listing, folder, folders[0], roster);
  }
  if (std::ranges::any_of(folders, is_work_folder)) return false;
  const bool has_source = std::ranges::any_of(
      inner, [](const auto& top) { return ascii_lower(top.first).ends_with(".cu"); });
  if (holds_repositories(listing, folder)) return true;
  return !has_source &&
         ((listing.is_archive && outer.empty()) || repeats_a_source(listing, folder));
}

std::optional<EntryName> canvas_owner(const std::string& name, const Roster* roster) {
  const std::vector<EntryName> readings = read_canvas_name(name);
  if (readings.empty()) return std::nullopt;
  std::vector<EntryName> enrolled;
  for (EntryName reading : readings) {
    const People people = roster == nullptr ? People{} : roster->with_id(reading.sender.id);
    if (people.empty()) continue;
    if (fits_canvas_name(reading.sender.name, roster->people[people[0]].name)) {
      reading.sender.anonymous = false;
      return reading;
    }
    enrolled.push_back(reading);
  }
  EntryName owner = readings.front();
  if (owner.sender.anonymous) {
    owner.sender.id = "anon_" + owner.sender.id;
  } else if (enrolled.size() > 1 ||
             (enrolled.size() == 1 && enrolled[0].sender.id != owner.sender.id)) {
    owner.sender.doubt = fmt::format("more than one number in {} could be the user id", tidy(name));
  }
  return owner;
}

std::optional<EntryName> plain_owner(const std::string& name, bool is_folder) {
  if (is_folder) return EntryName{.sender = {.id = name}};
  if (!is_archive_name(name) || archive_stem(name).empty()) return std::nullopt;
  return EntryName{.sender = {.id = std::string(archive_stem(name))}, .file = name};
}

// The first line of a receipt is `Name: Ivo Brandt (ibrandt)`, and is not the student's text.
Sender sender_on_receipt(const std::string& receipt) {
  const std::string line = tidy(receipt.substr(0, receipt.find_first_of("\r\n")));
  const std::size_t colon = line.find(':');
  const std::size_t open = line.rfind('(');
  if (open == std::string::npos || colon > open || !line.ends_with(')')) return {};
  return {.id = line.substr(open + 1, line.size() - open - 2),
          .name = tidy(line.substr(colon + 1, open - colon - 1))};
}

std::string common_title(const Words& heads) {
  std::string common = heads.front();
  for (const std::string& head : heads) {
    common.erase(std::ranges::mismatch(common, head).in1, common.end());
  }
  return common.substr(0, common.rfind('_') + 1);
}

}  // namespace

Layout::Layout(const Listing& listing, const Roster* roster) {
  Tops tops = tops_in(listing, "");
  for (int depth = 0; depth < kMostEnclosures && likeliest_platform(tops) == Platform::kPlain;
       ++depth) {
    const Words folders = folders_among(tops);
    if (folders.size() != 1 || !encloses_class(listing, enclosure_, folders[0], roster)) break;
    enclosure_ += folders[0] + '/';
    tops = tops_in(listing, enclosure_);
  }
  platform_ = likeliest_platform(tops);
  if (platform_ == Platform::kPlain && holds_repositories(listing, enclosure_)) {
    platform_ = Platform::kGit;
  }
  name_owners(tops, roster);
  if (platform_ == Platform::kBlackboard) split_off_title(listing, roster);
}

void Layout::name_owners(const Tops& tops, const Roster* roster) {
  for (const auto& [name, is_folder] : tops) {
    std::optional<EntryName> owner;
    switch (platform_) {
      case Platform::kCanvas: owner = canvas_owner(name, roster); break;
      case Platform::kMoodle: owner = read_moodle_name(name); break;
      case Platform::kBlackboard: owner = read_blackboard_name(name); break;
      case Platform::kBrightspace: owner = read_brightspace_name(name); break;
      default: owner = plain_owner(name, is_folder);
    }
    if (!owner) continue;
    owner->arrival.entry = name;
    owners_[name] = std::move(*owner);
  }
}

void Layout::split_off_title(const Listing& listing, const Roster* roster) {
  std::map<std::string, Sender> known;  // By `TITLE_USERNAME`.
  std::set<std::string> distinct;
  for (const auto& [name, owner] : owners_) {
    const std::string& head = owner.sender.id;
    distinct.insert(head);
    const auto receipt = listing.receipts.find(name);
    const Sender sender =
        receipt == listing.receipts.end() ? Sender{} : sender_on_receipt(receipt->second);
    if (sender.id.empty() || !head.ends_with('_' + sender.id)) continue;
    known[head] = sender;
    title_ = head.substr(0, head.size() - sender.id.size());
  }
  const Words heads(distinct.begin(), distinct.end());
  if (title_.empty() && roster != nullptr) title_ = shared_prefix(heads, '_', *roster);
  if (title_.empty()) title_ = common_title(heads);
  for (auto& [name, owner] : owners_) {
    Sender& sender = owner.sender;
    if (known.contains(sender.id)) {
      sender = known.at(sender.id);
    } else if (sender.id.starts_with(title_)) {
      sender.id.erase(0, title_.size());
    }
  }
  if (!title_.empty()) title_.pop_back();
}

std::string Layout::assignment() const {
  return title_.empty() && !owners_.empty() ? owners_.begin()->second.assignment : title_;
}

std::optional<Place> Layout::place(const std::string& path) const {
  if (!path.starts_with(enclosure_)) return std::nullopt;
  const std::size_t slash = std::min(path.find('/', enclosure_.size()), path.size());
  const auto owner = owners_.find(path.substr(enclosure_.size(), slash - enclosure_.size()));
  if (owner == owners_.end()) return std::nullopt;
  std::string inner = owner->second.file + path.substr(slash);
  if (inner.starts_with('/')) inner.erase(0, 1);
  return Place{.owner = &owner->second, .path = inner};
}

std::string shared_prefix(const Words& names, char separator, const Roster& roster) {
  std::map<std::string, std::size_t> votes;
  for (const std::string& name : names) {
    if (!roster.with_alias(name).empty()) ++votes[""];
    for (std::size_t end = 0; (end = name.find(separator, end)) != std::string::npos;) {
      ++end;
      if (!roster.with_alias(name.substr(end)).empty()) ++votes[name.substr(0, end)];
    }
  }
  const auto best =
      std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  const bool shared = best != votes.end() && best->second >= std::min<std::size_t>(names.size(), 2);
  return shared ? best->first : "";
}

}  // namespace cdplab::lms
