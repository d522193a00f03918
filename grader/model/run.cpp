#include "model/run.hpp"

#include <fmt/core.h>

namespace cdplab {

std::string describe_index(std::uint64_t index, const Dim3& shape) {
  const Dim3 at = shape.coordinates(index);
  if (shape.z > 1) return fmt::format("({}, {}, {})", at.x, at.y, at.z);
  if (shape.y > 1) return fmt::format("({}, {})", at.x, at.y);
  return std::to_string(at.x);
}

std::string describe_shape(const Dim3& grid, const Dim3& block) {
  const auto extents = [](const Dim3& shape) {
    if (shape.z != 1) return fmt::format("({}, {}, {})", shape.x, shape.y, shape.z);
    return shape.y != 1 ? fmt::format("({}, {})", shape.x, shape.y) : std::to_string(shape.x);
  };
  return fmt::format("<<<{}, {}>>>", extents(grid), extents(block));
}

std::string describe_thread(const std::vector<Grid>& grids, const ThreadRef& thread) {
  if (thread.grid == kHost) return "the host";
  const Grid& grid = grids[thread.grid];
  return fmt::format("thread {} of block {} of {}", describe_index(thread.thread, grid.block),
                     describe_index(thread.block, grid.grid), grid.kernel);
}

std::string describe_launch_path(const std::vector<Grid>& grids, GridIndex grid) {
  constexpr std::uint32_t kNearestShown = 2;
  if (grid == kHost) return "host";
  const auto call = [](const Grid& of) {
    return of.kernel + describe_arguments(of.arguments.values());
  };
  std::string path = call(grids[grid]);
  const std::uint32_t depth = grids[grid].depth;
  for (ThreadRef by = grids[grid].launcher; by.grid != kHost; by = grids[by.grid].launcher) {
    const Grid& parent = grids[by.grid];
    const std::uint32_t distance = depth - parent.depth;
    if (distance <= kNearestShown || parent.depth == 0 || depth == kNearestShown + 2) {
      path = fmt::format("{} (block {}, thread {}) > {}", call(parent),
                         describe_index(by.block, parent.grid),
                         describe_index(by.thread, parent.block), path);
    } else if (parent.depth == 1) {
      path = fmt::format("{} more grids > {}", depth - kNearestShown - 1, path);
    }
  }
  return "host > " + path;
}

}  // namespace cdplab
