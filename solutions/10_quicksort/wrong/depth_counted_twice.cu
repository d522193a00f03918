// The right side goes down two levels at a time, so it is sorted too early.
// expect: splits-ranges

#include "sort_steps.cuh"

__global__ void quicksort(int* data, int begin, int end, int depth, int cutoff, int max_depth) {
  if (end - begin <= cutoff || depth >= max_depth) {
    sort_serially(data, begin, end);
    return;
  }

  const int pivot = partition_range(data, begin, end);
  if (pivot - begin > 1) {
    quicksort<<<1, 1, 0, cudaStreamFireAndForget>>>(data, begin, pivot, depth + 1, cutoff,
                                                    max_depth);
  }
  if (end - (pivot + 1) > 1) {
    quicksort<<<1, 1, 0, cudaStreamFireAndForget>>>(data, pivot + 1, end, depth + 2, cutoff,
                                                    max_depth);
  }
}
