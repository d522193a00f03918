// What `cdplab profile` compares your answer with: the same partitions with no launch. One block of
// 1,024 threads takes the ranges level by level, with a barrier between two levels.

#include "sort_steps.cuh"

constexpr int kDeepest = 10;  // A level then has at most 1,024 ranges, one for each thread.

__global__ void quicksort(int* data, int begin, int end, int depth, int cutoff, int max_depth) {
  __shared__ int2 ranges[1 << kDeepest];
  // Neighbouring ranges go to different warps, so that they do not wait for each other.
  const int mine = threadIdx.x % 32 * 32 + threadIdx.x / 32;
  const int levels = max(0, min(max_depth - depth, kDeepest));
  int2 range = mine == 0 ? int2{begin, end} : int2{0, 0};
  for (int level = 0; level < levels; ++level) {
    // A thread keeps the left side of its range, and hands the right side to one that has none.
    const int busy = 1 << level;
    if (mine < busy) {
      int2 right{0, 0};
      if (range.y - range.x > cutoff) {
        const int pivot = partition_range(data, range.x, range.y);
        right = {pivot + 1, range.y};
        range.y = pivot;
      }
      ranges[busy + mine] = right;
    }
    __syncthreads();
    if (mine >= busy && mine < 2 * busy) range = ranges[mine];
  }
  sort_serially(data, range.x, range.y);
}
