// A right answer to lab 03 that includes cooperative groups.
#include <cooperative_groups.h>

__global__ void add_one(int* element) { *element += 1; }

__global__ void parent_double(int* data, int n) {
  const auto block = cooperative_groups::this_thread_block();
  const int i = block.group_index().x * block.size() + block.thread_rank();
  if (i >= n) return;
  data[i] *= 2;
  add_one<<<1, 1>>>(&data[i]);
}
