// variants: nested levels
// inputs: 1024 16384
// nested: timed only, without counters
// Runs are merged by one thread each: after two children in a tail launch, or level by level.
#include "../harness.cuh"

__device__ void merge(int* data, int* spare, int count) {
  int left = 0, right = count / 2;
  for (int i = 0; i < count; ++i)
    spare[i] = right == count || (left < count / 2 && data[left] <= data[right]) ? data[left++]
                                                                                 : data[right++];
  for (int i = 0; i < count; ++i) data[i] = spare[i];
}

__global__ void merge_runs(int* data, int* spare, int count) {
  merge(data + blockIdx.x * count, spare + blockIdx.x * count, count);
}

__global__ void sort(int* data, int* spare, int count) {
  if (count <= 64) {
    for (int run = 2; run <= count; run *= 2)
      for (int at = 0; at < count; at += run) merge(data + at, spare + at, run);
    return;
  }
  for (int at = 0; at < count; at += count / 2)
    sort<<<1, 1, 0, cudaStreamFireAndForget>>>(data + at, spare + at, count / 2);
  merge_runs<<<1, 1, 0, cudaStreamTailLaunch>>>(data, spare, count);
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  auto wanted = drawn<int>(n, 1 << 20);
  int *data = upload(wanted), *spare = upload(wanted);
  measure([&] {
    if (variant == "nested")
      sort<<<1, 1>>>(data, spare, n);
    else
      for (int run = 2; run <= n; run *= 2) merge_runs<<<n / run, 1>>>(data, spare, run);
  });
  std::sort(wanted.begin(), wanted.end());
  return verdict(download(data, n) == wanted);
}
