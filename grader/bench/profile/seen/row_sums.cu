// variants: thread warp nested nested-atomic
// inputs: even few-huge many-long
// nested: timed only, without counters
#include "../harness.cuh"

__device__ float warp_sum(float value) {
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_down_sync(~0u, value, offset);
  return value;
}

__global__ void long_row(const float* values, int count, float* sum, bool each_adds) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  const float mine = i < count ? values[i] : 0;
  const float added = each_adds ? mine : warp_sum(mine);
  if (each_adds || threadIdx.x % 32 == 0) atomicAdd(sum, added);
}

template <bool Nest>
__global__ void by_thread(const int* offsets, const float* values, float* sums, bool each_adds) {
  const int row = blockIdx.x * 256 + threadIdx.x, first = offsets[row],
            count = offsets[row + 1] - first;
  if constexpr (Nest) {
    if (count > 1024) {
      long_row<<<(count + 255) / 256, 256, 0, cudaStreamFireAndForget>>>(values + first, count,
                                                                         sums + row, each_adds);
      return;
    }
  }
  float sum = 0;
  for (int i = 0; i < count; ++i) sum += values[first + i];
  sums[row] = sum;
}

__global__ void by_warp(const int* offsets, const float* values, float* sums) {
  const int row = blockIdx.x * 8 + threadIdx.x / 32;
  float sum = 0;
  for (int i = offsets[row] + threadIdx.x % 32; i < offsets[row + 1]; i += 32) sum += values[i];
  sum = warp_sum(sum);
  if (threadIdx.x % 32 == 0) sums[row] = sum;
}

int main(int, char** argv) {
  const std::string variant = argv[1], input = argv[2];
  const int rows = 32768;
  std::vector<int> starts{0};
  for (int row = 0; row < rows; ++row) {
    const int count = input == "few-huge" && row % 8192 == 77 ? 200000
                      : input == "many-long" && row % 64 == 5 ? 1500
                                                              : draw(16);
    starts.push_back(starts.back() + count);
  }
  const auto entries = drawn<float>(starts.back(), 4);
  int* offsets = upload(starts);
  float *values = upload(entries), *sums = upload(std::vector<float>(rows));
  measure([&] {
    if (variant == "thread")
      by_thread<false><<<rows / 256, 256>>>(offsets, values, sums, false);
    else if (variant == "warp")
      by_warp<<<rows / 8, 256>>>(offsets, values, sums);
    else
      by_thread<true><<<rows / 256, 256>>>(offsets, values, sums, variant == "nested-atomic");
  });
  std::vector<float> wanted(rows);
  for (int row = 0; row < rows; ++row)
    for (int i = starts[row]; i < starts[row + 1]; ++i) wanted[row] += entries[i];
  return verdict(download(sums, rows) == wanted);
}
