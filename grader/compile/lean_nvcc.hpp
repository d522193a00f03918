/// @file
/// Runs nvcc on an answer without the parts of the standard library that it has no way to use.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "compile/host/workshop.hpp"
#include "compile/unit.hpp"

namespace cdplab::compile {

/// What these leave out takes most of nvcc's time: parts of `std` and `cuda::std`, and the
/// functions of textures and surfaces. A source that needs it does not compile.
inline constexpr std::array kLeanFlags = {
    "-D_GLIBCXX_FUNCTIONAL", "-D_GLIBCXX_BITS_SPECFUN_H", "-D_CG_LIMIT_INCLUDED_DEPENDENCIES",
    "-D__TEXTURE_INDIRECT_FUNCTIONS_H__", "-D__SURFACE_INDIRECT_FUNCTIONS_H__"};

/// Whether a name in the text might clash with one of those, so that only the whole build can tell.
[[nodiscard]] bool may_clash_with_library(std::string_view text);

/// Puts the unit's files into the workshop, and runs nvcc there. If a source that uses a library is
/// refused, that comes from a run with every header.
[[nodiscard]] Finished run_nvcc_on(const Unit& unit, const Workshop& workshop,
                                   std::vector<std::string> arguments);

}  // namespace cdplab::compile
