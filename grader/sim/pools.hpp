/// @file
/// Frames and blocks are reused, since a program may make millions of each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "sim/warp.hpp"

namespace cdplab::sim {

class FramePool {
 public:
  /// A frame in which nothing is initialised.
  [[nodiscard]] Frame& take(const Function& function, std::uint32_t width);
  void give_back(Frame& frame);

  [[nodiscard]] static std::size_t footprint(const Function& function, std::uint32_t width) {
    return sizeof(Frame) + function.registers * (sizeof(RegisterState) + std::size_t{8} * width) +
           std::size_t{2} * width * function.frame_bytes;
  }
  [[nodiscard]] std::size_t bytes_in_use() const { return bytes_in_use_; }

 private:
  /// Those of one function and about one width, which therefore need about the same room.
  [[nodiscard]] std::vector<Frame*>& spares_for(const Function& function, std::uint32_t width);

  std::deque<Frame> frames_;
  std::vector<std::vector<Frame*>> spare_;
  std::vector<Frame*> emptied_;  ///< Spares that gave their memory back.
  std::size_t bytes_in_use_ = 0;
  std::size_t spare_bytes_ = 0;
};

class BlockPool {
 public:
  /// A block with nothing but its slot, and warps to overwrite.
  [[nodiscard]] Block& take();
  void give_back(Block& block);

  /// Those not in use have no task.
  [[nodiscard]] const std::deque<Block>& all() const { return blocks_; }

 private:
  std::deque<Block> blocks_;
  std::vector<Block*> spare_;
};

}  // namespace cdplab::sim
