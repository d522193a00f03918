#include "analysis/read_patterns.hpp"

#include <algorithm>

namespace cdplab::analysis {

std::vector<ReadPatternBuilder::Folds>& ReadPatternBuilder::folds_of(std::uint32_t slot,
                                                                     std::uint32_t warp,
                                                                     std::uint32_t array,
                                                                     Site site) {
  if (blocks_.size() <= slot) blocks_.resize(slot + 1);
  return blocks_[slot][{warp, array, site}];
}

void ReadPatternBuilder::add_finished(AccessPattern reads) {
  reads.sequence = ++reads_;
  finished_.push_back(reads);
}

void ReadPatternBuilder::end_block(std::uint32_t slot) {
  if (blocks_.size() <= slot) return;
  for (auto& entry : blocks_[slot]) {
    for (Folds& folds : entry.second) {
      for (std::size_t loop = 0; loop < AccessPattern::kLoops; ++loop) close(folds, loop);
    }
  }
  blocks_[slot].clear();
}

void ReadPatternBuilder::fold(Folds& folds, const AccessPattern& next, std::size_t loop) {
  AccessPattern& open = folds.open[loop];
  AccessPattern::Loop& growing = open.loops[loop];
  if (folds.is_open[loop] &&
      std::equal(open.loops.begin(), open.loops.begin() + loop, next.loops.begin())) {
    const std::int64_t distance = std::int64_t{next.first} - open.first;
    if (growing.count == 1) growing.stride = std::int32_t(distance);
    if (distance == std::int64_t{growing.stride} * growing.count) {
      ++growing.count;
      return;
    }
  }
  close(folds, loop);
  open = next;
  folds.is_open[loop] = true;
}

void ReadPatternBuilder::close(Folds& folds, std::size_t loop) {
  if (!folds.is_open[loop]) return;
  folds.is_open[loop] = false;
  if (loop + 1 == AccessPattern::kLoops) {
    finished_.push_back(folds.open[loop]);
  } else {
    fold(folds, folds.open[loop], loop + 1);
  }
}

}  // namespace cdplab::analysis
