// variants: direct tiled padded
// inputs: 2048
#include "../harness.cuh"

__global__ void direct(const float* in, float* out, int n) {
  const int x = blockIdx.x * 32 + threadIdx.x;
  for (int y = blockIdx.y * 32 + threadIdx.y; y < (blockIdx.y + 1) * 32; y += 8)
    out[x * n + y] = in[y * n + x];
}

template <int Width>
__global__ void tiled(const float* in, float* out, int n) {
  __shared__ float tile[32][Width];
  for (int r = threadIdx.y; r < 32; r += 8)
    tile[r][threadIdx.x] = in[(blockIdx.y * 32 + r) * n + blockIdx.x * 32 + threadIdx.x];
  __syncthreads();
  for (int r = threadIdx.y; r < 32; r += 8)
    out[(blockIdx.x * 32 + r) * n + blockIdx.y * 32 + threadIdx.x] = tile[threadIdx.x][r];
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  const auto values = drawn<float>(n * n, 1000);
  float *in = upload(values), *out = upload(std::vector<float>(n * n));
  const auto kernel = variant == "direct" ? direct : variant == "tiled" ? tiled<32> : tiled<33>;
  measure([&] { kernel<<<dim3(n / 32, n / 32), dim3(32, 8)>>>(in, out, n); });
  const auto got = download(out, n * n);
  bool right = true;
  for (int i = 0; i < n * n; ++i) right &= got[i] == values[i % n * n + i / n];
  return verdict(right);
}
