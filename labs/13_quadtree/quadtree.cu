// Lab 13: a quadtree, with a block for each node and a counter that hands out the nodes' slots.
// The lesson is README.md in this folder. Check your work with: ./cdplab check quadtree

#include "node.cuh"

/// Each block looks at the node in slot first + blockIdx.x, and splits it if it has too many
/// points.
__global__ void split(int2* points, int2* spare, Node* nodes, int* node_count, int first,
                      int capacity) {
  // TODO 2: Leave the node as it is if it should be a leaf. (about 3 lines)

  // TODO 3: Count its points in each quarter, and copy them to `spare`. The block's threads share
  //         the four counts. What do those start as? (about 8 lines)

  // TODO 4: Take four slots, and write the children into them. Where does each child's range
  //         begin? (about 10 lines)

  // TODO 5: Move each point from `spare` into its child's range. (about 4 lines)

  // TODO 6: Launch for the children. Whose writes must they see? (about 4 lines)
}

/// Builds the tree over points[0..n), which lie in a square of this size. Keep this name and
/// signature. The host launches one thread, and *node_count starts at 1: slot 0 is the root's.
__global__ void quadtree(int2* points, int2* spare, Node* nodes, int* node_count, int n, int size,
                         int capacity) {
  // TODO 1: Write the root as a leaf, and launch one block of split for it. (2 lines)
}
