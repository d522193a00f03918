/// @file
/// Whether a call fits in the stack that a GPU gives a thread.
#pragma once

#include "sim/exec/cursor.hpp"

namespace cdplab::sim {

/// Warns of a call that may not fit, and stops the run at one that cannot.
/// @return Frame::recursion_bytes for the new frame.
[[nodiscard]] std::uint32_t check_stack(const Cursor& cursor, const Op& call,
                                        const Function& callee);

}  // namespace cdplab::sim
