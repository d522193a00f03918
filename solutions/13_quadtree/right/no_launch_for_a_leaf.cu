// A thread for each quarter, which launches only if that quarter must be split in turn.
#include "node.cuh"

__device__ bool is_crowded(const Node& node, int capacity) {
  return node.size > 1 && node.end - node.begin > capacity;
}

__global__ void split(int2* points, int2* spare, Node* nodes, int* node_count, int slot,
                      int capacity) {
  const Node node = nodes[slot];
  const int quarter = threadIdx.x;
  int begin = node.begin;
  for (int i = node.begin; i < node.end; ++i) begin += quarter_of(node, points[i]) < quarter;
  int end = begin;
  for (int i = node.begin; i < node.end; ++i) {
    if (quarter_of(node, points[i]) == quarter) spare[end++] = points[i];
  }
  __syncthreads();
  if (quarter == 0) nodes[slot].first_child = atomicAdd(node_count, 4);
  __syncthreads();

  for (int i = begin; i < end; ++i) points[i] = spare[i];
  const int child = nodes[slot].first_child + quarter;
  nodes[child] = child_of(node, quarter, begin, end);
  if (is_crowded(nodes[child], capacity)) {
    split<<<1, 4, 0, cudaStreamFireAndForget>>>(points, spare, nodes, node_count, child, capacity);
  }
}

__global__ void quadtree(int2* points, int2* spare, Node* nodes, int* node_count, int n, int size,
                         int capacity) {
  nodes[0] = {0, 0, size, 0, n, -1};
  if (is_crowded(nodes[0], capacity))
    split<<<1, 4>>>(points, spare, nodes, node_count, 0, capacity);
}
