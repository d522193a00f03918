// Runs your quadtree.cu on a real GPU, without the grader, and times it against the host.

#include <algorithm>
#include <cstdio>
#include <random>
#include <vector>

#include "host.cuh"
#include "node.cuh"
#include "timing.cuh"

// Found through -I, so that a build can pick another answer.
#include <quadtree.cu>

struct Tree {
  std::vector<int2> points;
  std::vector<Node> nodes;
};

/// The same tree on one core of the host. The list of nodes serves as the queue of work.
void build_on_host(Tree& tree, int size, int capacity) {
  tree.nodes = {{0, 0, size, 0, static_cast<int>(tree.points.size()), -1}};
  const auto points = tree.points.begin();
  for (std::size_t slot = 0; slot < tree.nodes.size(); ++slot) {
    const Node node = tree.nodes[slot];
    if (node.end - node.begin <= capacity || node.size == 1) continue;
    tree.nodes[slot].first_child = static_cast<int>(tree.nodes.size());
    for (int quarter = 0, begin = node.begin; quarter < 4; ++quarter) {
      const auto is_inside = [&](int2 point) { return quarter_of(node, point) == quarter; };
      const int end = std::partition(points + begin, points + node.end, is_inside) - points;
      tree.nodes.push_back(child_of(node, quarter, begin, end));
      begin = end;
    }
  }
}

/// Whether two subtrees are the same but for their slots and the order of each leaf's points.
bool is_same(const Tree& got, int got_slot, const Tree& wanted, int wanted_slot) {
  if (got_slot < 0 || got_slot >= static_cast<int>(got.nodes.size())) return false;
  const Node& a = got.nodes[got_slot];
  const Node& b = wanted.nodes[wanted_slot];
  if (a.x != b.x || a.y != b.y || a.size != b.size || a.begin != b.begin || a.end != b.end) {
    return false;
  }
  if (b.first_child == -1) {
    return a.first_child == -1 &&
           std::is_permutation(got.points.begin() + a.begin, got.points.begin() + a.end,
                               wanted.points.begin() + a.begin,
                               [](int2 p, int2 q) { return p.x == q.x && p.y == q.y; });
  }
  for (int quarter = 0; quarter < 4; ++quarter) {
    if (!is_same(got, a.first_child + quarter, wanted, b.first_child + quarter)) return false;
  }
  return true;
}

/// Prints a row of the table.
/// @return Whether the GPU built the right tree.
bool compare_builds(int n) {
  const int size = 4096;
  const int capacity = n / 512;  // About 1,400 nodes whatever n is, so the pool will do.
  std::mt19937 random(1);
  std::vector<int2> input(n);
  for (int2& point : input) point = {int(random() % size), int(random() % size)};

  Tree wanted;
  const double host_ms =
      median_ms([&] { wanted.points = input; }, [&] { build_on_host(wanted, size, capacity); });

  DeviceArray<int2> points(input), spare(input);
  DeviceArray<Node> nodes(std::vector<Node>(wanted.nodes.size()));
  DeviceArray<int> node_count(std::vector<int>(1));
  const auto refill = [&] {
    const int one = 1;
    check(cudaMemcpy(node_count.get(), &one, sizeof one, cudaMemcpyHostToDevice), "cudaMemcpy");
    check(cudaMemcpy(points.get(), input.data(), n * sizeof(int2), cudaMemcpyHostToDevice),
          "cudaMemcpy");
  };
  const double nested_ms = median_ms(refill, [&] {
    quadtree<<<1, 1>>>(points.get(), spare.get(), nodes.get(), node_count.get(), n, size, capacity);
  });

  const bool right = is_same({points.to_host(), nodes.to_host()}, 0, wanted, 0);
  std::printf("%8d %6zu %10.3f %10.3f%s\n", n, wanted.nodes.size(), nested_ms, host_ms,
              right ? "" : "  nested is WRONG");
  return right;
}

int main() {
  require_gpu();
  print_gpu_name();
  std::printf("%8s %6s %10s %10s\n", "points", "nodes", "nested ms", "host ms");

  bool right = true;
  for (const int n : {4096, 65536, 1048576}) right &= compare_builds(n);
  return right ? 0 : 1;
}
