/// @file
/// What each grid is doing, or what it waits for.
#pragma once

#include <string>
#include <vector>

#include "debug/replay.hpp"

namespace cdplab::debug {

struct GridState {
  GridIndex index = 0;
  std::string launch;  ///< `add_one<<<1, 1>>>(element=&data[3])`.
  std::string state;   ///< Starts with `running`, `waiting` or `complete`.
};

/// In the order of their launches. If there are more than @p most, those that have started and are
/// not complete are kept first, and then those that wait to start.
[[nodiscard]] std::vector<GridState> grid_states(const Replay& replay, std::size_t most);

}  // namespace cdplab::debug
