/// @file
/// What Gradescope and PrairieLearn need to run the grader: its sources, and recorded results.
#pragma once

#include <span>
#include <string>

#include "authoring/export.hpp"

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

}  // namespace cdplab::cohort
