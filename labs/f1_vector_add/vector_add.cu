// Lab f1: add two arrays on the GPU.
// The lesson is README.md in this folder. Check your work with: ./cdplab check vector_add

#include <cstdio>

/// Sets c[i] to a[i] + b[i]. These three pointers are to the GPU's memory.
__global__ void add(const float* a, const float* b, float* c, int n) {
  // TODO 1: Find this thread's element, and add. What should a thread without
  //         an element do? (about 2 lines)
}

/// Sets c[i] to a[i] + b[i] for each i below n. Keep this name and signature.
/// It runs on the host, and these three pointers are to the host's memory.
void vector_add(const float* a, const float* b, float* c, int n) {
  // TODO 2: Allocate three arrays on the GPU, and copy the inputs there. Sizes
  //         are in bytes. (about 7 lines)

  // TODO 3: Launch enough blocks of threads to cover n. (about 3 lines)

  // TODO 4: Copy the sums back into c, and free what you allocated. (4 lines)
}
