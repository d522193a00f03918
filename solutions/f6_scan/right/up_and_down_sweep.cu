// The work-efficient scan, with two neighbours for each thread.

constexpr int kPart = 512;

__global__ void sweep(const int* in, int* out, int* totals, int n) {
  __shared__ int tree[kPart];
  const int t = threadIdx.x, i = blockIdx.x * kPart + 2 * t;
  tree[2 * t] = i < n ? in[i] : 0;
  tree[2 * t + 1] = i + 1 < n ? in[i + 1] : 0;
  for (int step = 1; step < kPart; step *= 2) {
    __syncthreads();
    if (const int at = (t + 1) * 2 * step - 1; at < kPart) tree[at] += tree[at - step];
  }
  for (int step = kPart / 4; step > 0; step /= 2) {
    __syncthreads();
    if (const int at = (t + 1) * 2 * step - 1; at + step < kPart) tree[at + step] += tree[at];
  }
  __syncthreads();
  if (i < n) out[i] = tree[2 * t];
  if (i + 1 < n) out[i + 1] = tree[2 * t + 1];
  if (t == 0 && totals != nullptr) totals[blockIdx.x] = tree[kPart - 1];
}

__global__ void shift(int* out, const int* totals, int n) {
  const int i = (blockIdx.x + 1) * kPart + threadIdx.x;
  if (i < n) out[i] += totals[blockIdx.x];
}

void scan(const int* in, int* out, int n) {
  const int parts = (n + kPart - 1) / kPart;
  int* totals;
  cudaMalloc(&totals, parts * sizeof(int));
  sweep<<<parts, kPart / 2>>>(in, out, totals, n);
  sweep<<<1, kPart / 2>>>(totals, totals, nullptr, parts);
  shift<<<parts, kPart>>>(out, totals, n);
  cudaFree(totals);
}
