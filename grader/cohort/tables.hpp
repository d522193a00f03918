/// @file
/// The lists that an instructor reads: all marks, what needs a look, and what was left unmatched.
#pragma once

#include <string>
#include <vector>

#include "cohort/marks.hpp"
#include "lms/upload.hpp"

namespace cdplab::cohort {

/// All its cells are written as text, never as formulas.
struct Table {
  lms::Cells header;
  std::vector<lms::Cells> rows;

  [[nodiscard]] std::string csv() const;
};

[[nodiscard]] Table grades_table(const Cohort& cohort, const Records& records);
[[nodiscard]] Table unmatched_table(const Cohort& cohort, const Records& records);
[[nodiscard]] Table review_table(const Cohort& cohort, const Records& records,
                                 const std::vector<lms::CellNote>& notes);

}  // namespace cdplab::cohort
