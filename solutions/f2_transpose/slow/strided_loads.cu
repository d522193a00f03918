// The stores are coalesced, and so the loads are not.

__global__ void move_one(const float* in, float* out, int rows, int columns) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  const int column = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && column < columns) out[column * rows + row] = in[row * columns + column];
}

void transpose(const float* in, float* out, int rows, int columns) {
  move_one<<<dim3((rows + 31) / 32, (columns + 7) / 8), dim3(32, 8)>>>(in, out, rows, columns);
}
