/// @file
/// Each student's standing in each lab: the grader's result, and what the instructor made of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cohort/cohort.hpp"
#include "cohort/grading.hpp"

namespace cdplab::cohort {

class MarkLog;

/// The start of a source's hash, or `none` for no source.
[[nodiscard]] inline std::string id_of_answer(const std::string& source_hash) {
  return source_hash.empty() ? "none" : source_hash.substr(0, 12);
}

struct Standing {
  const course::Lab* lab = nullptr;
  const lms::Answer* answer = nullptr;    ///< Null if it is missing.
  const grade::Result* result = nullptr;  ///< Null if it is missing.
  std::string key;                        ///< Of the result, in the Store.
  const Override* override = nullptr;
  std::string override_for;  ///< The answer_id() of what the override was written for.
  /// Nothing for a result without a final score, and for missing work that gets no zero.
  std::optional<double> mark;

  [[nodiscard]] grade::Status status() const {
    return result == nullptr ? grade::Status::kMissing : result->status;
  }
  [[nodiscard]] std::string answer_id() const {
    return id_of_answer(result == nullptr ? "" : result->provenance.source_hash);
  }
  [[nodiscard]] bool has_stale_override() const {
    return override != nullptr && override_for != answer_id();
  }
  [[nodiscard]] bool lacks_verdict() const { return result != nullptr && !mark; }
};

struct Record {
  const lms::Student* student = nullptr;
  std::string folder;  ///< The id as a file name, different for each.
  bool in_group = false;
  std::string source_folder;        ///< The folder of the group's first member.
  std::vector<Standing> standings;  ///< As Cohort::labs.

  /// Something was handed in that might be an answer, but could not be taken for one.
  [[nodiscard]] bool may_hide_work() const;
  /// Why a missing answer to the lab is not known to be worth 0; empty if it is.
  [[nodiscard]] std::string why_no_zero(const course::Lab& lab) const;
  /// Its mark waits for the instructor's word, since Moodle has the work only as a draft.
  [[nodiscard]] bool is_draft(const Standing& standing) const;
  /// Where the graded source is kept, within the folder for results.
  [[nodiscard]] std::string source_path(const course::Lab& lab) const;
};

using Records = std::vector<Record>;

/// It points into the arguments.
[[nodiscard]] Records make_records(const Cohort& cohort, const Graded& graded, const MarkLog& log);

}  // namespace cdplab::cohort
