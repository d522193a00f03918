// Breadth first: a grid has a thread for each node of one level, and a tail launch starts the next.
#include "node.cuh"

__global__ void split_level(int2* points, int2* spare, Node* nodes, int* node_count, int first,
                            int capacity) {
  Node& node = nodes[first + blockIdx.x];
  if (node.end - node.begin <= capacity || node.size == 1) return;
  node.first_child = atomicAdd(node_count, 4);
  int to = node.begin;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const int begin = to;
    for (int i = node.begin; i < node.end; ++i) {
      if (quarter_of(node, points[i]) == quarter) spare[to++] = points[i];
    }
    nodes[node.first_child + quarter] = child_of(node, quarter, begin, to);
  }
  for (int i = node.begin; i < node.end; ++i) points[i] = spare[i];
}

__global__ void next_level(int2* points, int2* spare, Node* nodes, int* node_count, int first,
                           int capacity) {
  const int end = *node_count;
  if (end == first) return;
  split_level<<<end - first, 1>>>(points, spare, nodes, node_count, first, capacity);
  next_level<<<1, 1, 0, cudaStreamTailLaunch>>>(points, spare, nodes, node_count, end, capacity);
}

__global__ void quadtree(int2* points, int2* spare, Node* nodes, int* node_count, int n, int size,
                         int capacity) {
  nodes[0] = {0, 0, size, 0, n, -1};
  next_level<<<1, 1>>>(points, spare, nodes, node_count, 0, capacity);
}
