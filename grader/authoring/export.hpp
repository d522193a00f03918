/// @file
/// A lab in a form that can be graded without its solution.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "course/course.hpp"
#include "grade/grader.hpp"

namespace cdplab::authoring {

/// Texts by their paths, which are relative to a course's root.
using CourseFiles = std::map<std::filesystem::path, std::string>;

/// What grading needs of a lab: lab.toml, headers, the skeleton and recorded results. With
/// Cases::kAll, the hidden cases too.
/// @throws CannotJudge if the solution does not run.
[[nodiscard]] CourseFiles export_lab(grade::Grader& grader, const course::Lab& lab,
                                     grade::Cases which);

/// A `course.toml` with these labs' points and weights. With Cases::kAll, the secret seed too.
[[nodiscard]] std::string export_course_file(const course::Course& course,
                                             std::span<const course::Lab> labs, grade::Cases which);

}  // namespace cdplab::authoring
