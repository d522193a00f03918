// Bytes from 128 up become negative.
// expect: out-of-bounds

constexpr int kBins = 256;
constexpr int kBytesPerBlock = 4096;

/// A block has a thread for each bin.
__global__ void count_bytes(const unsigned char* in, int* bins, int n) {
  __shared__ int own[kBins];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * kBins + threadIdx.x; i < n; i += gridDim.x * kBins) {
    atomicAdd(&own[static_cast<signed char>(in[i])], 1);
  }
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

void histogram(const unsigned char* in, int* bins, int n) {
  cudaMemset(bins, 0, kBins * sizeof(int));
  count_bytes<<<(n + kBytesPerBlock - 1) / kBytesPerBlock, kBins>>>(in, bins, n);
}
