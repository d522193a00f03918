// One managed block, which loops on the host fill and empty.

__global__ void add(const float* a, const float* b, float* c, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

void vector_add(const float* a, const float* b, float* c, int n) {
  float* all;
  cudaMallocManaged(&all, 3 * n * sizeof(float));
  for (int i = 0; i < n; ++i) {
    all[i] = a[i];
    all[n + i] = b[i];
  }
  add<<<(n + 127) / 128, 128>>>(all, all + n, all + 2 * n, n);
  cudaDeviceSynchronize();
  for (int i = 0; i < n; ++i) c[i] = all[2 * n + i];
  cudaFree(all);
}
