// Each thread adds a run of its own, so the lanes of a warp are 64 elements apart.

constexpr int kEach = 64;

__global__ void add(const float* a, const float* b, float* c, int n) {
  const int first = (blockIdx.x * blockDim.x + threadIdx.x) * kEach;
  for (int i = first; i < min(first + kEach, n); ++i) c[i] = a[i] + b[i];
}

void vector_add(const float* a, const float* b, float* c, int n) {
  const size_t bytes = n * sizeof(float);
  float* device = nullptr;
  cudaMalloc(&device, 3 * bytes);
  cudaMemcpy(device, a, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(device + n, b, bytes, cudaMemcpyHostToDevice);
  add<<<n / (128 * kEach) + 1, 128>>>(device, device + n, device + 2 * n, n);
  cudaMemcpy(c, device + 2 * n, bytes, cudaMemcpyDeviceToHost);
  cudaFree(device);
}
