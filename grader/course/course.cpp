#include "course/course.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "course/manifest.hpp"
#include "course/scripts.hpp"
#include "course/views.hpp"

namespace cdplab::course {
namespace {

namespace fs = std::filesystem;

constexpr int kCourseFormat = 1;

/// The private folder first.
std::vector<fs::path> layers_of(const CourseOptions& options) {
  if (options.private_folder.empty()) return {options.root};
  return {options.private_folder, options.root};
}

fs::path first_file(const std::vector<fs::path>& folders, const fs::path& name) {
  for (const fs::path& folder : folders) {
    if (is_regular_file(folder / name)) return folder / name;
  }
  return {};
}

std::vector<fs::path> stored_answers(const std::vector<fs::path>& solutions, const char* verdict) {
  std::map<fs::path, fs::path> by_name;
  for (const fs::path& folder : solutions) {
    for (const fs::path& file : sorted_entries(folder / verdict)) {
      if (file.extension() == ".cu") by_name.emplace(file.filename(), file);
    }
  }
  std::vector<fs::path> files;
  files.reserve(by_name.size());
  for (const auto& entry : by_name) files.push_back(entry.second);
  return files;
}

LabFiles find_files(const std::vector<fs::path>& layers, const LabName& lab) {
  LabFiles files{.layers = layers};
  std::vector<fs::path> solutions;
  for (const fs::path& layer : layers) {
    const fs::path folder = layer / "labs" / lab.folder;
    if (is_directory(folder)) files.folders.push_back(folder);
    solutions.push_back(layer / "solutions" / lab.folder);
  }
  files.manifest = first_file(files.folders, "lab.toml");
  files.lesson = first_file(files.folders, "README.md");
  files.work = first_file(files.folders, lab.name + ".cu");
  if (files.work.empty()) files.work = files.manifest.parent_path() / (lab.name + ".cu");
  files.skeleton = first_file(files.folders, lab.name + ".skeleton");
  files.recording = first_file(files.folders, "expected.json");
  files.solution = first_file(solutions, lab.name + ".cu");
  files.hidden_cases = first_file(solutions, "cases.toml");
  files.right_answers = stored_answers(solutions, "right");
  files.slow_answers = stored_answers(solutions, "slow");
  files.wrong_answers = stored_answers(solutions, "wrong");
  files.equivalent_mutants = first_file(solutions, "mutants.toml");
  return files;
}

std::string text_or_nothing(const fs::path& file) { return file.empty() ? "" : read_file(file); }

/// A checkout on Windows, or an editor's byte order mark, must not make it another lab.
std::string hash_of_texts(std::vector<std::string> texts) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  for (std::string& text : texts) {
    if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
    std::erase(text, '\r');
  }
  return sha256_of_parts(texts);
}

void set_hashes(Lab& lab, const std::string& seed) {
  std::vector<std::string> contract = {read_file(lab.files.manifest)};
  for (const compile::Header& header : lab.headers) contract.push_back(header.text);
  lab.contract_hash = hash_of_texts(contract);
  lab.seed_hash = seed.empty() ? "" : sha256("cdplab seed " + seed).substr(0, 16);

  std::string marks = fmt::format("{}", lab.points);
  for (const Weight& weight : lab.weights) marks += fmt::format(" {}", weight.share);
  const std::string reference =
      lab.files.solution.empty() ? text_or_nothing(lab.files.recording) : lab.solution;
  for (const InputFile& file : lab.input_files) marks += " " + sha256(file.content);
  for (const auto& [name, script] : lab.scripts) {
    if (script.home == LabScript::Home::kProgram) continue;
    marks += " " + hash_of_texts({name, script.source.text});
  }
  lab.hash = hash_of_texts({lab.contract_hash, text_or_nothing(lab.files.hidden_cases), seed, marks,
                            reference, lab.skeleton});
}

}  // namespace

Course::Course(CourseOptions options) : options_(std::move(options)) {
  if (!options_.private_folder.empty() && !is_directory(options_.private_folder)) {
    throw InputError(fmt::format("there is no course folder {}", options_.private_folder.string()));
  }
  const std::vector<fs::path> layers = layers_of(options_);
  names_ = find_labs(options_.root, options_.private_folder);
  if (names_.empty()) {
    throw InputError(
        fmt::format("there are no labs in {}; set CDPLAB_ROOT to the folder that "
                    "holds labs/",
                    options_.root.string()));
  }

  if (options_.course_file.empty()) options_.course_file = first_file(layers, "course.toml");
  if (!options_.course_file.empty()) {
    settings_ = Settings::load(options_.course_file, kCourseFormat);
  }
  settings_.allow_only(
      {"seed", "points", "weights", "labs", "track", "zero_missing", "identities", "override"});
  const Settings labs = settings_.table("labs");
  std::vector<std::string_view> known;
  known.reserve(names_.size());
  for (const LabName& lab : names_) known.emplace_back(lab.name);
  labs.allow_only(known);
  for (const std::string& lab : labs.keys()) {
    labs.table(lab).allow_only({"points", "weights", "column", "column_points"});
  }
  if (options_.follows_tracks) names_ = arrange_in_tracks(names_, settings_);

  const bool is_number = settings_.form("seed") == Settings::Form::kNumber;
  seed_ = options_.seed.value_or(is_number ? std::to_string(settings_.integer("seed"))
                                           : settings_.text("seed", ""));
}

const LabName& Course::find(std::string_view name) const {
  // A shell completes a lab to `labs/03_parent_child/`.
  while (name.ends_with('/')) name.remove_suffix(1);
  if (name.ends_with(".cu")) name.remove_suffix(3);
  const std::vector<const LabName*> matches =
      labs_called(names_, fs::path(name).filename().string());
  if (matches.size() == 1) return *matches.front();
  std::string listed;
  for (const LabName& lab : names_) listed += "\n  " + lab.folder;
  throw InputError(fmt::format("there is {} lab '{}'. The labs are:{}",
                               matches.empty() ? "no" : "more than one", name, listed));
}

Lab Course::load(std::string_view name) const {
  const LabName& found = find(name);
  Lab lab{.name = found.name, .folder = found.folder, .number = found.number};
  lab.files = find_files(layers_of(options_), found);
  lab.skeleton = text_or_nothing(lab.files.skeleton);
  lab.solution = text_or_nothing(lab.files.solution);
  read_manifest(lab, seed_);
  find_scripts(lab);
  prepare_view(lab);
  if (settings_.has("track")) lab.track = found.track;
  apply_marks(settings_, lab);
  apply_marks(settings_.table("labs").table(lab.name), lab);
  set_hashes(lab, seed_);
  return lab;
}

std::vector<Lab> Course::load_all() const {
  std::vector<Lab> labs;
  labs.reserve(names_.size());
  for (const LabName& lab : names_) labs.push_back(load(lab.folder));
  return labs;
}

}  // namespace cdplab::course
