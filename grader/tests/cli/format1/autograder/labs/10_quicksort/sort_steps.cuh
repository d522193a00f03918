// The serial steps of lab 10. Use them, or write your own. A range [begin, end) includes `begin`
// and leaves out `end`.
#pragma once

__device__ inline void swap_elements(int* data, int a, int b) {
  const int held = data[a];
  data[a] = data[b];
  data[b] = held;
}

/// Takes the last element of a range that is not empty as the pivot, and moves the smaller elements
/// before it and the rest after it.
/// @return Where the pivot now is, which is where it belongs in the sorted array.
__device__ inline int partition_range(int* data, int begin, int end) {
  const int pivot = data[end - 1];
  int middle = begin;
  for (int i = begin; i < end - 1; ++i) {
    if (data[i] < pivot) swap_elements(data, i, middle++);
  }
  swap_elements(data, middle, end - 1);
  return middle;
}

/// Sorts a range in the calling thread, by Shell's method, which is quick on sorted input too.
__device__ inline void sort_serially(int* data, int begin, int end) {
  int gap = 1;
  while (gap < (end - begin) / 3) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3) {
    for (int i = begin + gap; i < end; ++i) {
      const int value = data[i];
      int hole = i;
      for (; hole - gap >= begin && data[hole - gap] > value; hole -= gap) {
        data[hole] = data[hole - gap];
      }
      data[hole] = value;
    }
  }
}
