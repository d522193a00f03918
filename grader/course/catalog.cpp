#include "course/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/errors.hpp"

namespace cdplab::course {
namespace {

bool is_digit(char letter) { return std::isdigit(static_cast<unsigned char>(letter)) != 0; }

std::vector<LabName> labs_in(const std::filesystem::path& layer) {
  std::vector<LabName> labs;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(layer / "labs", absent)) {
    if (!is_regular_file(entry.path() / "lab.toml")) continue;
    const std::optional<LabName> lab = lab_of_folder(entry.path().filename());
    if (!lab) {
      throw InputError(entry.path().string() +
                       ": a lab's folder is two digits or a letter and a digit, then _ and a name "
                       "in lower case: 14_prefix_sum, w1_saxpy");
    }
    if (const auto same = std::ranges::find(labs, lab->name, &LabName::name); same != labs.end()) {
      throw InputError(fmt::format("{} and {} have the same name", same->folder, lab->folder));
    }
    labs.push_back(*lab);
  }
  return labs;
}

}  // namespace

bool is_lab_name(std::string_view name) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz_0123456789";
  return !name.empty() && std::islower(static_cast<unsigned char>(name.front())) != 0 &&
         name.find_first_not_of(kLetters) == std::string_view::npos;
}

std::optional<LabName> lab_of_folder(const std::string& folder) {
  if (folder.find('_') != 2 || !is_digit(folder[1]) || !is_lab_name(folder.substr(3))) return {};
  if (!is_digit(folder[0]) && !is_lab_name(folder)) return {};
  return LabName{folder.substr(3), folder, is_digit(folder[0]) ? std::stoi(folder) : 0};
}

std::vector<LabName> find_labs(const std::filesystem::path& root,
                               const std::filesystem::path& private_folder) {
  std::vector<LabName> labs = labs_in(root);
  for (LabName& own : private_folder.empty() ? std::vector<LabName>() : labs_in(private_folder)) {
    if (std::ranges::count(labs, own.folder, &LabName::folder) > 0) continue;
    std::erase_if(labs, [&](const LabName& ours) { return ours.name == own.name; });
    own.is_private = true;
    labs.push_back(std::move(own));
  }
  std::ranges::sort(labs, {}, &LabName::folder);
  return labs;
}

std::vector<const LabName*> labs_called(std::span<const LabName> labs, std::string_view name) {
  std::vector<const LabName*> matches;
  for (const LabName& lab : labs) {
    if (name == lab.name || name == lab.folder) return {&lab};
    if (name == lab.label() || "0" + std::string(name) == lab.label()) matches.push_back(&lab);
  }
  if (std::ranges::any_of(matches, &LabName::is_private)) {
    std::erase_if(matches, [](const LabName* lab) { return !lab->is_private; });
  }
  return matches;
}

std::vector<LabName> arrange_in_tracks(const std::vector<LabName>& labs,
                                       const Settings& course_file) {
  if (!course_file.has("track")) return labs;
  std::vector<LabName> arranged;
  for (const Settings& track : course_file.tables("track")) {
    track.allow_only({"name", "labs"});
    for (const std::string& name : track.words("labs")) {
      const std::vector<const LabName*> matches = labs_called(labs, name);
      if (matches.size() != 1) {
        track.fail("labs", fmt::format("there is {} lab \"{}\"",
                                       matches.empty() ? "no" : "more than one", name));
      }
      if (std::ranges::count(arranged, matches.front()->name, &LabName::name) > 0) {
        track.fail("labs", fmt::format("{} is listed twice", matches.front()->name));
      }
      arranged.emplace_back(*matches.front()).track = track.text("name", "");
    }
  }
  if (arranged.empty()) course_file.fail("track", "no track lists a lab: labs = [\"dfs\"]");
  return arranged;
}

}  // namespace cdplab::course
