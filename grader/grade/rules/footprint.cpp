#include "grade/rules/footprint.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace cdplab::grade {

void Footprint::list_elements() {
  std::vector<bool> is_touched(highest - lowest + 1);
  for (const AccessPattern& pattern : patterns) {
    pattern.for_each([&](std::uint32_t element) {
      if (!is_touched[element - lowest]) listed.push_back(element);
      is_touched[element - lowest] = true;
    });
  }
  std::ranges::sort(listed);
}

const AccessPattern* Footprint::pattern_with(std::uint32_t element) const {
  for (const AccessPattern& pattern : patterns) {
    bool has_it = false;
    pattern.for_each([&](std::uint32_t each) { has_it = has_it || each == element; });
    if (has_it) return &pattern;
  }
  return nullptr;
}

void FootprintMaker::add(const AccessPattern& pattern) {
  const ThreadRef& thread = pattern.thread;
  const Group group(thread.grid, by_ == Grouping::kGrid ? 0 : thread.block,
                    by_ == Grouping::kThread ? thread.thread : 0);
  if (last_patterns_ == nullptr || group != last_group_) {
    last_group_ = group;
    last_patterns_ = &groups_[group];
  }
  std::vector<AccessPattern>& patterns = *last_patterns_;
  patterns.push_back(pattern);
  if (pattern.sequence < patterns.front().sequence) std::swap(patterns.front(), patterns.back());
}

std::vector<Footprint> FootprintMaker::finish(std::size_t length) {
  std::vector<Footprint> footprints;
  footprints.reserve(groups_.size());
  std::vector<std::uint32_t> last_toucher(length);  // 1 for the first footprint.
  for (auto& group : groups_) {
    Footprint footprint{.by = by_,
                        .is_write = is_write_,
                        .patterns = std::move(group.second),
                        .lowest = std::numeric_limits<std::uint32_t>::max()};
    const auto toucher = std::uint32_t(footprints.size() + 1);
    for (const AccessPattern& pattern : footprint.patterns) {
      pattern.for_each([&](std::uint32_t element) {
        ++footprint.accesses;
        if (std::exchange(last_toucher[element], toucher) == toucher) return;
        ++footprint.elements;
        footprint.lowest = std::min(footprint.lowest, element);
        footprint.highest = std::max(footprint.highest, element);
      });
    }
    footprints.push_back(std::move(footprint));
  }
  return footprints;
}

}  // namespace cdplab::grade
