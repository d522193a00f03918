// variants: cursor block-cursor cursors
// inputs: 524288
// The odd numbers are listed, in any order.
#include "../harness.cuh"

__global__ void by_cursor(const int* in, int* out, int* counts, int lists) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int value = in[i], list = value / 2 % lists;
  if (value % 2 == 1) out[list * 65536 + atomicAdd(counts + list, 1)] = value;
}

__global__ void by_block(const int* in, int* out, int* count) {
  __shared__ int taken, first;
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (threadIdx.x == 0) taken = 0;
  __syncthreads();
  const int value = in[i];
  const int place = value % 2 == 1 ? atomicAdd(&taken, 1) : -1;
  __syncthreads();
  if (threadIdx.x == 0) first = atomicAdd(count, taken);
  __syncthreads();
  if (place >= 0) out[first + place] = value;
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  const auto values = drawn<int>(n, 1 << 20);
  int *in = upload(values), *out = upload(std::vector<int>(n)),
      *counts = upload(std::vector<int>(8));
  measure([&] {
    if (variant == "block-cursor")
      by_block<<<n / 256, 256>>>(in, out, counts);
    else
      by_cursor<<<n / 256, 256>>>(in, out, counts, variant == "cursors" ? 8 : 1);
  });
  int missing = 0;
  for (int value : values) missing += value % 2;
  for (int count : download(counts, 8)) missing -= count;
  return verdict(missing == 0);
}
