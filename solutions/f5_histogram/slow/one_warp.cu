// Few atomics, but 32 threads do all the work.

__global__ void count(const unsigned char* in, int* bins, int n) {
  __shared__ int own[256];
  for (int bin = threadIdx.x; bin < 256; bin += 32) own[bin] = 0;
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += 32) atomicAdd(&own[in[i]], 1);
  __syncthreads();
  for (int bin = threadIdx.x; bin < 256; bin += 32) bins[bin] = own[bin];
}

void histogram(const unsigned char* in, int* bins, int n) { count<<<1, 32>>>(in, bins, n); }
