// A leaner tree than the solution's: a grid goes on with its left half itself.
#include "merge_steps.cuh"

__global__ void merge_sort(int* data, int* spare, int begin, int end, int cutoff) {
  int width = cutoff;
  sort_serially(data, begin, min(begin + width, end));
  for (; begin + width < end; width *= 2) {
    const int middle = begin + width;
    const int stop = min(middle + width, end);
    merge_sort<<<1, 1, 0, cudaStreamFireAndForget>>>(data, spare, middle, stop, cutoff);
    merge<<<1, 1, 0, cudaStreamTailLaunch>>>(data, spare, begin, middle, stop);
  }
}
