/// @file
/// Which labs a course has, what they are called, and in which order they come.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "course/settings.hpp"

namespace cdplab::course {

/// Lower-case letters, digits and `_`, starting with a letter.
[[nodiscard]] bool is_lab_name(std::string_view name);

struct LabName {
  std::string name;         ///< `parent_child`
  std::string folder;       ///< `03_parent_child`
  int number = 0;           ///< 0 if the folder starts with a letter.
  bool is_private = false;  ///< The root has no such lab.
  std::string track;        ///< The course file's track that lists it, if there is one.

  /// `03` or `f1`
  [[nodiscard]] std::string label() const { return folder.substr(0, 2); }
};

/// Nothing unless it is a label, `_` and a name.
[[nodiscard]] std::optional<LabName> lab_of_folder(const std::string& folder);

/// By folder. A private lab takes the place of the root's lab of the same name.
[[nodiscard]] std::vector<LabName> find_labs(const std::filesystem::path& root,
                                             const std::filesystem::path& private_folder);

/// Those that a name, a folder or a label stands for. A private lab keeps its label to itself.
[[nodiscard]] std::vector<const LabName*> labs_called(std::span<const LabName> labs,
                                                      std::string_view name);

/// The labs that the course file's `[[track]]` tables list, in their order; all if it has none.
[[nodiscard]] std::vector<LabName> arrange_in_tracks(const std::vector<LabName>& labs,
                                                     const Settings& course_file);

}  // namespace cdplab::course
