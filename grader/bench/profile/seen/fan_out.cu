// variants: one-stream stream-per-block fire-and-forget tail flat
// inputs: 16 256 1536
// nested: timed only, without counters
// That many small pieces of work, each given to a child grid.
#include "../harness.cuh"

__global__ void piece(int* data) { data[blockIdx.x * 128 + threadIdx.x] += 1; }

__global__ void parent(int* data, int kind) {
  int* mine = data + (blockIdx.x * blockDim.x + threadIdx.x) * 128;
  piece<<<1, 128, 0,
          kind == 1   ? cudaStreamFireAndForget
          : kind == 2 ? cudaStreamTailLaunch
                      : 0>>>(mine);
}

__global__ void one_block(int* data, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) piece<<<1, 128>>>(data + i * 128);
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int n = atoi(argv[2]);
  int* data = upload(std::vector<int>(n * 128));
  measure([&] {
    if (variant == "one-stream")
      one_block<<<1, 128>>>(data, n);
    else if (variant == "stream-per-block")
      parent<<<n, 1>>>(data, 0);
    else if (variant == "flat")
      piece<<<n, 128>>>(data);
    else
      parent<<<n / 16, 16>>>(data, variant == "tail" ? 2 : 1);
  });
  return verdict(download(data, n * 128) == std::vector<int>(n * 128, 1));
}
