// A fixed grid strides over the data and adds in place. Every call is checked, and a class frees.

#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call)                                                             \
  if (const cudaError_t error = (call); error != cudaSuccess) {                 \
    std::fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(error)); \
    std::exit(1);                                                               \
  }

namespace {

struct Buffer {
  Buffer(const float* from, int n) {
    CHECK(cudaMalloc(&data, n * sizeof(float)));
    CHECK(cudaMemcpy(data, from, n * sizeof(float), cudaMemcpyHostToDevice));
  }
  ~Buffer() { cudaFree(data); }
  float* data = nullptr;
};

__global__ void add_to(float* sum, const float* more, int n) {
  const int stride = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) sum[i] += more[i];
}

}  // namespace

extern "C" void vector_add(const float* a, const float* b, float* c, int n) {
  Buffer sum(a, n), more(b, n);
  add_to<<<32, 256>>>(sum.data, more.data, n);
  CHECK(cudaGetLastError());
  std::vector<float> result(n);
  CHECK(cudaMemcpy(result.data(), sum.data, n * sizeof(float), cudaMemcpyDeviceToHost));
  for (int i = 0; i < n; ++i) c[i] = result[i];
  std::printf("added %d pairs\n", n);
}
