// Each thread walks through 64 neighbours, so no load is coalesced.

__global__ void add_pieces(const int* in, int* total, int n) {
  const int first = 64 * (blockIdx.x * blockDim.x + threadIdx.x);
  int sum = 0;
  for (int i = first; i < min(first + 64, n); ++i) sum += in[i];
  atomicAdd(total, sum);
}

void reduce(const int* in, int* total, int n) {
  cudaMemset(total, 0, sizeof(int));
  add_pieces<<<n / (64 * 64) + 1, 64>>>(in, total, n);
}
