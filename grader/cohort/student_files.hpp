/// @file
/// The files that there are for each student: feedback, and the sources that were graded.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "cohort/marks.hpp"
#include "cohort/store.hpp"
#include "cohort/tables.hpp"

namespace cdplab::cohort {

/// By their paths in the folder for results. A class's pages would not all fit in memory, so each
/// text is made when it is written.
using PlannedFiles = std::map<std::filesystem::path, std::function<std::string()>>;

/// `feedback/` and `feedback.zip`, leaving out everyone whose identity is in doubt.
/// @param review Gets a row for feedback that the platform may not deliver.
[[nodiscard]] PlannedFiles feedback_files(const Cohort& cohort, const Records& records,
                                          const Store& store, Table& review);

/// `sources/LAB/STUDENT/LAB.cu`, and each skeleton as `sources/LAB.base/LAB.cu`.
[[nodiscard]] PlannedFiles source_files(const Records& records);

/// The verdict as plain text, with the file that was taken for the answer.
[[nodiscard]] std::string standing_feedback(const Standing& standing);

/// A line for each of the first few files that were not graded; empty if there are none.
[[nodiscard]] std::string unused_feedback(const lms::Match& match);

}  // namespace cdplab::cohort
