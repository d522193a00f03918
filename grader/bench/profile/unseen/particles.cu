// variants: structs arrays
// inputs: 524288
// One member of each particle is moved on by another, in two layouts.
#include "../harness.cuh"

__global__ void advance(float* x, const float* speed, int stride) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i * stride] += 2 * speed[i * stride];
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  const auto start = drawn<float>(8 * n, 100);
  float* data = upload(start);
  const int stride = variant == "structs" ? 8 : 1, speeds = variant == "structs" ? 3 : 3 * n;
  measure([&] { advance<<<n / 128, 128>>>(data, data + speeds, stride); });
  const auto got = download(data, 8 * n);
  bool right = true;
  for (int i = 0; i < n; ++i)
    right &= got[i * stride] == start[i * stride] + 2 * start[speeds + i * stride];
  return verdict(right);
}
