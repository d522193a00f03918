#include "grade/rules/footprint.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace cdplab::grade {
namespace {

std::vector<AccessPattern> patterns_of(const Run& run, std::size_t array, bool is_write) {
  std::vector<AccessPattern> patterns;
  if (!is_write) {
    for (const AccessPattern& reads : run.read_patterns) {
      if (reads.array == array) patterns.push_back(reads);
    }
    return patterns;
  }
  for (const ArrayAccess& access : run.accesses) {
    if (access.array != array || !access.is_write || access.thread.grid == kHost) continue;
    patterns.push_back({access.array, access.thread, access.site, access.element, patterns.size()});
  }
  return patterns;
}

}  // namespace

std::vector<std::uint32_t> Footprint::list_elements() const {
  std::vector<bool> is_touched(highest - lowest + 1);
  std::vector<std::uint32_t> touched;
  for (const AccessPattern& pattern : patterns) {
    pattern.for_each([&](std::uint32_t element) {
      if (!is_touched[element - lowest]) touched.push_back(element);
      is_touched[element - lowest] = true;
    });
  }
  std::ranges::sort(touched);
  return touched;
}

const AccessPattern* Footprint::pattern_with(std::uint32_t element) const {
  for (const AccessPattern& pattern : patterns) {
    bool has_it = false;
    pattern.for_each([&](std::uint32_t each) { has_it = has_it || each == element; });
    if (has_it) return &pattern;
  }
  return nullptr;
}

std::vector<Footprint> footprints_of(const Run& run, std::size_t array, std::size_t length,
                                     bool is_write, Grouping by) {
  const auto group_of = [by](const AccessPattern& pattern) {
    const ThreadRef& thread = pattern.thread;
    return std::tuple(thread.grid, by == Grouping::kGrid ? 0 : thread.block,
                      by == Grouping::kThread ? thread.thread : 0);
  };
  std::vector<AccessPattern> patterns = patterns_of(run, array, is_write);
  std::ranges::sort(patterns, {}, [&](const AccessPattern& pattern) {
    return std::pair(group_of(pattern), pattern.sequence);
  });

  std::vector<Footprint> footprints;
  std::vector<std::uint32_t> last_toucher(length);  // 1 for the first footprint.
  for (const AccessPattern& pattern : patterns) {
    if (footprints.empty() || group_of(footprints.back().patterns.front()) != group_of(pattern)) {
      footprints.push_back(
          {.by = by, .is_write = is_write, .lowest = std::numeric_limits<std::uint32_t>::max()});
    }
    Footprint& footprint = footprints.back();
    const auto toucher = std::uint32_t(footprints.size());
    footprint.patterns.push_back(pattern);
    pattern.for_each([&](std::uint32_t element) {
      ++footprint.accesses;
      if (last_toucher[element] == toucher) return;
      last_toucher[element] = toucher;
      ++footprint.elements;
      footprint.lowest = std::min(footprint.lowest, element);
      footprint.highest = std::max(footprint.highest, element);
    });
  }
  return footprints;
}

}  // namespace cdplab::grade
