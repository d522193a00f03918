/// @file
/// Builds an answer whose entry is a host function, as a library that calls it.
#pragma once

#include "compile/host/workshop.hpp"
#include "compile/unit.hpp"

namespace cdplab::compile {

/// @param[out] build Gets its PTX and Build::host if all goes well.
/// @return The run of the compiler, or of the tool that failed.
[[nodiscard]] Finished build_host_entry(const Workshop& workshop, const Unit& unit, Build& build);

}  // namespace cdplab::compile
