// No shared memory: each warp adds up with shuffles, and makes one atomic.

__global__ void add_warps(const int* in, int* total, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  int value = i < n ? in[i] : 0;
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_down_sync(~0u, value, distance);
  if (threadIdx.x % 32 == 0) atomicAdd(total, value);
}

void reduce(const int* in, int* total, int n) {
  cudaMemsetAsync(total, 0, sizeof *total);
  add_warps<<<(n + 127) / 128, 128>>>(in, total, n);
}
