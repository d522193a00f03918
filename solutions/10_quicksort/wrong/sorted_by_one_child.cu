// Looks at both ends of the range, and has one child sort it all.
// expect: splits-ranges

#include "sort_steps.cuh"

__global__ void sort_all(int* data, int begin, int end) { sort_serially(data, begin, end); }

__global__ void quicksort(int* data, int begin, int end, int depth, int cutoff, int max_depth) {
  if (end - begin <= cutoff) return sort_serially(data, begin, end);
  if (data[begin] > data[end - 1]) swap_elements(data, begin, end - 1);
  sort_all<<<1, 1>>>(data, begin, end);
}
