// variants: atomic modulo strided halving shuffle
// inputs: 2097152
#include "../harness.cuh"

__global__ void atomic(const float* in, float* total, int) {
  atomicAdd(total, in[blockIdx.x * 256 + threadIdx.x]);
}

template <int Pattern>
__global__ void tree(const float* in, float* total, int) {
  __shared__ float part[256];
  const int t = threadIdx.x;
  part[t] = in[blockIdx.x * 256 + t];
  __syncthreads();
  for (int s = 1; s < 256; s *= 2) {
    if (Pattern == 0 && t % (2 * s) == 0) part[t] += part[t + s];
    if (Pattern == 1 && 2 * s * t < 256) part[2 * s * t] += part[2 * s * t + s];
    if (Pattern == 2 && t < 128 / s) part[t] += part[t + 128 / s];
    __syncthreads();
  }
  if (t == 0) atomicAdd(total, part[0]);
}

__global__ void shuffle(const float* in, float* total, int n) {
  float sum = 0;
  for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256) sum += in[i];
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(~0u, sum, offset);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  const auto values = drawn<float>(n, 4);
  float *in = upload(values), *total = upload(std::vector<float>(1));
  const auto kernel = variant == "atomic"    ? atomic
                      : variant == "modulo"  ? tree<0>
                      : variant == "strided" ? tree<1>
                      : variant == "halving" ? tree<2>
                                             : shuffle;
  measure([&] { kernel<<<variant == "shuffle" ? 264 : n / 256, 256>>>(in, total, n); });
  float sum = 0;
  for (float value : values) sum += value;
  return verdict(download(total, 1)[0] == sum);
}
