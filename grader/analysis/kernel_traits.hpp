/// @file
/// What a kernel, with all that it calls, could ever do to order its threads.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/code.hpp"

namespace cdplab::analysis {

enum class SyncReach : std::uint8_t {
  kInWarps,
  kInBlocks,  ///< It has barriers.
  kAnywhere,  ///< It has atomics, volatile accesses, fences or calls of the device runtime.
};

class KernelTraits {
 public:
  [[nodiscard]] SyncReach sync_reach_of(const sim::Code& code, sim::KernelId kernel);

 private:
  std::vector<std::optional<SyncReach>> sync_reaches_;  ///< By kernel.
};

}  // namespace cdplab::analysis
