/// @file
/// How much an H100's device heap holds.
#pragma once

#include <cstddef>

namespace cdplab::sim {

class HeapUse {
 public:
  /// @return False if there is no room for the block in a heap of that size.
  [[nodiscard]] bool take(std::size_t bytes, std::size_t heap_bytes);
  void give_back(std::size_t bytes);

  /// With what the allocator wastes.
  [[nodiscard]] std::size_t taken() const { return taken_; }

 private:
  std::size_t asked_ = 0;
  std::size_t taken_ = 0;
};

}  // namespace cdplab::sim
