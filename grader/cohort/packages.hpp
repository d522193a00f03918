/// @file
/// What Gradescope and PrairieLearn need to run the grader: its sources, and recorded results.
#pragma once

#include <span>
#include <string>

#include "authoring/export.hpp"
#include "base/output.hpp"

namespace cdplab::cohort {

struct PackageOptions {
  bool sandboxed = true;
  std::string image;  ///< PrairieLearn's, by the name that the instructor will push it under.
};

/// The content of the zip.
/// @throws InputError if the grader's sources are neither in the course's root nor installed.
[[nodiscard]] authoring::CourseFiles gradescope_package(grade::Grader& grader,
                                                        const course::Course& course,
                                                        std::span<const course::Lab> labs,
                                                        const PackageOptions& options);

/// `image/`, for `docker build`, and a question for each lab in `questions/`.
/// @throws InputError as above.
[[nodiscard]] authoring::CourseFiles prairielearn_package(grade::Grader& grader,
                                                          const course::Course& course,
                                                          std::span<const course::Lab> labs,
                                                          const PackageOptions& options);

/// Leaves each `question.html` as it is, and changes only the image in each `info.json`.
/// @throws InputError, before anything is written, if a file of the user's would be lost.
void write_prairielearn_package(const std::filesystem::path& out, authoring::CourseFiles files,
                                const InputPaths& inputs);

[[nodiscard]] inline bool is_script(const std::string& text) { return text.starts_with("#!"); }

}  // namespace cdplab::cohort
