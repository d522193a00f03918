/// @file
/// Which labs a command works on: a student's own copy, or the course's.
#pragma once

#include <filesystem>
#include <string>

#include "cli/command.hpp"
#include "course/course.hpp"

namespace cdplab::cli {

/// For an instructor: course::default_root(), whatever folder they are in, since that could be a
/// student's. With the private folder of `--course`, or else of `CDPLAB_COURSE`.
[[nodiscard]] course::CourseOptions course_options(const Arguments& arguments);
/// It warns where these are not the labs that the user is likely to mean.
[[nodiscard]] course::Course open_course(const Arguments& arguments);

/// For a student: `CDPLAB_ROOT`, else the checkout, handout or folder of `init` that they are in,
/// else what came with the program.
[[nodiscard]] std::filesystem::path own_root();
[[nodiscard]] course::CourseOptions own_course_options(const Arguments& arguments);
/// It points to `init` if the user has no copy of their own.
[[nodiscard]] course::Course open_own_course(const Arguments& arguments);

/// Whether this is the installation's copy, which nobody should change.
[[nodiscard]] bool is_installed(const std::filesystem::path& root);

/// `.cdplab/` beside `labs/`: progress and backups. An installation's is the user's own.
[[nodiscard]] std::filesystem::path state_folder(const course::Course& course);

/// The same, with the `--course` of an earlier run into @p folder if none is given now.
/// @param earlier Empty if that run had none.
/// @throws InputError if that course is no longer there.
[[nodiscard]] Arguments with_earlier_course(Arguments arguments,
                                            const std::filesystem::path& folder,
                                            const std::filesystem::path& earlier);

}  // namespace cdplab::cli
