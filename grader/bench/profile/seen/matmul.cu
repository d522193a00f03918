// variants: by-rows by-columns tiled
// inputs: 250 384
#include "../harness.cuh"

template <bool LanesAlongRow>
__global__ void plain(const float* a, const float* b, float* c, int n) {
  const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  const int row = LanesAlongRow ? y : x, column = LanesAlongRow ? x : y;
  if (row >= n || column >= n) return;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + column];
  c[row * n + column] = sum;
}

__global__ void tiled(const float* a, const float* b, float* c, int n) {
  __shared__ float left[16][16], right[16][16];
  const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 16 + y,
            column = blockIdx.x * 16 + x;
  float sum = 0;
  for (int base = 0; base < n; base += 16) {
    left[y][x] = row < n && base + x < n ? a[row * n + base + x] : 0;
    right[y][x] = column < n && base + y < n ? b[(base + y) * n + column] : 0;
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  if (row < n && column < n) c[row * n + column] = sum;
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]), tiles = (n + 15) / 16;
  const auto left = drawn<float>(n * n, 8), right = drawn<float>(n * n, 8);
  float *a = upload(left), *b = upload(right), *c = upload(std::vector<float>(n * n));
  const auto kernel = variant == "tiled"        ? tiled
                      : variant == "by-columns" ? plain<true>
                                                : plain<false>;
  measure([&] { kernel<<<dim3(tiles, tiles), dim3(16, 16)>>>(a, b, c, n); });
  const auto got = download(c, n * n);
  bool same = true;
  for (int i = 0; i < n * n; i += 97) {
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += left[i / n * n + k] * right[k * n + i % n];
    same &= got[i] == sum;
  }
  return verdict(same);
}
