// variants: nested tail host loop
// inputs: 8 200
// nested: timed only, without counters
// That many steps, each of which needs the one before it.
#include "../harness.cuh"

__global__ void step(int* data, int left, int kind) {
  data[threadIdx.x] += 1;
  __syncthreads();
  if (threadIdx.x == 0 && left > 1)
    step<<<1, 256, 0, kind == 1 ? cudaStreamTailLaunch : 0>>>(data, left - 1, kind);
}

__global__ void plain_step(int* data) { data[threadIdx.x] += 1; }

__global__ void loop(volatile int* data, int steps) {
  for (int i = 0; i < steps; ++i) {
    data[threadIdx.x] = data[threadIdx.x] + 1;
    __syncthreads();
  }
}

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int steps = atoi(argv[2]);
  int* data = upload(std::vector<int>(256));
  measure([&] {
    if (variant == "host")
      for (int i = 0; i < steps; ++i) plain_step<<<1, 256>>>(data);
    else if (variant == "loop")
      loop<<<1, 256>>>(data, steps);
    else
      step<<<1, 256>>>(data, steps, variant == "tail");
  });
  return verdict(download(data, 256) == std::vector<int>(256, steps));
}
