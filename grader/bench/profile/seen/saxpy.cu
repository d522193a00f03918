// variants: one-warp one-block chunks grid-stride misaligned wide
// inputs: 1048576
#include "../harness.cuh"

__global__ void strided(const float* x, float* y, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    y[i] += 2 * x[i];
}

__global__ void chunks(const float* x, float* y, int n) {
  const int each = n / (gridDim.x * blockDim.x),
            first = (blockIdx.x * blockDim.x + threadIdx.x) * each;
  for (int i = first; i < first + each; ++i) y[i] += 2 * x[i];
}

__global__ void wide(const float4* x, float4* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float4 a = x[i], b = y[i];
  y[i] = {b.x + 2 * a.x, b.y + 2 * a.y, b.z + 2 * a.z, b.w + 2 * a.w};
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]), shift = variant == "misaligned" ? 3 : 0;
  const auto values = drawn<float>(n + 4, 100);
  float *x = upload(values) + shift, *y = upload(values) + shift;
  measure([&] {
    if (variant == "one-warp")
      strided<<<1, 32>>>(x, y, n);
    else if (variant == "one-block")
      strided<<<1, 1024>>>(x, y, n);
    else if (variant == "chunks")
      chunks<<<128, 128>>>(x, y, n);
    else if (variant == "wide")
      wide<<<n / 1024, 256>>>((float4*)x, (float4*)y);
    else
      strided<<<1056, 256>>>(x, y, n);
  });
  const auto got = download(y, n);
  bool right = true;
  for (int i = 0; i < n; ++i) right &= got[i] == 3 * values[i + shift];
  return verdict(right);
}
