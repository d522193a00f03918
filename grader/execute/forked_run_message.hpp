/// @file
/// A ForkedRun as bytes, on its way back from the copy of the process.
#pragma once

#include <string>
#include <string_view>

#include "execute/forked_run.hpp"

namespace cdplab::execute {

/// Findings lose their grids, which only the copy had.
[[nodiscard]] std::string encode(const ForkedRun& run);
[[nodiscard]] ForkedRun decode_forked_run(std::string_view bytes);

}  // namespace cdplab::execute
