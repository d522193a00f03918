#include "analysis/shadow.hpp"

#include <algorithm>

namespace cdplab::analysis {

sim::LaneMask Record::lanes_touching(ByteMask wanted) const {
  if ((wanted & bytes) == 0) return 0;
  if (stride == 0) return lanes;
  sim::LaneMask touching = 0;
  for (const unsigned lane : sim::EachLane(lanes)) {
    touching |= sim::LaneMask{(bytes_of(lane) & bytes & wanted) != 0} << lane;
  }
  return touching;
}

void RegionShadow::add_page(std::size_t page, std::size_t region_size) {
  if (page >= pages_.size()) pages_.resize(page + 1);
  const std::size_t lines = (region_size + kLineBytes - 1) / kLineBytes;
  pages_[page].resize(std::min(kPageLines, lines - page * kPageLines));
}

Line* RegionShadow::find(std::size_t index) {
  const std::size_t page = index / kPageLines;
  return page < pages_.size() && !pages_[page].empty() ? &pages_[page][index % kPageLines]
                                                       : nullptr;
}

}  // namespace cdplab::analysis
