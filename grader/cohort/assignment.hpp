/// @file
/// A folder for results belongs to one assignment, and remembers the course that it was graded
/// with.
#pragma once

#include <filesystem>

#include "cohort/cohort.hpp"

namespace cdplab::cohort {

/// @throws InputError if the folder has the results of what may be another assignment.
void require_same_assignment(const Cohort& cohort);
void remember_assignment(const Cohort& cohort);

void remember_course(const Cohort& cohort);
/// What `--course` was in the last run into @p out. Empty if there was none.
[[nodiscard]] std::filesystem::path remembered_course(const std::filesystem::path& out);

}  // namespace cdplab::cohort
