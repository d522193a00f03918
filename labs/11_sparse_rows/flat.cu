// What `cdplab profile` compares your answer with: a warp for every row, however long it is.

__global__ void multiply(const int* offsets, const int* columns, const float* values,
                         const float* x, int rows, int threshold, float* y) {
  const int lane = threadIdx.x % 32;
  const int warps = gridDim.x * blockDim.x / 32;
  for (int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32; row < rows; row += warps) {
    const int end = offsets[row + 1];
    float sum = 0;
    for (int e = offsets[row] + lane; e < end; e += 32) sum += values[e] * x[columns[e]];
    for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step);
    if (lane == 0) y[row] = sum;
  }
}
