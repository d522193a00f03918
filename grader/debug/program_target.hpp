/// @file
/// A whole program, as something to debug.
#pragma once

#include <filesystem>

#include "compile/host/program.hpp"
#include "debug/target.hpp"
#include "execute/host/host_run.hpp"

namespace cdplab::debug {

/// @param input What each run reads as its standard input. Empty for nothing.
/// @throws DoesNotCompile, or InputError if @p input cannot be read again and again.
[[nodiscard]] Target program_target(compile::HostProgram host,
                                    const execute::ProgramSettings& settings,
                                    const std::filesystem::path& input);

}  // namespace cdplab::debug
