// variants: host-loop one-block nested
// inputs: 32 128
// nested: timed only, without counters
// All shortest paths, in as many rounds as there are nodes.
#include "../harness.cuh"

__device__ void relax(int* cost, int n, int via, int pair) {
  const int through = cost[pair / n * n + via] + cost[via * n + pair % n];
  if (through < cost[pair]) cost[pair] = through;
}

__global__ void one_round(int* cost, int n, int via) {
  relax(cost, n, via, blockIdx.x * 256 + threadIdx.x);
}

__global__ void all_rounds(int* cost, int n) {
  for (int via = 0; via < n; ++via) {
    for (int pair = threadIdx.x; pair < n * n; pair += blockDim.x) relax(cost, n, via, pair);
    __syncthreads();
  }
}

__global__ void launch_rounds(int* cost, int n) {
  for (int via = 0; via < n; ++via) one_round<<<n * n / 256, 256>>>(cost, n, via);
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  auto wanted = drawn<int>(n * n, 1000);
  int* cost = upload(wanted);
  measure([&] {
    if (variant == "one-block")
      all_rounds<<<1, 1024>>>(cost, n);
    else if (variant == "nested")
      launch_rounds<<<1, 1>>>(cost, n);
    else
      for (int via = 0; via < n; ++via) one_round<<<n * n / 256, 256>>>(cost, n, via);
  });
  for (int via = 0; via < n; ++via)
    for (int p = 0; p < n * n; ++p)
      wanted[p] = std::min(wanted[p], wanted[p / n * n + via] + wanted[via * n + p % n]);
  return verdict(download(cost, n * n) == wanted);
}
