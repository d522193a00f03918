// variants: by-thread by-bin shared-atomics
// inputs: 1048576
// Sixteen bins, counted in shared memory: a copy for each thread in two layouts, or one for the
// block.
#include "../harness.cuh"

template <int BinStride, int ThreadStride>
__global__ void copies(const int* in, int* bins, int n) {
  __shared__ int counts[16 * 128];
  int* mine = counts + threadIdx.x * ThreadStride;
  for (int bin = 0; bin < 16; ++bin) mine[bin * BinStride] = 0;
  for (int i = blockIdx.x * 128 + threadIdx.x; i < n; i += gridDim.x * 128)
    ++mine[in[i] * BinStride];
  __syncthreads();
  if (threadIdx.x >= 16) return;
  int sum = 0;
  for (int t = 0; t < 128; ++t) sum += counts[t * ThreadStride + threadIdx.x * BinStride];
  atomicAdd(bins + threadIdx.x, sum);
}

__global__ void one_copy(const int* in, int* bins, int n) {
  __shared__ int counts[16];
  if (threadIdx.x < 16) counts[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * 128 + threadIdx.x; i < n; i += gridDim.x * 128)
    atomicAdd(counts + in[i], 1);
  __syncthreads();
  if (threadIdx.x < 16) atomicAdd(bins + threadIdx.x, counts[threadIdx.x]);
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  const auto values = drawn<int>(n, 16);
  int *in = upload(values), *bins = upload(std::vector<int>(16));
  const auto kernel = variant == "by-thread" ? copies<1, 16>
                      : variant == "by-bin"  ? copies<128, 1>
                                             : one_copy;
  measure([&] { kernel<<<1024, 128>>>(in, bins, n); });
  std::vector<int> wanted(16);
  for (int value : values) ++wanted[value];
  return verdict(download(bins, 16) == wanted);
}
