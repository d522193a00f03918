// Building a graph by capturing streams.

#include <utility>

#include "execute/host/call.hpp"

namespace cdplab::execute::host {
namespace {

cudaStreamCaptureStatus capture_status(const Stream& stream) {
  if (!stream.capture) return cudaStreamCaptureStatusNone;
  return stream.capture->is_invalidated ? cudaStreamCaptureStatusInvalidated
                                        : cudaStreamCaptureStatusActive;
}

// Lets every stream leave the capture, and gives the nodes that they ended with.
NodeList disband(Context& context, const std::shared_ptr<Capture>& capture) {
  NodeList ends;
  for (auto& [handle, stream] : context.streams.all()) {
    if (stream.capture != capture) continue;
    ends.insert(ends.end(), stream.captured_ends.begin(), stream.captured_ends.end());
    stream.capture.reset();
    stream.captured_ends.clear();
  }
  std::erase(context.captures, capture);
  return ends;
}

}  // namespace

extern "C" {

cudaError_t cudaStreamBeginCapture(cudaStream_t handle, cudaStreamCaptureMode mode) {
  return api(__func__, [&](Call& call) {
    Context& context = call.context();
    Stream& stream = call.stream(handle);
    if (&stream == &context.legacy_stream) {
      throw Refusal{.code = cudaErrorStreamCaptureUnsupported,
                    .problem = "cannot capture the default stream",
                    .fix = "create a stream, and launch into that."};
    }
    require(!stream.capture, cudaErrorIllegalState);
    stream.capture = std::make_shared<Capture>(Capture{.graph = context.graphs.add({}),
                                                       .origin = stream.lane.id,
                                                       .mode = mode,
                                                       .thread = call.session().thread().id,
                                                       .begun_at = call.where()});
    context.captures.push_back(stream.capture);
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t* graph) {
  return api(__func__, [&](Call& call) {
    out(graph) = nullptr;
    const Stream& stream = call.stream(handle);
    const std::shared_ptr<Capture> capture = stream.capture;
    require(capture != nullptr, cudaErrorIllegalState);
    require(capture->origin == stream.lane.id, cudaErrorStreamCaptureUnmatched);
    const NodeList own_ends = stream.captured_ends;
    const NodeList all_ends = disband(call.context(), capture);
    require(!capture->is_invalidated, cudaErrorStreamCaptureInvalidated);
    if (!call.context().graphs[capture->graph].precede(all_ends, own_ends)) {
      throw Refusal{.code = cudaErrorStreamCaptureUnjoined,
                    .problem = "finds a stream that was forked but not joined",
                    .why = "all captured work must lead back to the stream that began the capture.",
                    .fix = "record an event in the other stream, and let this one wait for it."};
    }
    out(graph) = capture->graph;
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return api(__func__, [&](Call& call) { out(status) = capture_status(call.stream(stream)); });
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t handle, cudaStreamCaptureStatus* status,
                                     unsigned long long* id, cudaGraph_t* graph,
                                     const cudaGraphNode_t** ends,
#if CUDART_VERSION >= 13000
                                     const cudaGraphEdgeData** /*edges*/,
#endif
                                     size_t* end_count) {
  return api("cudaStreamGetCaptureInfo", [&](Call& call) {
    const Stream& stream = call.stream(handle);
    out(status) = capture_status(stream);
    if (!stream.capture) return;
    if (id != nullptr) out(id) = address_of(stream.capture->graph);
    if (graph != nullptr) out(graph) = stream.capture->graph;
    const NodeList& nodes = stream.captured_ends;
    if (ends != nullptr) {
      out(ends) = static_cast<const cudaGraphNode_t*>(pointer_to(
          call.session().memory().lend(nodes.data(), nodes.size() * sizeof(cudaGraphNode_t))));
    }
    if (end_count != nullptr) out(end_count) = nodes.size();
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode* mode) {
  return api(__func__, [&](Call& call) {
    out(mode) = std::exchange(call.session().thread().capture_mode, in(mode));
  });
}

}  // extern "C"
}  // namespace cdplab::execute::host
