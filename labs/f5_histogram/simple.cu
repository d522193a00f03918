// Lab f5, the simple way: right, and slow. Profile it with:
// ./cdplab profile histogram --file labs/f5_histogram/simple.cu

__global__ void count_each(const unsigned char* in, int* bins, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[in[i]], 1);
}

void histogram(const unsigned char* in, int* bins, int n) {
  cudaMemset(bins, 0, 256 * sizeof(int));
  count_each<<<(n + 255) / 256, 256>>>(in, bins, n);
}
