// Each thread adds a float4, and a second launch takes what is left over. A reset frees all.

__global__ void add_fours(const float4* a, const float4* b, float4* c, int fours) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= fours) return;
  const float4 x = a[i], y = b[i];
  c[i] = make_float4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
}

static __global__ void add_rest(const float* a, const float* b, float* c) {
  c[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}

void vector_add(const float* a, const float* b, float* c, int n) {
  const size_t bytes = n * sizeof(float);
  float *d_a, *d_b, *d_c;
  cudaMalloc(&d_a, bytes);
  cudaMalloc(&d_b, bytes);
  cudaMalloc(&d_c, bytes);
  cudaMemcpy(d_a, a, bytes, cudaMemcpyDefault);
  cudaMemcpy(d_b, b, bytes, cudaMemcpyDefault);
  const int fours = n / 4, done = 4 * fours;
  add_fours<<<fours / 128 + 1, 128>>>((float4*)d_a, (float4*)d_b, (float4*)d_c, fours);
  if (done < n) add_rest<<<1, n - done>>>(d_a + done, d_b + done, d_c + done);
  cudaMemcpy(c, d_c, bytes, cudaMemcpyDefault);
  cudaDeviceReset();
}
