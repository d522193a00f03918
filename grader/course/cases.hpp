/// @file
/// Turns a `[[case]]` into a Job.
#pragma once

#include <span>
#include <string>

#include "course/generator.hpp"
#include "course/lab.hpp"
#include "course/settings.hpp"

namespace cdplab::course {

/// `blocks` or `threads`; 1 if the key is missing.
[[nodiscard]] Dim3 read_shape(const Settings& settings, std::string_view key);

/// Sets the limits that a `[limits]` table gives.
void apply_limits(const Settings& limits, Job& job);

/// @param pattern Holds what all of the lab's cases share.
/// @param seed With the case's name, it decides what the generators make.
[[nodiscard]] Case read_case(const Settings& settings, std::span<const Parameter> parameters,
                             const Job& pattern, const std::string& seed,
                             const FileFinder& find_file);

/// `tolerance` and `relative_tolerance`, of a case or a check.
[[nodiscard]] Tolerance read_tolerance(const Settings& settings);

/// Whether a text is safe as a file's name and as a word of a command.
[[nodiscard]] bool is_plain_name(std::string_view name);

}  // namespace cdplab::course
