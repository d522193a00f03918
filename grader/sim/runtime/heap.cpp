#include "sim/runtime/heap.hpp"

#include <algorithm>
#include <array>

namespace cdplab::sim {
namespace {

struct Measured {
  std::size_t bytes;
  std::size_t cost;
};

/// The card hands out its heap in pages of this size, and in fractions and multiples of them.
constexpr std::size_t kPage = 53'292;

constexpr auto kMeasured = std::to_array<Measured>({
    {4096, kPage / 12},
    {8192, kPage / 6},
    {16'384, kPage / 3},
    {40'000, kPage},
    {65'536, 2 * kPage},
    {262'144, 6 * kPage},
    {524'288, 12 * kPage},
    {1'048'576, 24 * kPage},
    {2'097'152, 48 * kPage},
    {3'145'728, 72 * kPage},
});

/// Between the measured sizes it errs low, so that no block is refused that the card would give.
std::size_t cost_of(std::size_t bytes) {
  constexpr std::size_t kSmallest = 80;
  std::size_t cost = (std::max<std::size_t>(bytes, 1) + kSmallest - 1) / kSmallest * kSmallest;
  for (const Measured& row : kMeasured) {
    if (row.bytes <= bytes) cost = std::max(cost, row.cost);
  }
  return cost;
}

}  // namespace

bool HeapUse::take(std::size_t bytes, std::size_t heap_bytes) {
  // The card makes no heap smaller than this, so the waste does not count against a smaller one.
  constexpr std::size_t kSmallestHeap = std::size_t{4} << 20;
  if (bytes > heap_bytes || asked_ + bytes > heap_bytes ||
      taken_ + cost_of(bytes) > std::max(heap_bytes, kSmallestHeap)) {
    return false;
  }
  asked_ += bytes;
  taken_ += cost_of(bytes);
  return true;
}

void HeapUse::give_back(std::size_t bytes) {
  asked_ -= bytes;
  taken_ -= cost_of(bytes);
}

}  // namespace cdplab::sim
