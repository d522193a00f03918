/// @file
/// The connection to the simulator's process.
#pragma once

#include <cstdint>
#include <mutex>
#include <string_view>

#include "execute/host/wire.hpp"

namespace cdplab::cudart {

/// All is in order before any constructor runs, since `malloc` and the program's own come early.
struct Link {
  int socket = -1;  ///< Negative in a child that the program has forked.
  int doorbell = -1;
  wire::Control* control = nullptr;  ///< The start of the shared memory.
  std::uint64_t shared_bytes = 0;
  bool is_in_lab = false;
  /// One thread talks at a time, and the others keep off the shared memory meanwhile.
  std::recursive_mutex turn;
};

extern Link the_link;

/// Sends a request and obeys the orders that follow.
/// @return Its result.
std::uint64_t ask(wire::Request request, std::string_view payload = {});

/// For last words, which get no result.
void tell(wire::Request request);

void flush_streams();

}  // namespace cdplab::cudart
