// Each warp has bins of its own, so that only its lanes contend.

__global__ void count(const unsigned char* in, int* bins, int n) {
  __shared__ int own[4][256];
  int* mine = own[threadIdx.x / 32];
  for (int bin = threadIdx.x % 32; bin < 256; bin += 32) mine[bin] = 0;
  __syncwarp();
  for (int i = blockIdx.x * 128 + threadIdx.x; i < n; i += gridDim.x * 128)
    atomicAdd(&mine[in[i]], 1);
  __syncthreads();
  for (int bin = threadIdx.x; bin < 256; bin += 128) {
    atomicAdd(&bins[bin], own[0][bin] + own[1][bin] + own[2][bin] + own[3][bin]);
  }
}

void histogram(const unsigned char* in, int* bins, int n) {
  cudaMemset(bins, 0, 1024);
  count<<<8, 128>>>(in, bins, n);
}
