// Touches both ends of the range, which is no partition, and hands it down to the depth limit.
// expect: splits-ranges

#include "sort_steps.cuh"

__global__ void quicksort(int* data, int begin, int end, int depth, int cutoff, int max_depth) {
  if (end - begin <= cutoff || depth >= max_depth) return sort_serially(data, begin, end);
  if (data[begin] > data[end - 1]) swap_elements(data, begin, end - 1);
  quicksort<<<1, 1>>>(data, begin, end, depth + 1, cutoff, max_depth);
}
