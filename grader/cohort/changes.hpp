/// @file
/// What a regrade changed, and why.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "cohort/tables.hpp"

namespace cdplab::cohort {

/// The marks of the last finished run into a folder, with all that they depended on.
class MarkLog {
 public:
  /// @throws InputError if its file is damaged or has a newer format.
  explicit MarkLog(const std::filesystem::path& out);

  /// Which answer the standing's override is about: the one that the instructor had last seen
  /// graded when it first appeared in its present words.
  [[nodiscard]] std::string overridden_answer(const std::string& student,
                                              const Standing& standing) const;

  /// Takes in the new marks. The first run for a lab changes nothing.
  [[nodiscard]] Table update(const Cohort& cohort, const Records& records);
  void save() const;

 private:
  using Facts = std::map<std::string, std::string>;

  std::filesystem::path file_;
  std::map<std::string, std::map<std::string, Facts>> by_lab_and_student_;
};

}  // namespace cdplab::cohort
