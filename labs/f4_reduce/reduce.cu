// Lab f4: add up an array.
// The lesson is README.md in this folder. Check your work with: ./cdplab check reduce

constexpr int kThreads = 256;

/// Each block adds up its part of in, and adds that sum to *total.
__global__ void add_blocks(const int* in, int* total, int n) {
  // TODO 1: Put this thread's element into shared memory. What should a thread
  //         without one put there? (about 3 lines)

  // TODO 2: Add the upper half to the lower half, until one sum is left.
  //         (about 4 lines)

  // TODO 3: Let one thread hand in the block's sum. (1 line)
}

/// Sets *total to the sum of in[0..n). Both are in the GPU's memory, and *total
/// starts unset. Keep this name and signature.
void reduce(const int* in, int* total, int n) {
  // TODO 4: Prepare *total, and launch. (2 lines)
}
