/// @file
/// Decides which of a student's files is the answer to each lab.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lms/intake.hpp"

namespace cdplab::lms {

/// What is needed to recognise a lab's file and its gradebook column.
struct LabSign {
  std::string name;   ///< `parent_child`
  std::string label;  ///< `03`
  std::string title;
  std::string kernel;
  std::string skeleton;
  std::vector<std::string> supplied;  ///< Names of the other files in the lab's folder.
};

struct Answer {
  std::string lab;
  std::string path;
  std::string text;
  Arrival arrival;
  bool untouched = false;      ///< It is the skeleton, apart from comments.
  bool in_repository = false;  ///< It came in `labs/` of a copy of the course's repository.
  std::string note;            ///< How it was chosen, unless that is obvious.
  bool doubtful = false;       ///< Somebody should confirm the choice.
};

/// A file, or a whole folder, that is not graded.
struct Unused {
  std::string path;
  std::string reason;
  bool unreadable = false;
};

struct Match {
  std::vector<Answer> answers;  ///< At most one for each lab, in the labs' order.
  std::vector<Unused> unused;

  [[nodiscard]] const Answer* answer_to(std::string_view lab) const;
};

/// Does not depend on the order of @p files. The manual states the rule for competing files.
[[nodiscard]] Match match_files(std::vector<HandedFile> files, std::span<const LabSign> labs);

/// The same for all that is in a folder or an archive.
[[nodiscard]] Match match_folder(const std::filesystem::path& path, std::span<const LabSign> labs);

}  // namespace cdplab::lms
