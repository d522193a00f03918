// The host scans the totals of the blocks, but kernels still compute every element of out.

#include <numeric>
#include <vector>

constexpr int kThreads = 256;

__global__ void scan_blocks(const int* in, int* out, int* totals, int n) {
  __shared__ int sums[kThreads];
  const int me = threadIdx.x;
  const int i = blockIdx.x * kThreads + me;
  int mine = i < n ? in[i] : 0;
  for (int gap = 1; gap < kThreads; gap *= 2) {
    sums[me] = mine;
    __syncthreads();
    if (me >= gap) mine += sums[me - gap];
    __syncthreads();
  }
  if (i < n) out[i] = mine;
  if (me == kThreads - 1) totals[blockIdx.x] = mine;
}

__global__ void add_offsets(int* out, const int* totals, int n) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (blockIdx.x > 0 && i < n) out[i] += totals[blockIdx.x - 1];
}

void scan(const int* in, int* out, int n) {
  const int blocks = (n + kThreads - 1) / kThreads;
  int* totals;
  cudaMalloc(&totals, blocks * sizeof(int));
  scan_blocks<<<blocks, kThreads>>>(in, out, totals, n);
  if (blocks > 1) {
    std::vector<int> on_host(blocks);
    cudaMemcpy(on_host.data(), totals, blocks * sizeof(int), cudaMemcpyDeviceToHost);
    std::partial_sum(on_host.begin(), on_host.end(), on_host.begin());
    cudaMemcpy(totals, on_host.data(), blocks * sizeof(int), cudaMemcpyHostToDevice);
    add_offsets<<<blocks, kThreads>>>(out, totals, n);
  }
  cudaFree(totals);
}
