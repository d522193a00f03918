/// @file
/// `results.json`: written after grading, and read again for an appeal.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cohort/marks.hpp"

namespace cdplab::cohort {

[[nodiscard]] std::string results_json(const Cohort& cohort, const Records& records);

struct RecordedLab {
  grade::Result result;  ///< With the source, and the grader's own score.
  std::string path;      ///< Of the file, as it was handed in.
  std::string note;
  std::optional<Override> override;
};

struct RecordedStudent {
  std::string id;
  std::string name;
  std::vector<RecordedLab> labs;  ///< Those with an answer.
};

/// @param alias An id, a name, or anything else that the roster calls the student.
/// @throws InputError unless exactly one student fits, and their sources are as they were graded.
[[nodiscard]] RecordedStudent read_student(const std::filesystem::path& out,
                                           const std::string& alias);

}  // namespace cdplab::cohort
