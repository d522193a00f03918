/// @file
/// Stops a run as soon as a loop is certain never to end, whatever else it goes on changing.
#pragma once

#include "sim/exec/cursor.hpp"

namespace cdplab::sim {

void look_for_repeat(const Cursor& cursor, const Op& op);

/// @param op Takes the running lanes back to the top of a loop.
inline void count_lap(const Cursor& cursor, const Op& op) {
  constexpr std::uint64_t kShortLoop = 256;
  if (++cursor.frame->laps >= kShortLoop && op.in_closed_loop) look_for_repeat(cursor, op);
}

}  // namespace cdplab::sim
