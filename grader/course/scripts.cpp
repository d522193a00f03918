#include "course/scripts.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/installation.hpp"

namespace cdplab::course {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxScriptBytes = std::size_t{1} << 20;

struct ScriptFolder {
  fs::path path;
  LabScript::Home home;
};

/// The rules of one shipped lab serve any other lab too.
std::vector<fs::path> shipped_rule_folders() {
  std::vector<fs::path> folders = sorted_entries(shipped_folder() / "labs");
  folders.insert(folders.begin(), shipped_folder() / kRulesFolder);
  return folders;
}

/// Of each `require "name"` or `require("name")`. One in a comment does no harm.
std::vector<std::string> required_by(std::string_view text) {
  constexpr std::string_view kWord = "require";
  std::vector<std::string> names;
  for (std::size_t at = 0; (at = text.find(kWord, at)) != std::string_view::npos;) {
    at = text.find_first_not_of(" \t\r\n(", at + kWord.size());
    if (at == std::string_view::npos) break;
    if (text[at] != '"' && text[at] != '\'') continue;
    names.emplace_back(text.substr(at + 1, text.find(text[at], at + 1) - at - 1));
  }
  return names;
}

bool is_script_name(std::string_view name) {
  return !name.empty() && name.front() != '.' &&
         std::ranges::all_of(name, [](unsigned char letter) {
           return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
         });
}

void add_script(Lab& lab, const std::vector<ScriptFolder>& folders, const std::string& name) {
  if (lab.scripts.contains(name) || !is_script_name(name)) return;
  for (const ScriptFolder& folder : folders) {
    const fs::path file = folder.path / (name + ".lua");
    if (std::error_code absent; !is_regular_file(file, absent)) continue;
    const LabScript& added =
        lab.scripts[name] = {{file.string(), read_file(file, kMaxScriptBytes)}, folder.home};
    for (const std::string& module : required_by(added.source.text))
      add_script(lab, folders, module);
    return;
  }
}

}  // namespace

void find_scripts(Lab& lab) {
  using enum LabScript::Home;
  std::vector<ScriptFolder> folders;
  folders.reserve(lab.files.folders.size());
  for (const fs::path& folder : lab.files.folders) folders.push_back({folder, kLab});
  bool holds_shipped = false;
  for (const fs::path& layer : lab.files.layers) {
    folders.push_back({layer / kRulesFolder, kCourse});
    std::error_code absent;
    holds_shipped = holds_shipped || equivalent(layer, shipped_folder(), absent);
  }
  for (const fs::path& folder : shipped_rule_folders()) {
    folders.push_back({folder, holds_shipped ? kCourse : kProgram});
  }
  for (const CheckUse& check : lab.checks) add_script(lab, folders, check.name);
}

std::set<std::string> shipped_rules() {
  std::set<std::string> names;
  for (const fs::path& folder : shipped_rule_folders()) {
    for (const fs::path& file : sorted_entries(folder)) {
      if (file.extension() == ".lua" &&
          read_file(file).find("function judge") != std::string::npos) {
        names.insert(file.stem().string());
      }
    }
  }
  return names;
}

}  // namespace cdplab::course
