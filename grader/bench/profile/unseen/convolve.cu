// variants: global constant shared
// inputs: 262144
// A filter of 33 taps.
#include "../harness.cuh"

constexpr int kTaps = 33;
__constant__ float fixed_taps[kTaps];

template <bool Constant>
__global__ void direct(const float* in, const float* taps, float* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < kTaps; ++k) sum += in[i + k] * (Constant ? fixed_taps[k] : taps[k]);
  out[i] = sum;
}

__global__ void tiled(const float* in, const float*, float* out) {
  __shared__ float tile[256 + kTaps];
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = in[i];
  if (threadIdx.x < kTaps - 1) tile[256 + threadIdx.x] = in[i + 256];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < kTaps; ++k) sum += tile[threadIdx.x + k] * fixed_taps[k];
  out[i] = sum;
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  const auto signal = drawn<float>(n + kTaps, 10), weights = drawn<float>(kTaps, 10);
  float *in = upload(signal), *taps = upload(weights), *out = upload(std::vector<float>(n));
  cudaMemcpyToSymbol(fixed_taps, weights.data(), sizeof fixed_taps);
  const auto kernel = variant == "shared"     ? tiled
                      : variant == "constant" ? direct<true>
                                              : direct<false>;
  measure([&] { kernel<<<n / 256, 256>>>(in, taps, out); });
  const auto got = download(out, n);
  bool right = true;
  for (int i = 0; i < n; i += 101) {
    float sum = 0;
    for (int k = 0; k < kTaps; ++k) sum += signal[i + k] * weights[k];
    right &= got[i] == sum;
  }
  return verdict(right);
}
