// Graphs as wholes: their structure, and instantiating, updating and launching them.

#include <algorithm>
#include <utility>

#include "execute/host/kernels.hpp"
#include "execute/host/transfers.hpp"

namespace cdplab::execute::host {
namespace {

// With no array, the program asks only for the count.
void list_nodes(const NodeList& nodes, cudaGraphNode_t* array, std::size_t* count) {
  if (array == nullptr) {
    out(count) = nodes.size();
    return;
  }
  constexpr std::size_t kMostListed = std::size_t{1} << 20;
  NodeList listed = nodes;
  listed.resize(std::min(in(count), kMostListed));
  const std::size_t bytes = listed.size() * sizeof(cudaGraphNode_t);
  allowance().move(double(bytes));
  std::ranges::copy(listed, static_cast<cudaGraphNode_t*>(
                                Session::get().memory().answer(address_of(array), bytes)));
  out(count) = std::min(listed.size(), nodes.size());
}

void check_device_launchable(Call& call, const sim::Graph& graph) {
  Refusal refusal{.why =
                      "a graph that a kernel may launch needs at least one node, and holds only "
                      "copies, fills and kernels that launch no grids themselves.",
                  .fix =
                      "keep that work in a graph for the host, without "
                      "cudaGraphInstantiateFlagDeviceLaunch."};
  if (graph.nodes.empty()) refusal.problem = "is given an empty graph for device launch";
  for (const sim::Graph::Node& node : graph.nodes) {
    if (std::holds_alternative<sim::HostCall>(node.work)) {
      refusal.problem = "is given a host function in a graph for device launch";
    }
    const auto* launch = std::get_if<sim::KernelLaunch>(&node.work);
    if (launch != nullptr && call.context().launching_kernels.contains(launch->kernel)) {
      refusal.problem = "is given a kernel that launches grids in a graph for device launch";
    }
  }
  if (!refusal.problem.empty()) throw std::move(refusal);
}

void instantiate(Call& call, cudaGraphExec_t* handle, cudaGraph_t graph, unsigned long long flags) {
  Context& context = call.context();
  context.graphs[graph].pay_for_copy();
  GraphExec exec{.graph = context.graphs[graph], .flags = flags};
  sim::Graph flat = exec.flatten();
  if (flat.device_launchable) check_device_launchable(call, flat);
  auto* const made =
      static_cast<cudaGraphExec_t>(pointer_to(context.device.add_graph(std::move(flat))));
  out(handle) = context.execs.add(std::move(exec), made);
}

}  // namespace

extern "C" {

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned flags) {
  return api(__func__, [&](Call& call) {
    require(flags == 0);
    out(graph) = call.context().graphs.add({});
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return api(__func__, [&](Call& call) { call.context().graphs.remove(graph); });
}

cudaError_t cudaGraphClone(cudaGraph_t* clone, cudaGraph_t graph) {
  return api(__func__, [&](Call& call) {
    auto& graphs = call.context().graphs;
    out(clone) = graphs.add(graphs[graph].clone());
  });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t* found, cudaGraphNode_t original,
                                     cudaGraph_t clone) {
  return api(__func__, [&](Call& call) {
    const auto& nodes = call.context().graphs[clone].nodes;
    const auto twin =
        std::ranges::find(nodes, original, [](const auto& node) { return node.second.original; });
    require(twin != nodes.end());
    out(found) = twin->first;
  });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* array, size_t* count) {
  return api(__func__, [&](Call& call) {
    NodeList nodes;
    for (const auto& [handle, node] : call.context().graphs[graph].nodes) nodes.push_back(handle);
    list_nodes(nodes, array, count);
  });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t* array, size_t* count) {
  return api(__func__, [&](Call& call) {
    NodeList roots;
    for (const auto& [handle, node] : call.context().graphs[graph].nodes) {
      if (node.after.empty()) roots.push_back(handle);
    }
    list_nodes(roots, array, count);
  });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
#if CUDART_VERSION >= 13000
                              cudaGraphEdgeData* /*edges*/,
#endif
                              size_t* count) {
  return api(__func__, [&](Call& call) {
    NodeList sources;
    NodeList targets;
    for (const auto& [handle, node] : call.context().graphs[graph].nodes) {
      sources.insert(sources.end(), node.after.begin(), node.after.end());
      targets.resize(sources.size(), handle);
    }
    list_nodes(sources, from, count);
    list_nodes(targets, to, count);
  });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t handle, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to,
#if CUDART_VERSION >= 13000
                                     const cudaGraphEdgeData* /*edges*/,
#endif
                                     size_t count) {
  return api(__func__, [&](Call& call) {
    HostGraph& graph = call.context().graphs[handle];
    const NodeList sources = in(from, count);
    const NodeList targets = in(to, count);
    allowance().keep(count * sizeof(cudaGraphNode_t));
    for (std::size_t edge = 0; edge < count; ++edge) {
      NodeList& after = graph.at(targets[edge]).after;
      require(graph.nodes.contains(sources[edge]) && std::ranges::count(after, sources[edge]) == 0);
      after.push_back(sources[edge]);
    }
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* exec, cudaGraph_t graph,
                                 unsigned long long flags) {
  return api(__func__, [&](Call& call) { instantiate(call, exec, graph, flags); });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* exec, cudaGraph_t graph,
                                          unsigned long long flags) {
  return api(__func__, [&](Call& call) { instantiate(call, exec, graph, flags); });
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t* exec, cudaGraph_t graph,
                                           cudaGraphInstantiateParams* parameters) {
  return api(__func__, [&](Call& call) {
    cudaGraphInstantiateParams& given = out(parameters) = in(parameters);
    given.result_out = cudaGraphInstantiateError;
    given.errNode_out = nullptr;
    instantiate(call, exec, graph, given.flags);
    given.result_out = cudaGraphInstantiateSuccess;
  });
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t exec, unsigned long long* flags) {
  return api(__func__, [&](Call& call) { out(flags) = call.context().execs[exec].flags; });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t handle, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* info) {
  return api(__func__, [&](Call& call) {
    Context& context = call.context();
    GraphExec& exec = context.execs[handle];
    const cudaGraphExecUpdateResult result = exec.graph.update_from(context.graphs[graph]);
    out(info) = {.result = result};
    // A failed update is the usual way to learn that a new instance is needed.
    if (result != cudaGraphExecUpdateSuccess) {
      throw Refusal{.code = cudaErrorGraphExecUpdateFailure, .is_explained = true};
    }
    context.device.replace_graph(address_of(handle), exec.flatten());
  });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) {
  return api(__func__, [&](Call& call) {
    call.context().execs[exec];
    std::ignore = call.stream(stream);
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t handle, cudaStream_t stream_handle) {
  return api(__func__, [&](Call& call) {
    GraphExec& exec = call.context().execs[handle];
    Stream& stream = call.stream(stream_handle);
    if (stream.capture) Call::spoil(*stream.capture, cudaErrorStreamCaptureUnsupported);
    check_still_allocated(call, exec.graph);
    Operation operation;
    operation.append(sim::GraphLaunch{address_of(handle)});
    // One instance never overlaps with itself.
    exec.last_launch = call.submit(stream, std::move(operation), exec.last_launch);
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
  return api(__func__, [&](Call& call) { call.context().execs.remove(exec); });
}

}  // extern "C"
}  // namespace cdplab::execute::host
