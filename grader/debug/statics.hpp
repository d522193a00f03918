/// @file
/// The types of a function's `__shared__` and `static` variables, which NVRTC leaves out of its
/// DWARF.
#pragma once

#include <memory>

#include "compile/compiler.hpp"
#include "ptx/debug_info.hpp"

namespace cdplab::debug {

/// Asks nvcc, whose code is not run: it may differ, and so would the schedule.
/// @param module What @p request has been compiled to.
/// @return Null if the module describes all its variables itself.
[[nodiscard]] std::shared_ptr<const ptx::DebugSource> describe_statics(const ptx::Module& module,
                                                                       compile::Request request,
                                                                       compile::Compiler& compiler);

}  // namespace cdplab::debug
