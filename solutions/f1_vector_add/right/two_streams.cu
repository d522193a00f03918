// Each half has a stream of its own, and the result comes back into registered memory.

__global__ void add(const float* a, const float* b, float* c, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

void vector_add(const float* a, const float* b, float* c, int n) {
  float* on_gpu;
  cudaMalloc(&on_gpu, 3 * n * sizeof(float));
  cudaHostRegister(c, n * sizeof(float), cudaHostRegisterDefault);
  cudaStream_t streams[2];
  for (int half = 0; half < 2; ++half) {
    cudaStreamCreate(&streams[half]);
    const int begin = half * (n / 2);
    const int count = half == 0 ? n / 2 : n - begin;
    if (count == 0) continue;
    const size_t bytes = count * sizeof(float);
    float *left = on_gpu + begin, *right = left + n, *sum = right + n;
    cudaMemcpyAsync(left, a + begin, bytes, cudaMemcpyHostToDevice, streams[half]);
    cudaMemcpyAsync(right, b + begin, bytes, cudaMemcpyHostToDevice, streams[half]);
    add<<<(count + 511) / 512, 512, 0, streams[half]>>>(left, right, sum, count);
    cudaMemcpyAsync(c + begin, sum, bytes, cudaMemcpyDeviceToHost, streams[half]);
  }
  for (cudaStream_t stream : streams) {
    cudaStreamSynchronize(stream);
    cudaStreamDestroy(stream);
  }
  cudaHostUnregister(c);
  cudaFree(on_gpu);
}
