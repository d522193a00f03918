/// @file
/// Made-up results to draw.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grade/result.hpp"

namespace cdplab::samples {

/// Would run a script, or end the element around it, if it were ever taken for markup.
inline const std::string kMarkup = "</script></pre><img src=x onerror=alert(1)><!--{{data}}&amp;";

enum class TreeShape { kWide, kDeep };

/// Grid 0 and its descendants, each in a stream of its own. Grid N prints `from N`.
[[nodiscard]] Run tree_run(std::uint32_t grids, TreeShape shape);

struct IntArray {
  std::string name;
  std::vector<int> expected;
  std::vector<int> actual;
};

/// One case under two schedules, with three grids. Under the second schedule the arrays are as
/// `actual`, and grid 2 has written their wrong elements. The scalar `n` is 4.
[[nodiscard]] grade::Result failed_result(const std::vector<IntArray>& arrays);

/// Grid 0 races with grid 2, and `data[1]` and `data[100]` are wrong.
[[nodiscard]] grade::Result racy_result();

}  // namespace cdplab::samples
