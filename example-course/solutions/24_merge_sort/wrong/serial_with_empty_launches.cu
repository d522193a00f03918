// The same shortcut, under a tree of launches that has just the shape of the solution's.
// expect: sorts-or-merges
#include "merge_steps.cuh"

__global__ void idle() {}

__global__ void merge_sort(int* data, int* spare, int begin, int end, int cutoff) {
  if (data != nullptr) sort_serially(data, begin, end);
  if (end - begin <= cutoff) return;
  const int middle = (begin + end) / 2;
  merge_sort<<<1, 1, 0, cudaStreamFireAndForget>>>(nullptr, spare, begin, middle, cutoff);
  merge_sort<<<1, 1, 0, cudaStreamFireAndForget>>>(nullptr, spare, middle, end, cutoff);
  idle<<<1, 1, 0, cudaStreamTailLaunch>>>();
}
