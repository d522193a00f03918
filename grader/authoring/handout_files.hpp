/// @file
/// The allow-list of a handout: what is not named here never reaches a student.
#pragma once

#include <filesystem>
#include <span>

#include "authoring/export.hpp"

namespace cdplab::authoring {

/// Not a picture in a binary format.
[[nodiscard]] bool is_text_file(const std::filesystem::path& file);

/// A lab's lab.toml, headers, lesson, host program and meson.build, the files beside them that
/// those last three name, and the skeleton in place of whatever the lab's own file holds now.
[[nodiscard]] CourseFiles student_files(const course::Lab& lab);

/// Whether a handout can build a grader of its own.
enum class Sources { kIncluded, kLeftOut };

/// The launcher, the manual and a README. With the grader's sources, less its tests, come a
/// workflow and a dev container.
[[nodiscard]] CourseFiles common_handout_files(const std::filesystem::path& root,
                                               std::span<const course::Lab> labs,
                                               Sources sources = Sources::kIncluded);

}  // namespace cdplab::authoring
