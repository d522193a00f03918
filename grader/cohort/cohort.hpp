/// @file
/// A class as it stands before grading: who is in it, what each handed in, and where marks go.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cohort/policy.hpp"
#include "course/course.hpp"
#include "lms/columns.hpp"
#include "lms/identity.hpp"

namespace cdplab::cohort {

/// One of several equal parts of a class.
struct Shard {
  std::size_t index = 1;  ///< From 1.
  std::size_t count = 1;
};

/// Reads `I/N`. `0/N` is the same part as `N/N`, so that I may count from 0 or from 1.
/// @throws InputError for anything else.
[[nodiscard]] Shard parse_shard(std::string_view text);

struct Request {
  std::filesystem::path submissions;
  std::filesystem::path out;
  std::filesystem::path roster;  ///< Empty for none.
  lms::Words labs;               ///< Empty for all.
  std::optional<Shard> shard;
  /// Other folders for results, whose finished results are used too.
  std::vector<std::filesystem::path> from;
  bool afresh = false;  ///< Uses no result of an earlier, finished run.
  bool zero_missing = false;
  bool overwrite = false;  ///< Replaces marks that were entered by hand.
};

/// Its parts point into one another, so it stays where it was made.
struct Cohort {
  /// @throws InputError for a mistake in any of the inputs.
  Cohort(const course::Course& course, Request wanted);
  Cohort(const Cohort&) = delete;
  Cohort& operator=(const Cohort&) = delete;

  [[nodiscard]] const lms::Roster* roster_or_null() const { return roster ? &*roster : nullptr; }
  [[nodiscard]] bool is_assigned(const course::Lab& lab) const {
    return lms::holds(assigned, lab.name);
  }
  /// Those that a student's total is made of.
  [[nodiscard]] bool is_in_total(const course::Lab& lab) const {
    return lms::holds(assigned.empty() ? handed_in : assigned, lab.name);
  }
  /// Null if there is none. A repository's skeleton is none to a lab that is not assigned.
  [[nodiscard]] const lms::Answer* answer_of(const lms::Student& student,
                                             const course::Lab& lab) const;

  Request request;
  course::CourseOptions course_options;
  Policy policy;
  std::vector<course::Lab> labs;  ///< Those to report on.
  lms::Words handed_in;           ///< Those that the download has work for.
  lms::Words assigned;       ///< Those that the assignment is for; empty if that is not certain.
  std::string lab_question;  ///< What that doubt holds back and what settles it; empty if nothing.
  std::optional<lms::Roster> roster;
  lms::Download download;
  std::vector<lms::Student> students;  ///< Of this shard only.
  lms::ColumnPlan plan;
  /// By student id and lab.
  std::map<std::pair<std::string, std::string>, const Override*> overrides;
  std::vector<const Override*> unused_overrides;
};

[[nodiscard]] std::vector<lms::LabSign> signs_of(std::span<const course::Lab> labs);

}  // namespace cdplab::cohort
