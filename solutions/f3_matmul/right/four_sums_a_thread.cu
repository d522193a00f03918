// Tiles of 32, flat blocks, and a shorter last step in place of zeros.

__global__ void product(const float* a, const float* b, float* c, int m, int k, int n) {
  __shared__ float rows[32][32], columns[32][32];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const int top = blockIdx.x * 32, column = blockIdx.y * 32 + lane;
  float sums[4] = {};
  for (int done = 0; done < k; done += 32) {
    const int length = min(32, k - done);
    for (int r = warp; r < 32; r += 8) {
      if (top + r < m && lane < length) rows[r][lane] = a[(top + r) * k + done + lane];
      if (r < length && column < n) columns[r][lane] = b[(done + r) * n + column];
    }
    __syncthreads();
    for (int j = 0; j < 4; ++j) {
      if (top + warp + 8 * j >= m || column >= n) continue;
      for (int i = 0; i < length; ++i) sums[j] += rows[warp + 8 * j][i] * columns[i][lane];
    }
    __syncthreads();
  }
  for (int j = 0; j < 4; ++j) {
    if (top + warp + 8 * j < m && column < n) c[(top + warp + 8 * j) * n + column] = sums[j];
  }
}

void matmul(const float* a, const float* b, float* c, int m, int k, int n) {
  product<<<dim3((m + 31) / 32, (n + 31) / 32), 256>>>(a, b, c, m, k, n);
}
