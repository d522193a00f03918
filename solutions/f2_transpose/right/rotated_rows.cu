// No padding: each row of the tile is rotated instead. A thread moves four elements.

__global__ void turn(const float* in, float* out, int rows, int columns, int across) {
  __shared__ float tile[32 * 32];
  const int top = blockIdx.x / across * 32, left = blockIdx.x % across * 32;
  const int lane = threadIdx.x % 32;
  for (int r = threadIdx.x / 32; r < 32 && top + r < rows; r += 8) {
    if (left + lane < columns)
      tile[r * 32 + (lane + r) % 32] = in[(top + r) * columns + left + lane];
  }
  __syncthreads();
  for (int c = threadIdx.x / 32; c < 32 && left + c < columns; c += 8) {
    if (top + lane < rows) out[(left + c) * rows + top + lane] = tile[lane * 32 + (c + lane) % 32];
  }
}

void transpose(const float* in, float* out, int rows, int columns) {
  const int across = (columns + 31) / 32;
  turn<<<across*((rows + 31) / 32), 256>>>(in, out, rows, columns, across);
}
