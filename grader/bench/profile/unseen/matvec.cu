// variants: thread-a-row warp-a-row block-a-row
// inputs: 1024
// A dense matrix of doubles times a vector.
#include "../harness.cuh"

__global__ void by_thread(const double* a, const double* x, double* y, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  double sum = 0;
  for (int k = 0; k < n; ++k) sum += a[i * n + k] * x[k];
  y[i] = sum;
}

__global__ void by_warp(const double* a, const double* x, double* y, int n) {
  const int row = blockIdx.x * 4 + threadIdx.x / 32;
  double sum = 0;
  for (int k = threadIdx.x % 32; k < n; k += 32) sum += a[row * n + k] * x[k];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0u, sum, step);
  if (threadIdx.x % 32 == 0) y[row] = sum;
}

__global__ void by_block(const double* a, const double* x, double* y, int n) {
  __shared__ double part[128];
  const int t = threadIdx.x;
  double sum = 0;
  for (int k = t; k < n; k += 128) sum += a[blockIdx.x * n + k] * x[k];
  part[t] = sum;
  __syncthreads();
  for (int step = 1; step < 128; step *= 2) {
    if (2 * step * t < 128) part[2 * step * t] += part[2 * step * t + step];
    __syncthreads();
  }
  if (t == 0) y[blockIdx.x] = part[0];
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  const auto matrix = drawn<double>(n * n, 10), vector = drawn<double>(n, 10);
  double *a = upload(matrix), *x = upload(vector), *y = upload(std::vector<double>(n));
  measure([&] {
    if (variant == "thread-a-row")
      by_thread<<<n / 128, 128>>>(a, x, y, n);
    else if (variant == "warp-a-row")
      by_warp<<<n / 4, 128>>>(a, x, y, n);
    else
      by_block<<<n, 128>>>(a, x, y, n);
  });
  std::vector<double> wanted(n);
  for (int i = 0; i < n * n; ++i) wanted[i / n] += matrix[i] * vector[i % n];
  return verdict(download(y, n) == wanted);
}
