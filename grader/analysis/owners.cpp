#include "analysis/owners.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace cdplab::analysis {
namespace {

/// Has no branch, so that a loop of it is vectorised.
/// @param wanted The cell's value if this thread were the first. @return 1 if they conflict.
std::uint32_t claim_cell(std::uint32_t& cell, std::uint32_t wanted) {
  const std::uint32_t own =
      0 - (std::uint32_t{cell == 0} | std::uint32_t{(cell ^ wanted) >> 1 == 0});
  const std::uint32_t both = cell | wanted;
  cell = (both & own) | (2 * Owners::kSeveral & ~own);
  return both & ~own & 1;
}

constexpr auto kEachLane = [] {
  std::array<std::int32_t, sim::kWarpSize> lanes{};
  std::iota(lanes.begin(), lanes.end(), 0);
  return lanes;
}();

bool is_coalesced(const Owners::Claim& claim) {
  const int shift = std::countr_zero(claim.bytes);
  std::int32_t differences = 0;
  for (unsigned lane = 0; lane < sim::kWarpSize; ++lane)
    differences |= claim.offsets[lane] ^ (kEachLane[lane] << shift);
  return differences == 0 && claim.lanes == sim::kAllLanes;
}

}  // namespace

void Owners::start(std::size_t region_size, std::uint32_t cell_bytes) {
  cell_shift_ = unsigned(std::countr_zero(cell_bytes));
  cells_ = (region_size + cell_bytes - 1) >> cell_shift_;
}

std::uint32_t* Owners::page(std::size_t index) {
  if (index >= pages_.size()) pages_.resize(index + 1);
  std::vector<std::uint32_t>& cells = pages_[index];
  if (cells.empty()) {
    cells.resize(std::min(kPageCells, cells_ - index * kPageCells));
    cells_made_ += cells.size();
  }
  return cells.data();
}

bool Owners::claim(const Claim& claim) {
  const std::uint32_t first_wanted = 2 * claim.first_thread + (claim.writes ? 1 : 0);
  const std::size_t more_cells = (claim.bytes - 1) >> cell_shift_;
  std::uint32_t conflicts = 0;
  if (const std::size_t first = std::size_t(claim.start) >> cell_shift_;
      claim.bytes == 1U << cell_shift_ && first % kPageCells + sim::kWarpSize <= kPageCells &&
      is_coalesced(claim)) {
    std::uint32_t* row = page(first / kPageCells) + first % kPageCells;
    for (std::size_t lane = 0; lane < sim::kWarpSize; ++lane)
      conflicts |= claim_cell(row[lane], first_wanted + 2 * kEachLane[lane]);
    return conflicts == 0;
  }
  std::size_t open_page = ~std::size_t{0};
  std::uint32_t* cells = nullptr;
  for (const unsigned lane : sim::EachLane(claim.lanes)) {
    const std::size_t first = std::size_t(claim.start + claim.offsets[lane]) >> cell_shift_;
    for (std::size_t cell = first; cell <= first + more_cells; ++cell) {
      if (cell / kPageCells != open_page) cells = page(open_page = cell / kPageCells);
      conflicts |= claim_cell(cells[cell % kPageCells], first_wanted + 2 * lane);
    }
  }
  return conflicts == 0;
}

void Owners::clear() {
  // A shared variable has a page or two, and is cleared at every barrier.
  constexpr std::size_t kPagesToReuse = 4;
  if (pages_.size() > kPagesToReuse) pages_.clear();
  for (std::vector<std::uint32_t>& cells : pages_) cells.clear();
  cells_ = cells_made_ = 0;
}

}  // namespace cdplab::analysis
