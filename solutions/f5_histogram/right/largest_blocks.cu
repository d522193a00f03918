// One byte for each thread, in blocks that are just large enough.

__global__ void clear(int* bins) { bins[threadIdx.x] = 0; }

__global__ void count(const unsigned char* in, int* bins, int n) {
  __shared__ unsigned own[256];
  const int t = threadIdx.x, i = blockIdx.x * 1024 + t;
  if (t < 256) own[t] = 0;
  __syncthreads();
  if (i < n) atomicInc(&own[in[i]], ~0u);
  __syncthreads();
  if (t < 256 && own[t] > 0) atomicAdd(&bins[t], int(own[t]));
}

void histogram(const unsigned char* in, int* bins, int n) {
  clear<<<1, 256>>>(bins);
  count<<<(n + 1023) / 1024, 1024>>>(in, bins, n);
}
