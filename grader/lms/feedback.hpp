/// @file
/// Packs each student's feedback under the name that the platform matches on.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "lms/archive.hpp"
#include "lms/identity.hpp"

namespace cdplab::lms {

class FeedbackZip {
 public:
  /// @param roster Null if there is none.
  FeedbackZip(const Download& download, const Roster* roster, std::span<const Student> students);

  /// @param student One with a submission, and no doubt.
  /// @param folder Their own, for the platforms that do not say what it must be called.
  /// @return Why the platform may not deliver it; empty if it will.
  std::string add(const Student& student, const std::string& folder, std::string_view text);

  [[nodiscard]] std::string finish() { return zip_.finish(); }

 private:
  std::string add_for_moodle(const Student& student, const std::string& folder,
                             std::string_view text);
  void add_once(const std::string& path, std::string_view text);

  Platform platform_;
  const Roster* worksheet_;  ///< Null unless the roster is Moodle's.
  // For Moodle: whose work each participant's and each group's number leads to.
  std::map<std::string, const Submission*> of_participant_;
  std::map<std::string, const Submission*> of_group_;
  bool knows_all_groups_ = true;
  ZipWriter zip_;
  std::set<std::string> paths_;
};

/// A file name for any text: no separators, no leading dot or dash, and short enough for any disk.
[[nodiscard]] std::string safe_file_name(std::string_view text);

}  // namespace cdplab::lms
