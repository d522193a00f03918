// No atomics: a second launch adds up the blocks' sums.

__global__ void partial_sums(const int* in, int* out, int n) {
  extern __shared__ int part[];
  int mine = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    mine += in[i];
  part[threadIdx.x] = mine;
  __syncthreads();
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    if (threadIdx.x % (2 * step) == 0) part[threadIdx.x] += part[threadIdx.x + step];
    __syncthreads();
  }
  if (threadIdx.x == 0) out[blockIdx.x] = part[0];
}

void reduce(const int* in, int* total, int n) {
  int* partial;
  cudaMalloc(&partial, 32 * sizeof(int));
  partial_sums<<<32, 128, 128 * sizeof(int)>>>(in, partial, n);
  partial_sums<<<1, 32, 32 * sizeof(int)>>>(partial, total, 32);
  cudaFree(partial);
}
