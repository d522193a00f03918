// The lanes of a warp exchange sums through volatile memory, with no __syncwarp().
// expect: race

__global__ void sum_part(const int* values, int count, int* sum) {
  __shared__ volatile int cells[64];
  int t = threadIdx.x, mine = 0;
  for (int i = t; i < count; i += 32) mine += values[i];
  cells[t] = mine;
  cells[t + 32] = 0;
  for (int gap = 16; gap > 0; gap /= 2) {
    cells[t] = cells[t] + cells[t + gap];
  }
  if (t == 0) *sum = cells[0];
}

__global__ void tail_sum(const int* data, int n, int chunk, int* partial, int* total) {
  if (threadIdx.x > 0) return;
  int from = blockIdx.x * chunk;
  sum_part<<<1, 32>>>(data + from, min(chunk, n - from), partial + blockIdx.x);
  if (blockIdx.x == 0) sum_part<<<1, 32, 0, cudaStreamTailLaunch>>>(partial, gridDim.x, total);
}
