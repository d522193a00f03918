/// @file
/// What a student has passed so far, and which hints they have seen.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "course/course.hpp"
#include "grade/grader.hpp"

namespace cdplab::cli {

/// The last whole check of a lab's own file.
struct LabProgress {
  bool passed = false;
  double score = 0;
  std::string source_hash;
  std::string lab_hash;
  std::set<std::string> hints_seen;  ///< By hash, so that a lab may gain hints.

  bool operator==(const LabProgress&) const = default;
};

enum class Standing { kNotStarted, kUnchecked, kFailed, kPassed };

/// Kept in `.cdplab/progress.json`. It is only a convenience, so trouble with the file is a
/// warning.
class Progress {
 public:
  /// @throws InputError if a newer cdplab wrote the file.
  explicit Progress(const course::Course& course);

  [[nodiscard]] LabProgress& of(const course::Lab& lab) { return labs_[lab.name]; }

  /// A verdict stands only while the file and the lab are as they were.
  [[nodiscard]] Standing standing(const course::Lab& lab);

  /// The first lab that has not been passed, if there is one.
  [[nodiscard]] std::optional<course::Lab> first_unfinished(const course::Course& course);

  /// Ignores a result that is not a mark.
  void record(const course::Lab& lab, const grade::Result& result);
  /// Writes the labs that changed, and keeps what another run has written of the rest meanwhile.
  void save() const;

 private:
  std::filesystem::path file_;
  std::map<std::string, LabProgress> as_read_;
  std::map<std::string, LabProgress> labs_;
};

/// @throws InputError if it cannot be read, or is too large to be an answer.
[[nodiscard]] grade::Answer read_answer(const std::filesystem::path& file);

/// The student's own file. @throws InputError, with the remedy, if it is gone.
[[nodiscard]] grade::Answer read_work(const course::Lab& lab);

/// Where to read about a lab: its lesson, or its file if it has none.
[[nodiscard]] std::string lesson_path(const course::Lab& lab);

/// How many threads a student's own check uses.
[[nodiscard]] unsigned check_threads();

}  // namespace cdplab::cli
