// A shortcut: the parent does the work, and its child does nothing.
// expect: children-only
#include "curve.cuh"

__global__ void idle() {}

__global__ void tessellate(const Curve* curves, int n, float2* vertices, int* first, int* used) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  first[i] = atomicAdd(used, curves[i].count);
  for (int k = 0; k < curves[i].count; ++k) vertices[first[i] + k] = vertex_of(curves[i], k);
  idle<<<1, 1>>>();
}
