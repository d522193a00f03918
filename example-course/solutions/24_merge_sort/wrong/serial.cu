// A shortcut: one thread sorts everything.
// expect: sorts-or-merges
#include "merge_steps.cuh"

__global__ void merge_sort(int* data, int* spare, int begin, int end, int cutoff) {
  sort_serially(data, begin, end);
}
