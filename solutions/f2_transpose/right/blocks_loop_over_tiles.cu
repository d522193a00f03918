// Four blocks take the tiles in turn, with dynamic shared memory.

__global__ void turn(const float* in, float* out, int rows, int columns) {
  extern __shared__ float tile[];
  const int x = threadIdx.x, y = threadIdx.y;
  for (int top = blockIdx.y * 32; top < rows; top += gridDim.y * 32) {
    for (int left = blockIdx.x * 32; left < columns; left += gridDim.x * 32) {
      if (top + y < rows && left + x < columns)
        tile[x * 33 + y] = in[(top + y) * columns + left + x];
      __syncthreads();
      if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[y * 33 + x];
      __syncthreads();
    }
  }
}

void transpose(const float* in, float* out, int rows, int columns) {
  turn<<<dim3(2, 2), dim3(32, 32), 32 * 33 * sizeof(float)>>>(in, out, rows, columns);
}
