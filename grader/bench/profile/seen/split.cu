// variants: implicit named flat
// inputs: 4 9
// nested: timed only, without counters
// A range is halved to that depth, and each leaf does a little work.
#include "../harness.cuh"

__device__ void leaf(int* data, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) data[i] = data[i] * 3 + 1;
}

__global__ void halve(int* data, int count, int depth, bool named) {
  if (depth == 0) return leaf(data, count);
  if (threadIdx.x != 0) return;
  for (int half = 0; half < 2; ++half) {
    cudaStream_t stream = 0;
    if (named) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    halve<<<1, 64, 0, stream>>>(data + half * count / 2, count / 2, depth - 1, named);
    if (named) cudaStreamDestroy(stream);
  }
}

__global__ void flat(int* data, int count) { leaf(data + blockIdx.x * count, count); }

int main(int, char** argv) {
  const std::string variant = argv[1];
  const int depth = atoi(argv[2]), n = 262144;
  int* data = upload(std::vector<int>(n, 2));
  measure([&] {
    if (variant == "flat")
      flat<<<1 << depth, 64>>>(data, n >> depth);
    else
      halve<<<1, 64>>>(data, n, depth, variant == "named");
  });
  return verdict(download(data, n) == std::vector<int>(n, 7));
}
