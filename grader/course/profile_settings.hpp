/// @file
/// The `[profile]` table of lab.toml: what `cdplab profile` runs, and what it compares that with.
#pragma once

#include <string>

#include "course/generator.hpp"
#include "course/lab.hpp"

namespace cdplab::course {

/// Sets Lab::profile. The lab's cases must have been read.
/// @param pattern What the lab's cases start from.
void read_profile_settings(const Settings& settings, const Job& pattern,
                           const FileFinder& find_file, Lab& lab);

/// A public case or one of `[[profile.case]]`.
/// @param name Empty for the lab's choice or, failing that, the public case with the most data.
/// @throws InputError if there is none, with a list of those that there are.
[[nodiscard]] Case case_to_profile(const Lab& lab, const std::string& name);

/// @param assignment `NAME=VALUE`, for a scalar parameter.
/// @throws InputError if it is not that.
void set_scalar(const Lab& lab, const std::string& assignment, Case& of);

}  // namespace cdplab::course
