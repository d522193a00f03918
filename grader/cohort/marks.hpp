/// @file
/// Each student's standing in each lab: the grader's result, and what the instructor made of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cohort/cohort.hpp"
#include "cohort/grading.hpp"

namespace cdplab::cohort {

struct Standing {
  const course::Lab* lab = nullptr;
  const lms::Answer* answer = nullptr;    ///< Null if it is missing.
  const grade::Result* result = nullptr;  ///< Null if it is missing.
  std::string key;                        ///< Of the result, in the Store.
  const Override* override = nullptr;
  /// Nothing for a result without a verdict, and for missing work that gets no zero.
  std::optional<double> mark;

  [[nodiscard]] grade::Status status() const {
    return result == nullptr ? grade::Status::kMissing : result->status;
  }
  [[nodiscard]] bool lacks_verdict() const {
    return status() == grade::Status::kNotGraded && !mark;
  }
};

struct Record {
  const lms::Student* student = nullptr;
  std::string folder;  ///< The id as a file name, different for each.
  bool in_group = false;
  std::string source_folder;        ///< The folder of the group's first member.
  std::vector<Standing> standings;  ///< As Cohort::labs.

  /// Something was handed in that might be an answer, but could not be taken for one.
  [[nodiscard]] bool may_hide_work() const;
  /// The same, or a file that is no answer has the lab's name, as `dfs.docx` has.
  [[nodiscard]] bool may_hide_answer_to(const course::Lab& lab) const;
  /// Where the graded source is kept, within the folder for results.
  [[nodiscard]] std::string source_path(const course::Lab& lab) const;
};

using Records = std::vector<Record>;

/// It points into the arguments.
[[nodiscard]] Records make_records(const Cohort& cohort, const Graded& graded);

}  // namespace cdplab::cohort
