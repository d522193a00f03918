#include "sim/pools.hpp"

#include <bit>
#include <utility>

namespace cdplab::sim {

std::vector<Frame*>& FramePool::spares_for(const Function& function, std::uint32_t width) {
  constexpr std::size_t kWidths = std::bit_width(kWarpSize);
  const std::size_t index = function.id * kWidths + std::bit_width(width - 1);
  if (spare_.size() <= index) spare_.resize(index + 1);
  return spare_[index];
}

Frame& FramePool::take(const Function& function, std::uint32_t width) {
  std::vector<Frame*>& alike = spares_for(function, width);
  std::vector<Frame*>& spare = alike.empty() ? emptied_ : alike;
  if (spare.empty()) spare.push_back(&frames_.emplace_back());
  Frame& frame = *spare.back();
  spare.pop_back();
  if (frame.function != nullptr) spare_bytes_ -= footprint(function, frame.width);

  frame.function = &function;
  frame.width = width;
  frame.values.resize(std::size_t{function.registers} * width);
  frame.states.assign(function.registers, {});
  frame.states[kLiteralState].set = kAllLanes;
  frame.bytes.resize(std::size_t{function.frame_bytes} * width);
  frame.written.assign(frame.bytes.size(), 0);
  frame.origins.clear();
  frame.doubt = {};
  bytes_in_use_ += footprint(function, width);
  return frame;
}

void FramePool::give_back(Frame& frame) {
  constexpr std::size_t kMostSpareBytes = std::size_t{32} << 20;
  const std::size_t bytes = footprint(*frame.function, frame.width);
  bytes_in_use_ -= bytes;
  if (spare_bytes_ + bytes > kMostSpareBytes) {
    frame = {};
    return emptied_.push_back(&frame);
  }
  spare_bytes_ += bytes;
  spares_for(*frame.function, frame.width).push_back(&frame);
}

Block& BlockPool::take() {
  if (spare_.empty()) {
    spare_.push_back(&blocks_.emplace_back());
    spare_.back()->slot = std::uint32_t(blocks_.size() - 1);
  }
  Block& block = *spare_.back();
  spare_.pop_back();
  return block;
}

void BlockPool::give_back(Block& block) {
  block = {.slot = block.slot, .warps = std::move(block.warps)};
  spare_.push_back(&block);
}

}  // namespace cdplab::sim
