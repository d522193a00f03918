#include "merge_steps.cuh"

/// Sorts data[begin..end) into ascending order.
__global__ void merge_sort(int* data, int* spare, int begin, int end, int cutoff) {
  // TODO: Sort a short range here. For a long one, launch for the halves and the merge. (5 lines)
}
