// Another thread may take slots between the read and the addition.
// expect: race
#include "curve.cuh"

__global__ void fill(Curve curve, float2* slots) {
  slots[threadIdx.x] = vertex_of(curve, threadIdx.x);
}

__global__ void tessellate(const Curve* curves, int n, float2* vertices, int* first, int* used) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  first[i] = *used;
  atomicAdd(used, curves[i].count);
  fill<<<1, curves[i].count>>>(curves[i], vertices + first[i]);
}
