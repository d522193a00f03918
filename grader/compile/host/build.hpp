/// @file
/// Builds a whole CUDA program for the simulator, or finds it in the cache.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compile/host/program.hpp"

namespace cdplab::compile {

/// Paths are as the user gave them.
struct ProgramRequest {
  std::vector<std::string> sources;
  std::vector<std::string> include_folders;
  std::vector<std::string> definitions;  ///< `NAME` or `NAME=VALUE`.
  std::vector<std::string> library_folders;
  std::vector<std::string> libraries;  ///< As after `-l`.
  bool is_all_cuda = false;            ///< Whatever a source's name ends in.
  bool optimized = false;              ///< Its device code, to judge its speed.
  std::filesystem::path cache;         ///< Empty for no cache.
};

/// A mistake in the sources is an error among the program's findings.
/// @throws InputError for a file that is missing or is no source, CannotJudge if a tool fails.
[[nodiscard]] HostProgram build_program(const ProgramRequest& request);

}  // namespace cdplab::compile
