/// @file
/// Finds the buffer in the host's own memory that a copy starts in.
#pragma once

#include <optional>
#include <string>

#include "execute/host/session.hpp"

namespace cdplab::execute::host {

struct HostBuffer {
  std::string name;
  sim::Address start = 0;
  std::size_t size = 0;
  Label origin;  ///< Line 0 if it is not known.

  [[nodiscard]] bool holds(sim::Address address, std::size_t bytes) const {
    return bytes <= size && address - start <= size - bytes;
  }
};

/// A block of the heap, a variable or a lab's array. If it is none of these, just those bytes.
/// @return Nothing if the host has no such memory.
[[nodiscard]] std::optional<HostBuffer> host_buffer_at(Session& session, sim::Address address,
                                                       std::size_t bytes);

}  // namespace cdplab::execute::host
