// Blocks lose each other's updates.
// expect: race

constexpr int kThreads = 256;

__global__ void add_blocks(const int* in, int* total, int n) {
  __shared__ int sums[kThreads];
  const int me = threadIdx.x;
  const int i = blockIdx.x * kThreads + me;
  sums[me] = i < n ? in[i] : 0;
  for (int half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (me < half) sums[me] += sums[me + half];
  }
  if (me == 0) *total += sums[0];
}

void reduce(const int* in, int* total, int n) {
  cudaMemset(total, 0, sizeof(int));
  add_blocks<<<(n + kThreads - 1) / kThreads, kThreads>>>(in, total, n);
}
