// Lab f3: multiply two matrices, tile by tile.
// The lesson is README.md in this folder. Check your work with: ./cdplab check matmul

constexpr int kTile = 16;

/// Each block of kTile by kTile threads computes one tile of c.
__global__ void multiply_tiles(const float* a, const float* b, float* c, int m, int k, int n) {
  // TODO 1: Declare a tile for a and one for b, and find this thread's row and
  //         column of c. (about 5 lines)

  // TODO 2: Step along k. In each step, fill both tiles together, and add this
  //         thread's kTile products to its sum. (about 7 lines)

  // TODO 3: Store the sum, if this thread has an element. (1 line)
}

/// Sets c to a times b, where a is m by k and b is k by n. All are stored row
/// by row, in the GPU's memory. Keep this name and signature.
void matmul(const float* a, const float* b, float* c, int m, int k, int n) {
  // TODO 4: Launch a block for each tile of c. (about 2 lines)
}
