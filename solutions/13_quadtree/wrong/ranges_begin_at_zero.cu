// The children's ranges are counted from 0, not from their parent's begin.
// expect: sound-tree
#include "node.cuh"

__global__ void split(int2* points, int2* spare, Node* nodes, int* node_count, int first,
                      int capacity) {
  const int slot = first + blockIdx.x;
  const Node node = nodes[slot];
  if (node.end - node.begin <= capacity || node.size == 1) return;

  __shared__ int counts[4];
  if (threadIdx.x < 4) counts[threadIdx.x] = 0;
  __syncthreads();  // The counts are zero.
  for (int i = node.begin + threadIdx.x; i < node.end; i += blockDim.x) {
    spare[i] = points[i];
    atomicAdd(&counts[quarter_of(node, points[i])], 1);
  }
  __syncthreads();  // The counts are complete.

  __shared__ int next[4];  // Where each quarter's next point goes.
  if (threadIdx.x == 0) {
    const int children = atomicAdd(node_count, 4);
    nodes[slot].first_child = children;
    int begin = 0;
    for (int quarter = 0; quarter < 4; ++quarter) {
      nodes[children + quarter] = child_of(node, quarter, begin, begin + counts[quarter]);
      next[quarter] = begin;
      begin += counts[quarter];
    }
  }
  __syncthreads();  // The ranges are known.
  for (int j = node.begin + threadIdx.x; j < node.end; j += blockDim.x) {
    points[atomicAdd(&next[quarter_of(node, spare[j])], 1)] = spare[j];
  }

  __syncthreads();  // The points are in place, so the children are sure to see them.
  if (threadIdx.x != 0) return;
  split<<<4, 64, 0, cudaStreamFireAndForget>>>(points, spare, nodes, node_count,
                                               nodes[slot].first_child, capacity);
}

__global__ void quadtree(int2* points, int2* spare, Node* nodes, int* node_count, int n, int size,
                         int capacity) {
  nodes[0] = {.x = 0, .y = 0, .size = size, .begin = 0, .end = n, .first_child = -1};
  split<<<1, 64>>>(points, spare, nodes, node_count, 0, capacity);
}
