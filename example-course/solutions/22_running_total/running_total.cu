// Each block sums its own part. The parts' totals are summed in the same way, and then added back.

constexpr int kThreads = 64;

__global__ void scan_parts(const int* in, int* out, int* totals, int n) {
  __shared__ int sums[kThreads];
  const int t = threadIdx.x;
  const int i = blockIdx.x * kThreads + t;
  sums[t] = i < n ? in[i] : 0;
  for (int reach = 1; reach < kThreads; reach *= 2) {
    __syncthreads();
    const int left = t >= reach ? sums[t - reach] : 0;
    __syncthreads();
    sums[t] += left;
  }
  if (i < n) out[i] = sums[t];
  if (t == kThreads - 1) totals[blockIdx.x] = sums[t];
}

__global__ void add_earlier_parts(int* out, const int* totals, int n) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (blockIdx.x > 0 && i < n) out[i] += totals[blockIdx.x - 1];
}

void running_total(const int* in, int* out, int n) {
  const int blocks = (n + kThreads - 1) / kThreads;
  int* totals = nullptr;
  cudaMalloc(&totals, blocks * sizeof(int));
  scan_parts<<<blocks, kThreads>>>(in, out, totals, n);
  if (blocks > 1) {
    running_total(totals, totals, blocks);
    add_earlier_parts<<<blocks, kThreads>>>(out, totals, n);
  }
  cudaFree(totals);
}
