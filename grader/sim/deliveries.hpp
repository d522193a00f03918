/// @file
/// Reports the undefined values that leave the device.
#pragma once

#include <cstddef>

#include "sim/memory.hpp"

namespace cdplab::sim {

class Machine;

enum class Delivery {
  kCopy,
  kRead,    ///< Of managed memory, by the host's own code.
  kOutput,  ///< A lab's array. It has no padding, and the lab tells what was never written.
};

/// @param site The host's line.
void check_delivery(const Machine& machine, Delivery delivery, const Region& region,
                    std::size_t offset, std::size_t bytes, Site site);

}  // namespace cdplab::sim
