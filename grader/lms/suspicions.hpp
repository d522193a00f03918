/// @file
/// Who may be behind the work that has no certain owner, and so must get no automatic zero.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lms/claims.hpp"

namespace cdplab::lms {

/// Indexed by person and by word, so that a class in which nobody matches costs linear time.
class Suspicions {
 public:
  void add(const std::string& work, const Claim& claim);
  /// Some work that may be theirs; empty if there is none.
  [[nodiscard]] std::string work_of(const Student& student, const Roster* roster) const;

 private:
  std::map<std::size_t, std::string> by_person_;
  std::map<std::string, std::string> by_word_;
  std::string of_all_;
};

/// Sets Student::excuse of those whose file may lie elsewhere in the download.
/// @param roster Null if there is none.
void excuse_for_strays(std::vector<Student>& students, const Download& download,
                       const Roster* roster);

}  // namespace cdplab::lms
