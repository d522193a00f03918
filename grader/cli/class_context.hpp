/// @file
/// What the commands that handle other people's work share: their options, and the sandbox.
#pragma once

#include <filesystem>
#include <vector>

#include "cli/context.hpp"
#include "cohort/cohort.hpp"

namespace cdplab::cli {

/// The options that say what the class is and where its marks go, then @p more.
[[nodiscard]] std::vector<Option> class_options(const std::vector<Option>& more);
[[nodiscard]] cohort::Request class_request(const Arguments& arguments);

/// With the course that the folder for results was last graded with, unless another is given.
[[nodiscard]] Arguments with_course_of(const Arguments& arguments,
                                       const std::filesystem::path& out);

[[nodiscard]] Option no_sandbox_option();

/// For compiling what somebody else wrote.
/// @param secrets What it must not read, besides the course's solutions and seed.
/// @param roster Private too, but it does not bear on marks, so its exposure is only a warning.
/// @throws InputError if no sandbox works here, and `--no-sandbox` was not given.
[[nodiscard]] compile::Options sandboxed_options(const Arguments& arguments,
                                                 const course::Course& course,
                                                 std::vector<std::filesystem::path> secrets,
                                                 const std::filesystem::path& roster = {});

}  // namespace cdplab::cli
