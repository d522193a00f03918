#include "lms/file_clues.hpp"

#include <algorithm>

#include "lms/text.hpp"

namespace cdplab::lms {
namespace {

bool is_supplied(const std::string& folder, const std::string& name,
                 std::span<const LabSign> labs) {
  if (is_one_of(name, {"main.cu", "README.md", "lab.toml", "meson.build"})) return true;
  return std::ranges::any_of(labs, [&](const LabSign& lab) {
    return lab.name == folder.substr(3) && holds(lab.supplied, name);
  });
}

// Whether the rest of a name is what browsers, file managers and Canvas add to a name in use.
bool is_copy_suffix(const Words& suffix) {
  const bool uuid = suffix.size() == 5 && join(suffix, "").size() == 32;
  return uuid || std::ranges::all_of(suffix, [](const std::string& word) {
           return (all_digits(word) && word.size() < 4) || is_one_of(word, {"copy", "cu", "txt"});
         });
}

}  // namespace

bool is_lab_folder(std::string_view name) {
  return name.size() > 3 && all_digits(name.substr(1, 1)) && name[2] == '_';
}

std::set<std::string> repository_roots(const std::vector<HandedFile>& files) {
  std::set<std::string> roots;
  for (const HandedFile& file : files) {
    const Words parts = split(file.path, '/');
    std::string root;
    for (std::size_t i = 0; i + 2 < parts.size(); root += parts[i++] + '/') {
      if (parts[i] == "labs" && is_lab_folder(parts[i + 1])) {
        roots.insert(root);
        break;
      }
    }
  }
  return roots;
}

Standing standing_of(const std::string& path, const std::set<std::string>& roots,
                     std::span<const LabSign> labs) {
  for (std::size_t start = 0; start != std::string::npos;) {
    const std::string root = path.substr(0, start);
    const Words parts = roots.contains(root) ? split(path.substr(start), '/') : Words{};
    const bool in_lab = parts.size() > 2 && is_lab_folder(parts[1]);
    if (in_lab && parts[0] == "labs" && !is_supplied(parts[1], parts.back(), labs)) {
      return {.lab_folder = parts[1]};
    }
    if ((in_lab && is_one_of(parts[0], {"labs", "solutions"})) ||
        (parts.size() > 1 && (is_one_of(parts[0], {"grader", "docs", ".cdplab", ".cache"}) ||
                              parts[0].starts_with("build")))) {
      return {.course_folder = root + parts[0] + '/'};
    }
    const std::size_t slash = path.find('/', start);
    start = slash == std::string::npos ? slash : slash + 1;
  }
  return {};
}

FileName read_file_name(const std::string& name, const LabSign& lab) {
  const std::string lower = ascii_lower(name);
  if (lower == lab.name + ".cu") return {.naming = Naming::kExact};
  if (!lower.ends_with(".cu") && !lower.ends_with(".cu.txt")) return {};
  const Words parts = words(name);
  const std::string wanted = squash(lab.name);
  for (auto first = parts.begin(); first != parts.end(); ++first) {
    std::string run;
    auto end = first;
    while (end != parts.end() && run.size() < wanted.size()) run += *end++;
    if (run != wanted) continue;
    const Words suffix(end, parts.end());
    if (first != parts.begin() || !is_copy_suffix(suffix)) return {.naming = Naming::kMentions};
    const auto number = std::ranges::find_if(suffix, all_digits);
    const bool numbered = number != suffix.end() && number->size() < 4;
    return {.naming = Naming::kCopy, .copy = numbered ? std::stoi(*number) : 0};
  }
  return {};
}

bool names_a_lab(const std::string& path, std::span<const LabSign> labs) {
  const std::string as_source = split(path, '/').back() + ".cu";
  return std::ranges::any_of(labs, [&](const LabSign& lab) {
    return read_file_name(as_source, lab).naming != Naming::kUnrelated;
  });
}

bool is_set_aside(const std::string& path) {
  const Words parts = split(path, '/');
  return std::any_of(parts.begin(), parts.end() - 1, [](const std::string& folder) {
    return folder.starts_with('.') || std::ranges::any_of(words(folder), [](const auto& word) {
             return is_one_of(word, {"old", "backup", "backups", "bak", "build", "solutions"});
           });
  });
}

}  // namespace cdplab::lms
