/// @file
/// A Replay as bytes, on its way back from the copy of the process.
#pragma once

#include <string>
#include <string_view>

#include "execute/replay.hpp"

namespace cdplab::execute {

/// Findings lose their grids, which only the copy had.
[[nodiscard]] std::string encode(const Replay& replay);
[[nodiscard]] Replay decode_replay(std::string_view bytes);

}  // namespace cdplab::execute
