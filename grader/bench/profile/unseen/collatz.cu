// variants: thread-each few-threads
// inputs: 65536
// The steps that each number takes to reach 1, which differ from lane to lane.
#include "../harness.cuh"

__host__ __device__ int steps_from(unsigned long long x) {
  int steps = 0;
  for (; x > 1; ++steps) x = x % 2 == 0 ? x / 2 : 3 * x + 1;
  return steps;
}

__global__ void count(int* steps, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    steps[i] = steps_from(i);
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  int* steps = upload(std::vector<int>(n));
  measure([&] { count<<<variant == "few-threads" ? 8 : n / 128, 128>>>(steps, n); });
  std::vector<int> wanted(n);
  for (int i = 0; i < n; ++i) wanted[i] = steps_from(i);
  return verdict(download(steps, n) == wanted);
}
