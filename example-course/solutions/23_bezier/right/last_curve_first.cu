// Another layout than the solution's, and one child for all the curves.
#include "curve.cuh"

__global__ void fill(const Curve* curves, float2* vertices, const int* first) {
  const Curve curve = curves[blockIdx.x];
  for (int k = threadIdx.x; k < curve.count; k += blockDim.x) {
    vertices[first[blockIdx.x] + k] = vertex_of(curve, k);
  }
}

__global__ void tessellate(const Curve* curves, int n, float2* vertices, int* first, int* used) {
  if (blockIdx.x != 0 || threadIdx.x != 0) return;
  for (int i = n - 1; i >= 0; --i) first[i] = atomicAdd(used, curves[i].count);
  fill<<<n, 32>>>(curves, vertices, first);
}
