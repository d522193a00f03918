#include "sim/runtime/launch_shape.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <limits>

#include "model/h100.hpp"

namespace cdplab::sim {

std::optional<std::string> objection_to(const KernelLaunch& launch, const KernelInfo& kernel,
                                        std::size_t shared_limit) {
  constexpr std::uint32_t kMostThreads = h100::kMaxThreadsPerBlock;
  constexpr std::uint32_t kDeepestBlock = 64;
  constexpr std::uint32_t kTallestGrid = 65'535;
  const Dim3& grid = launch.grid;
  const Dim3& block = launch.block;
  if (grid.x == 0 || grid.y == 0 || grid.z == 0) return "no blocks";
  if (block.x == 0 || block.y == 0 || block.z == 0) return "no threads in a block";
  if (block.z > kDeepestBlock) {
    return fmt::format("blockDim.z = {}, and the limit is {}", block.z, kDeepestBlock);
  }
  const std::uint64_t most = kernel.most_threads();
  if (block.x > kMostThreads || block.y > kMostThreads || block.volume() > most) {
    return fmt::format("{} threads in a block, and the limit is {}", block.volume(), most);
  }
  if (grid.x > std::uint32_t{std::numeric_limits<int>::max()}) {
    return fmt::format("{} blocks", int(grid.x));
  }
  if (grid.y > kTallestGrid || grid.z > kTallestGrid) {
    return fmt::format("more than {} blocks in y or z", kTallestGrid);
  }
  const std::size_t shared = std::size_t{launch.shared_bytes} + kernel.static_shared_bytes;
  if (shared > shared_limit) {
    return fmt::format("{} bytes of shared memory, and the limit is {}", shared, shared_limit);
  }
  return std::nullopt;
}

}  // namespace cdplab::sim
