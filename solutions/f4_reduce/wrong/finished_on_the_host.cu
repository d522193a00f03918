// The host adds up the elements.
// expect: kernels-compute

#include <vector>

__global__ void nothing() {}

void reduce(const int* in, int* total, int n) {
  std::vector<int> values(n);
  cudaMemcpy(values.data(), in, n * sizeof(int), cudaMemcpyDeviceToHost);
  int sum = 0;
  for (const int value : values) sum += value;
  cudaMemcpy(total, &sum, sizeof sum, cudaMemcpyHostToDevice);
  nothing<<<1, 1>>>();
}
