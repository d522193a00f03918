// No global atomics: a second launch adds up the blocks' bins.

constexpr int kBlocks = 16;

__global__ void count(const unsigned char* in, int* parts, int n) {
  __shared__ int own[256];
  for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) own[bin] = 0;
  __syncthreads();
  const int length = (n + kBlocks - 1) / kBlocks, first = blockIdx.x * length;
  for (int i = first + threadIdx.x; i < min(first + length, n); i += blockDim.x)
    atomicAdd(own + in[i], 1);
  __syncthreads();
  for (int bin = threadIdx.x; bin < 256; bin += blockDim.x)
    parts[blockIdx.x * 256 + bin] = own[bin];
}

__global__ void gather(const int* parts, int* bins) {
  int sum = 0;
  for (int block = 0; block < kBlocks; ++block) sum += parts[block * 256 + threadIdx.x];
  bins[threadIdx.x] = sum;
}

void histogram(const unsigned char* in, int* bins, int n) {
  int* parts;
  cudaMalloc(&parts, kBlocks * 256 * sizeof(int));
  count<<<kBlocks, 96>>>(in, parts, n);
  gather<<<1, 256>>>(parts, bins);
  cudaFree(parts);
}
