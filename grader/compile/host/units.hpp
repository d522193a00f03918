/// @file
/// Compiles each source to a host object and, for CUDA, to PTX.
#pragma once

#include <string>
#include <vector>

#include "compile/host/build.hpp"
#include "compile/host/link.hpp"

namespace cdplab::compile {

/// Reads the sources, for the start of HostProgram::files.
/// @throws InputError for one that cannot be read, or is not a kind of file that nvcc compiles.
[[nodiscard]] std::vector<UserFile> read_sources(const ProgramRequest& request);

/// Adds the headers, the PTX and the findings to the program.
[[nodiscard]] std::vector<Object> compile_units(const Workshop& workshop,
                                                const ProgramRequest& request,
                                                HostProgram& program);

}  // namespace cdplab::compile
