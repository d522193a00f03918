// variants: loop implicit fire-and-forget
// inputs: 16 512
// nested: timed only, without counters
// That many of 4,096 segments are long, and together hold half a million elements to scale.
#include "../harness.cuh"

__global__ void scale(float* data, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) data[i] *= 3;
}

template <int Way>
__global__ void by_segment(const int* starts, float* data) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int first = starts[i], count = starts[i + 1] - first;
  if (Way > 0 && count > 256)
    scale<<<(count + 255) / 256, 256, 0, Way == 2 ? cudaStreamFireAndForget : 0>>>(data + first,
                                                                                   count);
  else
    for (int k = 0; k < count; ++k) data[first + k] *= 3;
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  std::vector<int> bounds{0};
  for (int i = 0; i < 4096; ++i)
    bounds.push_back(bounds.back() + (i % (4096 / n) == 1 ? 524288 / n : draw(12)));
  auto wanted = drawn<float>(bounds.back(), 100);
  int* starts = upload(bounds);
  float* data = upload(wanted);
  const auto kernel = variant == "loop"       ? by_segment<0>
                      : variant == "implicit" ? by_segment<1>
                                              : by_segment<2>;
  measure([&] { kernel<<<16, 256>>>(starts, data); });
  for (float& value : wanted) value *= 3;
  return verdict(download(data, wanted.size()) == wanted);
}
