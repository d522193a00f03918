/// @file
/// One public case of a lab, as something to debug.
#pragma once

#include <filesystem>
#include <string>

#include "debug/target.hpp"
#include "grade/grader.hpp"

namespace cdplab::debug {

struct LabRequest {
  course::Lab lab;
  grade::Answer answer;
  std::filesystem::path path;  ///< Of the answer.
  std::string only_case;       ///< Empty for the first that fails, or else the first.
  std::string only_schedule;   ///< The same.
  compile::Options compile_options;
  unsigned threads = 1;
};

/// @throws InputError for a case that is unknown or hidden, which are not told apart.
/// @throws DoesNotCompile
[[nodiscard]] Target lab_target(const LabRequest& request);

}  // namespace cdplab::debug
