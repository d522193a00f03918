// The last warp of a block is not full, and adds up what it fetches from lanes that do not exist.
// expect: uninitialized-read

constexpr int kThreads = 100;
constexpr int kEntriesPerThread = 4;

__global__ void multiply_row(const int* columns, const float* values, const float* x, int begin,
                             int end, float* sum) {
  float mine = 0;
  const int first = begin + blockIdx.x * blockDim.x + threadIdx.x;
  for (int e = first; e < end; e += gridDim.x * blockDim.x) mine += values[e] * x[columns[e]];

  for (int step = 16; step > 0; step /= 2) mine += __shfl_down_sync(0xffffffff, mine, step);
  if (threadIdx.x % 32 == 0) atomicAdd(sum, mine);
}

__global__ void multiply(const int* offsets, const int* columns, const float* values,
                         const float* x, int rows, int threshold, float* y) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  const int begin = offsets[row];
  const int end = offsets[row + 1];

  if (end - begin <= threshold) {
    float sum = 0;
    for (int e = begin; e < end; ++e) sum += values[e] * x[columns[e]];
    y[row] = sum;
    return;
  }

  y[row] = 0;
  const int per_block = kThreads * kEntriesPerThread;
  const int blocks = (end - begin + per_block - 1) / per_block;
  multiply_row<<<blocks, kThreads, 0, cudaStreamFireAndForget>>>(columns, values, x, begin, end,
                                                                 &y[row]);
}
