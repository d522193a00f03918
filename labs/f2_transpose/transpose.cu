// Lab f2: transpose a matrix through tiles of shared memory.
// The lesson is README.md in this folder. Check your work with: ./cdplab check transpose

constexpr int kTile = 32;

/// Each block of kTile by kTile threads moves one tile of in to its place in out.
__global__ void turn_tiles(const float* in, float* out, int rows, int columns) {
  // TODO 1: Declare the tile in shared memory, and copy this thread's element
  //         of in there, if it has one. (about 5 lines)

  // TODO 2: When the tile is full, write it out so that neighbouring threads
  //         write neighbouring elements. (about 3 lines)
}

/// Sets out[c][r] to in[r][c]. Both are stored row by row, in the GPU's memory.
/// Keep this name and signature.
void transpose(const float* in, float* out, int rows, int columns) {
  // TODO 3: Launch a block for each tile. (about 2 lines)
}
