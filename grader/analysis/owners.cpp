#include "analysis/owners.hpp"

#include <algorithm>
#include <bit>

namespace cdplab::analysis {
namespace {

/// @param wanted The cell's value if this thread were the first. @return Whether they conflict.
bool claim_cell(std::uint32_t& cell, std::uint32_t wanted) {
  const bool is_own = cell == 0 || (cell ^ wanted) < 2;
  const bool conflicts = !is_own && ((cell | wanted) & 1) != 0;
  cell = is_own ? cell | wanted : 2 * Owners::kSeveral;
  return conflicts;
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
  std::size_t open_page = ~std::size_t{0};
  std::uint32_t* cells = nullptr;
  bool conflicts = false;
  for (const unsigned lane : sim::EachLane(claim.lanes)) {
    const std::size_t first = std::size_t(claim.start + claim.offsets[lane]) >> cell_shift_;
    for (std::size_t cell = first; cell <= first + more_cells; ++cell) {
      if (cell / kPageCells != open_page) cells = page(open_page = cell / kPageCells);
      conflicts |= claim_cell(cells[cell % kPageCells], first_wanted + 2 * lane);
    }
  }
  return !conflicts;
}

void Owners::clear() {
  // A shared variable has a page or two, and is cleared at every barrier.
  constexpr std::size_t kPagesToReuse = 4;
  if (pages_.size() > kPagesToReuse) pages_.clear();
  for (std::vector<std::uint32_t>& cells : pages_) cells.clear();
  cells_ = cells_made_ = 0;
}

}  // namespace cdplab::analysis
