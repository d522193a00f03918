// Tiles change places, but are not turned.
// expect: uninitialized-read

constexpr int kTile = 32;

__global__ void turn_tiles(const float* in, float* out, int rows, int columns) {
  __shared__ float tile[kTile][kTile + 1];  // The spare column spreads a column over all banks.
  const int top = blockIdx.y * kTile;
  const int left = blockIdx.x * kTile;
  const int x = threadIdx.x;
  const int y = threadIdx.y;

  if (top + y < rows && left + x < columns) tile[y][x] = in[(top + y) * columns + left + x];
  __syncthreads();
  if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[y][x];
}

void transpose(const float* in, float* out, int rows, int columns) {
  const dim3 blocks((columns + kTile - 1) / kTile, (rows + kTile - 1) / kTile);
  turn_tiles<<<blocks, dim3(kTile, kTile)>>>(in, out, rows, columns);
}
