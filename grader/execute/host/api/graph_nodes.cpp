// Adding, reading and changing the nodes of a graph.

#include <utility>

#include "execute/host/kernels.hpp"
#include "execute/host/transfers.hpp"

namespace cdplab::execute::host {
namespace {

using MakeOperation = std::function<Operation(Call&)>;

MakeOperation making(const cudaKernelNodeParams* launch) {
  return [=](Call& call) { return kernel_operation(call, in(launch)); };
}

MakeOperation making(const cudaMemcpy3DParms* copy) {
  return [=](Call& call) { return copy_operation(call, in(copy)); };
}

MakeOperation making(const cudaMemcpy3DParms& copy) {
  return [=](Call& call) { return copy_operation(call, copy); };
}

MakeOperation making(const cudaMemsetParams* fill) {
  return [=](Call& call) { return fill_operation(call, in(fill)); };
}

MakeOperation making(const cudaHostNodeParams* host) {
  return [=](Call& call) { return host_operation(call, in(host)); };
}

MakeOperation making(cudaGraph_t child) {
  return [=](Call& call) {
    return Operation{.type = cudaGraphNodeTypeGraph,
                     .body = call.context().graphs[child].flatten()};
  };
}

// Where a new node goes.
struct NodePlace {
  cudaGraphNode_t* node;
  cudaGraph_t graph;
  const cudaGraphNode_t* after;
  std::size_t after_count;
};

cudaError_t add_node(const char* name, const NodePlace& place, const MakeOperation& make) {
  return api(name, [&](Call& call) {
    out(place.node) =
        call.context().graphs[place.graph].add(make(call), in(place.after, place.after_count));
  });
}

HostGraph& graph_with(Call& call, cudaGraphNode_t node) {
  for (auto& [handle, graph] : call.context().graphs.all()) {
    if (graph.nodes.contains(node)) return graph;
  }
  throw Refusal{.problem = "is given a node that is in no graph"};
}

void replace_operation(HostGraph::Node& node, Operation operation) {
  require(operation.type == node.operation.type);
  allowance().keep(operation.bytes());
  node.operation = std::move(operation);
}

cudaError_t set_node(const char* name, cudaGraphNode_t node, const MakeOperation& make) {
  return api(name,
             [&](Call& call) { replace_operation(graph_with(call, node).at(node), make(call)); });
}

cudaError_t set_exec_node(const char* name, cudaGraphExec_t handle, cudaGraphNode_t node,
                          const MakeOperation& make) {
  return api(name, [&](Call& call) {
    GraphExec& exec = call.context().execs[handle];
    replace_operation(exec.graph.at(node), make(call));
    call.context().device.replace_graph(address_of(handle), exec.flatten());
  });
}

template <typename Parameters>
HostGraph::Node& read_node(Call& call, cudaGraphNode_t handle, Parameters* parameters) {
  HostGraph::Node& node = graph_with(call, handle).at(handle);
  require(std::holds_alternative<Parameters>(node.operation.parameters));
  out(parameters) = std::get<Parameters>(node.operation.parameters);
  return node;
}

}  // namespace

extern "C" {

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaKernelNodeParams* launch) {
  return add_node(__func__, {node, graph, after, count}, making(launch));
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaMemcpy3DParms* copy) {
  return add_node(__func__, {node, graph, after, count}, making(copy));
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, size_t count, void* to,
                                     const void* from, size_t bytes, cudaMemcpyKind kind) {
  const cudaMemcpy3DParms copy = copy_of_bytes(to, from, bytes, kind);
  return add_node(__func__, {node, graph, after, count}, making(copy));
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                           const cudaGraphNode_t* after, size_t count,
                                           const void* symbol, const void* from, size_t bytes,
                                           size_t offset, cudaMemcpyKind kind) {
  return add_node(__func__, {node, graph, after, count}, [&](Call& call) {
    return copy_operation(call, copy_to_symbol(call, symbol, from, bytes, offset, kind));
  });
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t* node, cudaGraph_t graph,
                                             const cudaGraphNode_t* after, size_t count, void* to,
                                             const void* symbol, size_t bytes, size_t offset,
                                             cudaMemcpyKind kind) {
  return add_node(__func__, {node, graph, after, count}, [&](Call& call) {
    return copy_operation(call, copy_from_symbol(call, to, symbol, bytes, offset, kind));
  });
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                   const cudaGraphNode_t* after, size_t count,
                                   const cudaMemsetParams* fill) {
  return add_node(__func__, {node, graph, after, count}, making(fill));
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                 const cudaGraphNode_t* after, size_t count,
                                 const cudaHostNodeParams* host) {
  return add_node(__func__, {node, graph, after, count}, making(host));
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                       const cudaGraphNode_t* after, size_t count,
                                       cudaGraph_t child) {
  return add_node(__func__, {node, graph, after, count}, making(child));
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph,
                                  const cudaGraphNode_t* after, size_t count) {
  return add_node(__func__, {node, graph, after, count},
                  [](Call& /*call*/) { return Operation(); });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
  return api(__func__, [&](Call& call) {
    HostGraph& graph = graph_with(call, node);
    auto& graphs = call.context().graphs.all();
    for (const auto& capture : call.context().captures) {
      if (!graphs.contains(capture->graph) || &graphs.at(capture->graph) != &graph) continue;
      throw Refusal{.problem = "is given a node of a graph that is still being captured",
                    .why = "the work that is captured next may have to depend on it.",
                    .fix = "call cudaStreamEndCapture() first."};
    }
    graph.remove(node);
  });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return api(__func__,
             [&](Call& call) { out(type) = graph_with(call, node).at(node).operation.type; });
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t handle, cudaKernelNodeParams* launch) {
  return api(__func__, [&](Call& call) {
    HostGraph::Node& node = read_node(call, handle, launch);
    const Bytes& arguments =
        std::get<sim::KernelLaunch>(node.operation.body.nodes.front().work).arguments;
    ProcessMemory& memory = call.session().memory();
    const sim::Address values = memory.lend(arguments.data(), arguments.size());
    auto given = std::get<cudaKernelNodeParams>(node.operation.parameters);
    std::vector<sim::Address> pointers;
    for (const auto& parameter : kernel_named(call, given.func).parameters) {
      pointers.push_back(values + parameter.offset);
    }
    given.kernelParams = static_cast<void**>(
        pointer_to(memory.lend(pointers.data(), pointers.size() * sizeof(sim::Address))));
    out(launch) = given;
  });
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms* copy) {
  return api(__func__, [&](Call& call) { read_node(call, node, copy); });
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams* fill) {
  return api(__func__, [&](Call& call) { read_node(call, node, fill); });
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams* host) {
  return api(__func__, [&](Call& call) { read_node(call, node, host); });
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* launch) {
  return set_node(__func__, node, making(launch));
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node, const cudaMemcpy3DParms* copy) {
  return set_node(__func__, node, making(copy));
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node, const cudaMemsetParams* fill) {
  return set_node(__func__, node, making(fill));
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node, const cudaHostNodeParams* host) {
  return set_node(__func__, node, making(host));
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* launch) {
  return set_exec_node(__func__, exec, node, making(launch));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaMemcpy3DParms* copy) {
  return set_exec_node(__func__, exec, node, making(copy));
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t exec, cudaGraphNode_t node, void* to,
                                               const void* from, size_t bytes,
                                               cudaMemcpyKind kind) {
  const cudaMemcpy3DParms copy = copy_of_bytes(to, from, bytes, kind);
  return set_exec_node(__func__, exec, node, making(copy));
}

cudaError_t cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaMemsetParams* fill) {
  return set_exec_node(__func__, exec, node, making(fill));
}

cudaError_t cudaGraphExecHostNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                           const cudaHostNodeParams* host) {
  return set_exec_node(__func__, exec, node, making(host));
}

cudaError_t cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                 cudaGraph_t child) {
  return set_exec_node(__func__, exec, node, making(child));
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t handle, cudaGraphNode_t node,
                                    unsigned is_enabled) {
  return api(__func__, [&](Call& call) {
    GraphExec& exec = call.context().execs[handle];
    exec.graph.at(node).is_enabled = is_enabled != 0;
    call.context().device.replace_graph(address_of(handle), exec.flatten());
  });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node,
                                    unsigned* is_enabled) {
  return api(__func__, [&](Call& call) {
    out(is_enabled) = call.context().execs[exec].graph.at(node).is_enabled ? 1 : 0;
  });
}

}  // extern "C"
}  // namespace cdplab::execute::host
