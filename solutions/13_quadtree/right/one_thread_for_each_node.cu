// A grid of one thread gets its node as an argument, writes it itself, and partitions in place.
#include "node.cuh"

__global__ void build(int2* points, Node* nodes, int* node_count, Node node, int slot, int most) {
  if (node.end - node.begin > most && node.size > 1) {
    node.first_child = atomicAdd(node_count, 4);
    int begin = node.begin;
    for (int quarter = 0; quarter < 4; ++quarter) {
      int end = begin;
      for (int i = begin; i < node.end; ++i) {
        const int2 point = points[i];
        if (quarter_of(node, point) != quarter) continue;
        points[i] = points[end];
        points[end++] = point;
      }
      build<<<1, 1>>>(points, nodes, node_count, child_of(node, quarter, begin, end),
                      node.first_child + quarter, most);
      begin = end;
    }
  }
  nodes[slot] = node;
}

__global__ void quadtree(int2* points, int2* spare, Node* nodes, int* node_count, int n, int size,
                         int capacity) {
  build<<<1, 1>>>(points, nodes, node_count, Node{0, 0, size, 0, n, -1}, 0, capacity);
}
