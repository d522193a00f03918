/// @file
/// The memory of a host that lives in another process.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/work.hpp"

namespace cdplab::sim {

/// Without one, a host address is an address in this process.
class HostMemory {
 public:
  struct Shared {
    Address start = 0;
    std::uint8_t* data = nullptr;  ///< Null if there is no room.
  };

  virtual ~HostMemory() = default;

  /// Zeroed bytes that the host can use too, for a `__managed__` variable.
  [[nodiscard]] virtual Shared share(std::size_t bytes) = 0;

  /// One row of a copy, in memory that is not mapped.
  virtual void read_row(Address address, std::uint8_t* to, std::size_t bytes) = 0;
  virtual void write_row(Address address, const std::uint8_t* from, std::size_t bytes) = 0;
};

}  // namespace cdplab::sim
