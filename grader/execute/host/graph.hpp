/// @file
/// A graph as the host builds it, and its translation for the simulator.
#pragma once

#include <driver_types.h>

#include <map>
#include <variant>
#include <vector>

#include "execute/host/queue.hpp"
#include "sim/work.hpp"

namespace cdplab::execute::host {

/// What one call puts into a stream, or one node into a graph.
struct Operation {
  cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
  sim::Graph body;  ///< Several steps for a 3D copy or a child graph.
  /// As the program may read them back from a node.
  std::variant<std::monostate, cudaKernelNodeParams, cudaMemcpy3DParms, cudaMemsetParams,
               cudaHostNodeParams>
      parameters;

  /// Adds a step after the others.
  void append(sim::Work work);
  /// Roughly what it takes to keep.
  [[nodiscard]] std::size_t bytes() const;
};

using NodeList = std::vector<cudaGraphNode_t>;

struct HostGraph {
  struct Node {
    Operation operation;
    NodeList after;
    bool is_enabled = true;
    cudaGraphNode_t original = nullptr;  ///< In a clone.
  };

  std::map<cudaGraphNode_t, Node> nodes;  ///< Oldest first.

  cudaGraphNode_t add(Operation operation, NodeList after);
  /// Refuses a node that is not in this graph.
  [[nodiscard]] Node& at(cudaGraphNode_t node);
  void remove(cudaGraphNode_t node);

  /// Counts one more copy of it against the Allowance.
  void pay_for_copy() const;
  [[nodiscard]] HostGraph clone() const;
  /// Whether each of @p earlier is one of @p later, or ordered before one.
  [[nodiscard]] bool precede(const NodeList& earlier, NodeList later) const;
  /// Refuses a graph with a cycle.
  [[nodiscard]] sim::Graph flatten() const;

  /// Takes the operations of a graph of the same shape, or else changes nothing.
  [[nodiscard]] cudaGraphExecUpdateResult update_from(const HostGraph& other);
};

struct GraphExec {
  HostGraph graph;  ///< Its nodes have the handles of those that it was made from.
  unsigned long long flags = 0;
  Ticket last_launch;

  [[nodiscard]] sim::Graph flatten() const;
};

}  // namespace cdplab::execute::host
