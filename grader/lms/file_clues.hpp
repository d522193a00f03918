/// @file
/// What a file's name and place say about whether it is a student's answer.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "lms/matcher.hpp"

namespace cdplab::lms {

/// `04_dfs`, `f1_vector_add`
[[nodiscard]] bool is_lab_folder(std::string_view name);

/// The folders that hold `labs/NN_name/`, each with its closing slash.
[[nodiscard]] std::set<std::string> repository_roots(const std::vector<HandedFile>& files);

/// A file's place in a copy of the course's repository. Both are empty outside one.
struct Standing {
  std::string lab_folder;     ///< Set for the student's files in `labs/NN_name/`.
  std::string course_folder;  ///< Set for a file that is the course's own.
};

[[nodiscard]] Standing standing_of(const std::string& path, const std::set<std::string>& roots,
                                   std::span<const LabSign> labs);

enum class Naming { kUnrelated, kMentions, kCopy, kExact };

struct FileName {
  Naming naming = Naming::kUnrelated;
  int copy = 0;  ///< 2 for `dfs (2).cu`.
};

[[nodiscard]] FileName read_file_name(const std::string& name, const LabSign& lab);

/// Whatever the type of the file: `My DFS.docx`.
[[nodiscard]] bool names_a_lab(const std::string& path, std::span<const LabSign> labs);

/// Whether it is in a folder for old or generated files.
[[nodiscard]] bool is_set_aside(const std::string& path);

}  // namespace cdplab::lms
