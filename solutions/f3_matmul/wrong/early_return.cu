// Threads without an element of c load nothing for the others.
// expect: uninitialized-read

constexpr int kTile = 16;

__global__ void multiply_tiles(const float* a, const float* b, float* c, int m, int k, int n) {
  __shared__ float of_a[kTile][kTile];
  __shared__ float of_b[kTile][kTile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * kTile + y;
  const int column = blockIdx.x * kTile + x;

  if (row >= m || column >= n) return;
  float sum = 0;
  for (int start = 0; start < k; start += kTile) {
    of_a[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    of_b[y][x] = start + y < k && column < n ? b[(start + y) * n + column] : 0;
    __syncthreads();  // The tiles are full.
    for (int i = 0; i < kTile; ++i) sum += of_a[y][i] * of_b[i][x];
    __syncthreads();  // Nobody needs them any more.
  }
  if (row < m && column < n) c[row * n + column] = sum;
}

void matmul(const float* a, const float* b, float* c, int m, int k, int n) {
  const dim3 blocks((n + kTile - 1) / kTile, (m + kTile - 1) / kTile);
  multiply_tiles<<<blocks, dim3(kTile, kTile)>>>(a, b, c, m, k, n);
}
