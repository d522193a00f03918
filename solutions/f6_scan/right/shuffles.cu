// A block is one warp, which scans with shuffles. The totals are a device variable.

__device__ int totals[4096 + 128 + 4 + 1];

__global__ void scan_warps(const int* in, int* out, int first_total, int n) {
  const int i = blockIdx.x * 32 + threadIdx.x;
  int value = i < n ? in[i] : 0;
  for (int gap = 1; gap < 32; gap *= 2) {
    const int left = __shfl_up_sync(~0u, value, gap);
    if (threadIdx.x >= gap) value += left;
  }
  if (i < n) out[i] = value;
  if (threadIdx.x == 31) totals[first_total + blockIdx.x] = value;
}

__global__ void add_before(int* out, int first_total, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= 32 && i < n) out[i] += totals[first_total + i / 32 - 1];
}

static void scan_level(const int* in, int* out, int* all_totals, int first, int n) {
  const int warps = (n + 31) / 32;
  scan_warps<<<warps, 32>>>(in, out, first, n);
  if (warps == 1) return;
  scan_level(all_totals + first, all_totals + first, all_totals, first + warps, warps);
  add_before<<<(n + 255) / 256, 256>>>(out, first, n);
}

void scan(const int* in, int* out, int n) {
  void* address;
  cudaGetSymbolAddress(&address, totals);
  scan_level(in, out, static_cast<int*>(address), 0, n);
}
