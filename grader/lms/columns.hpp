/// @file
/// Decides which column of a gradebook takes the marks of each lab.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lms/matcher.hpp"
#include "lms/roster.hpp"

namespace cdplab::lms {

/// What the course file says of a lab's column.
struct ColumnChoice {
  std::string title;  ///< Or its whole header, or its id. Empty to go by the titles.
  std::optional<double> points;
};

struct LabColumn {
  GradeColumn column;  ///< Its index is past the header's end if it is to be added.
  Words labs;          ///< The marks of several are added up.
};

struct ColumnPlan {
  std::vector<LabColumn> columns;
  std::map<std::string, std::string> problems;  ///< By lab: why it has none, and what to add.
};

/// Gives a lab no column where that would take a guess.
/// @param assigned The labs that need a column, out of all the @p labs.
/// @param download_title See Download::title.
/// @throws InputError if a choice names no column, or several.
[[nodiscard]] ColumnPlan plan_columns(const Roster& roster, std::span<const LabSign> labs,
                                      const Words& assigned,
                                      const std::map<std::string, ColumnChoice>& choices = {},
                                      const std::string& download_title = "");

}  // namespace cdplab::lms
