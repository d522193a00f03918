#pragma once

/// Sorts data[begin..end) by insertion.
__device__ inline void sort_serially(int* data, int begin, int end) {
  for (int i = begin + 1; i < end; ++i) {
    const int value = data[i];
    int to = i;
    for (; to > begin && data[to - 1] > value; --to) data[to] = data[to - 1];
    data[to] = value;
  }
}

/// Merges the sorted runs data[begin..middle) and data[middle..end). Launch it with one thread.
__global__ void merge(int* data, int* spare, int begin, int middle, int end) {
  for (int to = begin, left = begin, right = middle; to < end; ++to) {
    const bool takes_left = right == end || (left < middle && data[left] <= data[right]);
    spare[to] = data[takes_left ? left++ : right++];
  }
  for (int i = begin; i < end; ++i) data[i] = spare[i];
}
