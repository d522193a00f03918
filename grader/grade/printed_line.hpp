/// @file
/// A run's output as lines.
#pragma once

#include <string_view>
#include <vector>

#include "model/run.hpp"

namespace cdplab::grade {

/// It points into a Run.
struct Line {
  std::string_view text;  ///< Without its line end.
  const Printed* call = nullptr;
  bool ended = true;
};

/// No line spans two calls, since another thread's output may come between them.
[[nodiscard]] std::vector<Line> lines_of(const Run& run);

}  // namespace cdplab::grade
