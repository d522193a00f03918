/// @file
/// Reads the lines and variables of host code from its debug information.
#pragma once

#include <string>

#include "compile/host/workshop.hpp"

namespace cdplab::compile {

/// Fills HostProgram::code and HostProgram::variables, for the program's own files. A source can
/// write what it likes there, so a process of its own reads it, and damage only loses the tables.
void read_debug_tables(const Workshop& workshop, const std::string& binary, HostProgram& program);

}  // namespace cdplab::compile
