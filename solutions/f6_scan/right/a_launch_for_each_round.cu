// No shared memory: launches are the barriers, and two arrays take turns.

__global__ void add_gap(const int* from, int* to, int gap, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] = from[i] + (i >= gap ? from[i - gap] : 0);
}

void scan(const int* in, int* out, int n) {
  int rounds = 1;
  while (1 << rounds < n) ++rounds;
  int* spare;
  cudaMalloc(&spare, n * sizeof(int));
  for (int round = 0; round < rounds; ++round) {
    int* to = (rounds - round) % 2 == 1 ? out : spare;
    add_gap<<<(n + 255) / 256, 256>>>(in, to, 1 << round, n);
    in = to;
  }
  cudaFree(spare);
}
