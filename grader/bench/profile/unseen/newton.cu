// variants: float double reciprocal
// inputs: 262144
// Cube roots by Newton's method, which divides in every step.
#include "../harness.cuh"

template <class Real, bool Fast>
__global__ void cube_root(const float* in, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const Real value = in[i] + 1;
  Real x = 5;
  for (int step = 0; step < 24; ++step)
    x = (2 * x + (Fast ? Real(__fdividef(value, x * x)) : value / (x * x))) * Real(1.0 / 3);
  out[i] = x;
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  const auto values = drawn<float>(n, 1000);
  float *in = upload(values), *out = upload(std::vector<float>(n));
  const auto kernel = variant == "double"  ? cube_root<double, false>
                      : variant == "float" ? cube_root<float, false>
                                           : cube_root<float, true>;
  measure([&] { kernel<<<n / 256, 256>>>(in, out); });
  const auto got = download(out, n);
  bool right = true;
  for (int i = 0; i < n; ++i) right &= fabs(got[i] * got[i] * got[i] - values[i] - 1) < 0.1;
  return verdict(right);
}
