// Lab 13: a node of the tree, and the geometry of its quarters. The grader uses its own copy.
#pragma once

/// A square cell, and the points that lie in it.
struct Node {
  int x, y;         ///< The cell holds the points from (x, y) to (x + size - 1, y + size - 1).
  int size;         ///< A power of two.
  int begin, end;   ///< Those points are points[begin..end).
  int first_child;  ///< The slot of the first of its four children, or -1 in a leaf.
};

/// Which quarter of a node's cell holds a point: 0 and 1 have the smaller y, 0 and 2 the smaller x.
__host__ __device__ inline int quarter_of(const Node& node, int2 point) {
  const int half = node.size / 2;
  return (point.x >= node.x + half ? 1 : 0) + (point.y >= node.y + half ? 2 : 0);
}

/// A leaf for one quarter of a node's cell, with the points in points[begin..end).
__host__ __device__ inline Node child_of(const Node& node, int quarter, int begin, int end) {
  const int half = node.size / 2;
  return {node.x + quarter % 2 * half, node.y + quarter / 2 * half, half, begin, end, -1};
}
