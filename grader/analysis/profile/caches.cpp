#include "analysis/profile/caches.hpp"

namespace cdplab::analysis {
namespace {

constexpr std::uint64_t kLinesInL1 = 2048;
constexpr std::uint64_t kLinesInPage = 64;

/// Its high bits look random.
constexpr std::uint64_t scramble(std::uint64_t value) { return value * 0x9e37'79b9'7f4a'7c15; }

}  // namespace

CachedLine& Caches::l1(std::uint32_t multiprocessor, std::uint32_t grid, std::uint64_t line) {
  if (l1_.size() <= multiprocessor) l1_.resize(multiprocessor + 1);
  std::vector<CachedLine>& cache = l1_[multiprocessor];
  if (cache.empty()) cache.resize(kLinesInL1);
  // Lines that lie together never displace each other, and nor do most strides.
  CachedLine& place = cache[(line + (scramble(line / kLinesInL1) >> 53)) % kLinesInL1];
  if (place.line != line || place.grid != grid) place = {line, grid};
  return place;
}

Caches::Touch Caches::touch(std::uint32_t grid, std::uint64_t line, bool is_write) {
  Page& page = pages_[line / kLinesInPage];
  if (page.grid != grid) page = {.used = page.used, .grid = grid};
  const std::uint64_t bit = std::uint64_t{1} << line % kLinesInPage;
  std::uint64_t& by_grid = is_write ? page.written : page.read;
  const bool is_first = (page.used & bit) == 0;
  const Touch touch{is_first && scramble(scramble(line) >> 32) >> 63 != 0, (by_grid & bit) == 0};
  lines_used_ += is_first ? 1 : 0;
  page.used |= bit;
  by_grid |= bit;
  return touch;
}

}  // namespace cdplab::analysis
