/// @file
/// Takes the place of the host code's process, so that a fuzzer need not start one for each input.
#pragma once

#include <cstddef>
#include <string_view>

namespace cdplab::execute {

/// The far end of the socket, over which the bytes of wire.hpp pass.
class FakeHost {
 public:
  virtual ~FakeHost() = default;

  /// @param shared_memory The descriptor of the file that starts with wire::Control.
  virtual void start(int shared_memory) = 0;
  /// @param orders Whole ones, each followed by its payload.
  virtual void hear(std::string_view orders) = 0;
  /// Gives the next bytes of its messages.
  /// @return False if it has ended instead.
  [[nodiscard]] virtual bool say(void* to, std::size_t bytes) = 0;
};

}  // namespace cdplab::execute
