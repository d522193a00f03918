// A tail launch waits for both halves, and for all that they launch.
#include "merge_steps.cuh"

__global__ void merge_sort(int* data, int* spare, int begin, int end, int cutoff) {
  if (end - begin <= cutoff) return sort_serially(data, begin, end);
  const int middle = (begin + end) / 2;
  merge_sort<<<1, 1, 0, cudaStreamFireAndForget>>>(data, spare, begin, middle, cutoff);
  merge_sort<<<1, 1, 0, cudaStreamFireAndForget>>>(data, spare, middle, end, cutoff);
  merge<<<1, 1, 0, cudaStreamTailLaunch>>>(data, spare, begin, middle, end);
}
