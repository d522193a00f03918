/// @file
/// Where this program and what came with it are. An installation may be moved as a whole.
#pragma once

#include <filesystem>
#include <string>

namespace cdplab {

/// With links resolved.
[[nodiscard]] std::filesystem::path program_file();

/// `share/cdplab` of this program's prefix. Empty for a program that runs where it was built.
[[nodiscard]] std::filesystem::path installed_folder();

/// The labs, solutions, manual and sources that came with it: installed, or else the source tree.
[[nodiscard]] std::filesystem::path shipped_folder();

/// The stand-in host runtime that `run` links programs with. It may not have been built.
[[nodiscard]] std::filesystem::path runtime_library();

/// What the user types to start this program, ready for a shell: `cdplab`, `./cdplab` or a path.
[[nodiscard]] std::string command_name();

/// The end of a message about a missing or broken tool.
[[nodiscard]] std::string doctor_advice();

}  // namespace cdplab
