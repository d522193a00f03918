// variants: thread-launches block-launches levels
// inputs: 3 5
// nested: timed only, without counters
// Each node of a tree with four children a node is given its depth.
#include "../harness.cuh"

__global__ void by_thread(int* depths, int parent, int depth, int last) {
  const int node = 4 * parent + 1 + threadIdx.x;
  depths[node] = depth;
  if (depth < last) by_thread<<<1, 4>>>(depths, node, depth + 1, last);
}

__global__ void by_block(int* depths, int parent, int depth, int last) {
  const int node = 4 * parent + 1 + blockIdx.x;
  depths[node] = depth;
  if (depth < last) by_block<<<4, 1>>>(depths, node, depth + 1, last);
}

__global__ void by_level(int* depths, int first, int depth, int last) {
  depths[first + blockIdx.x * 4 + threadIdx.x] = depth;
  if (blockIdx.x + threadIdx.x == 0 && depth < last)
    by_level<<<4 * gridDim.x, 4, 0, cudaStreamTailLaunch>>>(depths, 4 * first + 1, depth + 1, last);
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  std::vector<int> wanted{0};
  for (int depth = 1; depth <= n; ++depth) wanted.insert(wanted.end(), 1 << 2 * depth, depth);
  int* depths = upload(std::vector<int>(wanted.size()));
  measure([&] {
    if (variant == "levels")
      by_level<<<1, 4>>>(depths, 1, 1, n);
    else if (variant == "thread-launches")
      by_thread<<<1, 4>>>(depths, 0, 1, n);
    else
      by_block<<<4, 1>>>(depths, 0, 1, n);
  });
  return verdict(download(depths, wanted.size()) == wanted);
}
