// The chess of lab 08, so that you can spend your time on the memory.
#pragma once

constexpr int kMaxRows = 16;

/// Whether a queen at (row, column) is safe from those above it. The queen of each earlier row r
/// stands in columns[r]. This knows nothing of holes in the board.
__host__ __device__ inline bool is_safe(const int* columns, int row, int column) {
  for (int r = 0; r < row; ++r) {
    const int apart = columns[r] - column;
    if (apart == 0 || apart == row - r || apart == r - row) return false;
  }
  return true;
}
