/// @file
/// The labs of a checkout, a handout or an installation, with an instructor's own on top.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/catalog.hpp"
#include "course/lab.hpp"
#include "course/settings.hpp"

namespace cdplab::course {

/// The folder that holds `labs/`: `CDPLAB_ROOT`, else the source tree or the installed copy.
[[nodiscard]] std::filesystem::path default_root();

struct CourseOptions {
  std::filesystem::path root = default_root();
  /// Laid out like the root. Each of its files adds to the root's or takes its place.
  std::filesystem::path private_folder;
  /// If empty, `course.toml` of the private folder, else of the root, else none.
  std::filesystem::path course_file;
  std::optional<std::string> seed;  ///< In place of the course file's.
  bool follows_tracks = true;       ///< If not, it has the labs that no track lists too.
};

/// Of the course file it applies `seed`, `[[track]]`, and `points` and `weights` at the top and in
/// `[labs.NAME]`.
class Course {
 public:
  /// Reads only the course file and the names of the labs.
  /// @throws InputError if there are no labs, or the course file is wrong.
  explicit Course(CourseOptions options = {});

  /// In the order of the course's tracks, or else by folder.
  [[nodiscard]] const std::vector<LabName>& names() const { return names_; }

  /// @param name `parent_child`, `03_parent_child` or `3`.
  /// @throws InputError, listing the labs, if there is no such lab.
  [[nodiscard]] const LabName& find(std::string_view name) const;

  /// Reads a lab and generates its cases.
  /// @throws InputError with the line and cause of a mistake in its files.
  [[nodiscard]] Lab load(std::string_view name) const;
  [[nodiscard]] std::vector<Lab> load_all() const;

  [[nodiscard]] const CourseOptions& options() const { return options_; }
  /// The course file, for the keys that class grading reads. Empty if there is none.
  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const std::string& seed() const { return seed_; }

 private:
  CourseOptions options_;
  Settings settings_;
  std::string seed_;
  std::vector<LabName> names_;
};

}  // namespace cdplab::course
