/// @file
/// What the course file says about a class: columns, identities and overrides.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "course/course.hpp"
#include "lms/columns.hpp"
#include "lms/identity.hpp"

namespace cdplab::cohort {

/// An instructor's mark in place of the grader's.
struct Override {
  std::string student;
  std::string lab;
  double score = 0;  ///< Out of the lab's points.
  std::string reason;
  std::string
      answer;  ///< As id_of_answer() gives it; empty for the one that it was first applied to.
};

struct Policy {
  std::map<std::string, lms::ColumnChoice> columns;  ///< By lab.
  lms::Identities identities;
  std::vector<Override> overrides;
  bool zero_missing = false;
};

/// @param labs All of the course's.
/// @throws InputError with the line and cause of a mistake.
[[nodiscard]] Policy read_policy(const course::Course& course, std::span<const course::Lab> labs);

}  // namespace cdplab::cohort
