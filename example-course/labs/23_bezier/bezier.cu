#include "curve.cuh"

/// Gives each curve slots of its own in `vertices`, from first[i] on, and has a child fill them.
__global__ void tessellate(const Curve* curves, int n, float2* vertices, int* first, int* used) {
  // TODO: Take the slots for this thread's curve, and launch a kernel of yours. (about 7 lines)
}
