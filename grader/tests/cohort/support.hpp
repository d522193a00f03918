/// @file
/// What the tests of class grading share.
#pragma once

#include <filesystem>

namespace cdplab::cohort {

inline std::filesystem::path built_program() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "cli/cdplab";
}

}  // namespace cdplab::cohort
