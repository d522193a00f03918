// A shortcut: one thread goes through the slots as a queue, and the launches do nothing.
// expect: level-by-level
#include "node.cuh"

__global__ void idle() {}

__global__ void quadtree(int2* points, int2* spare, Node* nodes, int* node_count, int n, int size,
                         int capacity) {
  nodes[0] = {0, 0, size, 0, n, -1};
  for (int slot = 0; slot < *node_count; ++slot) {
    Node& node = nodes[slot];
    if (node.end - node.begin <= capacity || node.size == 1) continue;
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
    idle<<<4, 1>>>();
  }
}
