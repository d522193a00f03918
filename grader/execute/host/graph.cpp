#include "execute/host/graph.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "execute/host/handles.hpp"

namespace cdplab::execute::host {
namespace {

// Copies a body behind some steps of a larger graph. Gives the step that ends it.
std::size_t splice(sim::Graph& whole, const sim::Graph& body,
                   const std::vector<std::size_t>& after) {
  const std::size_t base = whole.nodes.size();
  std::vector<std::size_t> added;
  for (sim::Graph::Node step : body.nodes) {
    for (std::size_t& earlier : step.after) earlier += base;
    if (step.after.empty()) step.after = after;
    added.push_back(whole.nodes.size());
    whole.nodes.push_back(std::move(step));
  }
  if (added.size() != 1) whole.nodes.push_back({sim::Marker{}, added.empty() ? after : added});
  return whole.nodes.size() - 1;
}

// Each node's dependencies, by their places in the graph.
std::vector<std::vector<std::size_t>> shape_of(const HostGraph& graph) {
  std::map<cudaGraphNode_t, std::size_t> places;
  for (const auto& [handle, node] : graph.nodes) places.emplace(handle, places.size());
  std::vector<std::vector<std::size_t>> shape;
  for (const auto& [handle, node] : graph.nodes) {
    std::vector<std::size_t>& after = shape.emplace_back();
    for (cudaGraphNode_t earlier : node.after) after.push_back(places.at(earlier));
  }
  return shape;
}

}  // namespace

std::size_t Operation::bytes() const {
  std::size_t total = sizeof(HostGraph::Node);
  for (const sim::Graph::Node& step : body.nodes) {
    const auto* launch = std::get_if<sim::KernelLaunch>(&step.work);
    total += sizeof step + step.after.size() * sizeof(std::size_t) +
             (launch == nullptr ? 0 : launch->arguments.size());
  }
  return total;
}

void Operation::append(sim::Work work) {
  std::vector<std::size_t> after;
  if (!body.nodes.empty()) after.push_back(body.nodes.size() - 1);
  body.nodes.push_back({std::move(work), std::move(after)});
}

cudaGraphNode_t HostGraph::add(Operation operation, NodeList after) {
  for (cudaGraphNode_t earlier : after) require(nodes.contains(earlier));
  allowance().keep(operation.bytes() + after.size() * sizeof(cudaGraphNode_t));
  auto* const handle = new_handle<cudaGraphNode_t>();
  nodes[handle] = {.operation = std::move(operation), .after = std::move(after)};
  return handle;
}

HostGraph::Node& HostGraph::at(cudaGraphNode_t node) {
  require(nodes.contains(node));
  return nodes.at(node);
}

void HostGraph::remove(cudaGraphNode_t node) {
  nodes.erase(node);
  for (auto& [handle, other] : nodes) std::erase(other.after, node);
}

void HostGraph::pay_for_copy() const {
  for (const auto& [handle, node] : nodes) {
    allowance().keep(node.operation.bytes() + node.after.size() * sizeof(cudaGraphNode_t));
  }
}

HostGraph HostGraph::clone() const {
  pay_for_copy();
  std::map<cudaGraphNode_t, cudaGraphNode_t> twins;
  for (const auto& [handle, node] : nodes) twins[handle] = new_handle<cudaGraphNode_t>();
  HostGraph copy;
  for (const auto& [handle, node] : nodes) {
    Node& twin = copy.nodes[twins[handle]] = node;
    twin.original = handle;
    for (cudaGraphNode_t& earlier : twin.after) earlier = twins[earlier];
  }
  return copy;
}

bool HostGraph::precede(const NodeList& earlier, NodeList later) const {
  std::set<cudaGraphNode_t> reached;
  while (!later.empty()) {
    cudaGraphNode_t node = later.back();
    later.pop_back();
    if (!reached.insert(node).second) continue;
    const NodeList& after = nodes.at(node).after;
    later.insert(later.end(), after.begin(), after.end());
  }
  return std::ranges::all_of(earlier, [&](cudaGraphNode_t node) { return reached.contains(node); });
}

sim::Graph HostGraph::flatten() const {
  pay_for_copy();
  sim::Graph whole;
  std::map<cudaGraphNode_t, std::size_t> ends;
  // One pass is enough, unless a node was made to depend on a younger one.
  while (ends.size() < nodes.size()) {
    const std::size_t placed = ends.size();
    for (const auto& [handle, node] : nodes) {
      std::vector<std::size_t> after;
      for (cudaGraphNode_t earlier : node.after) {
        if (ends.contains(earlier)) after.push_back(ends[earlier]);
      }
      if (ends.contains(handle) || after.size() < node.after.size()) continue;
      ends[handle] = splice(whole, node.is_enabled ? node.operation.body : sim::Graph(), after);
    }
    if (ends.size() == placed) {
      throw Refusal{.problem = "is given a graph whose dependencies form a cycle",
                    .why = "no node of a cycle could ever start.",
                    .fix = "remove one of its dependencies."};
    }
  }
  return whole;
}

cudaGraphExecUpdateResult HostGraph::update_from(const HostGraph& other) {
  if (shape_of(*this) != shape_of(other)) return cudaGraphExecUpdateErrorTopologyChanged;
  const auto type = [](const auto& node) { return node.second.operation.type; };
  if (!std::ranges::equal(nodes, other.nodes, {}, type, type)) {
    return cudaGraphExecUpdateErrorNodeTypeChanged;
  }
  auto source = other.nodes.begin();
  for (auto& [handle, node] : nodes) node.operation = (source++)->second.operation;
  return cudaGraphExecUpdateSuccess;
}

sim::Graph GraphExec::flatten() const {
  sim::Graph whole = graph.flatten();
  whole.device_launchable = (flags & cudaGraphInstantiateFlagDeviceLaunch) != 0;
  return whole;
}

}  // namespace cdplab::execute::host
