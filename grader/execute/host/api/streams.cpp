// Streams, events and host functions.

#include <algorithm>

#include "execute/host/call.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute::host {
namespace {

constexpr int kLeastPriority = 0;
constexpr int kGreatestPriority = -5;
constexpr unsigned kEventFlags =
    cudaEventBlockingSync | cudaEventDisableTiming | cudaEventInterprocess;

cudaError_t create_stream(const char* name, cudaStream_t* stream, unsigned flags, int priority) {
  return api(name, [&](Call& call) {
    require(flags == cudaStreamDefault || flags == cudaStreamNonBlocking);
    Context& context = call.context();
    out(stream) =
        context.streams.add({.lane = {context.device.create_stream(), flags == cudaStreamDefault},
                             .priority = std::clamp(priority, kGreatestPriority, kLeastPriority)});
  });
}

Ticket end_of(Call& call, cudaStream_t handle) {
  Stream& stream = call.stream(handle);
  if (stream.capture) Call::spoil(*stream.capture, cudaErrorStreamCaptureUnsupported);
  return call.mark(stream);
}

Ticket end_of(Call& call, cudaEvent_t handle) {
  const Event& event = call.context().events[handle];
  if (const auto capture = event.capture.lock()) Call::spoil(*capture, cudaErrorCapturedEvent);
  return event.record;
}

// The first queries say "not ready", as on a GPU, so a program must poll until it is told "done".
void answer_query(Call& call, Ticket ticket, unsigned& queries) {
  constexpr unsigned kQueriesOfWait = 3;
  const bool is_done = ticket.epoch == 0 || call.context().races.is_known_done(ticket.task);
  if (!is_done && (call.is_result_lost() || ++queries < kQueriesOfWait)) {
    throw Refusal{.code = cudaErrorNotReady, .is_explained = true};
  }
  queries = 0;
  call.session().run_for_query(ticket);
  call.wait(ticket);
}

void warn_of_early_timing(Call& call) {
  call.session().findings().add(
      {.kind = Kind::kInvalidCall,
       .severity = Severity::kWarning,
       .message = "cudaEventElapsedTime is called before the host has waited for the event",
       .labels = {{call.where(), "on a GPU this may give cudaErrorNotReady, and no time"}},
       .why = "cudaEventRecord() only queues the event, and this call does not wait for it.",
       .fix = "call cudaEventSynchronize() on the later event first."});
}

cudaError_t create_event(const char* name, cudaEvent_t* event, unsigned flags) {
  return api(name, [&](Call& call) {
    require((flags & ~kEventFlags) == 0);
    out(event) = call.context().events.add({.flags = flags});
  });
}

// So that a race can be traced to a wait that came before its record.
void announce_event(Call& call, cudaEvent_t event, const Stream& stream, bool is_record) {
  sim::Machine& machine = call.context().device.machine();
  machine.notify(
      &sim::Observer::on_event_use,
      sim::EventUse{address_of(event), stream.lane.id, machine.add_site(call.where()), is_record});
}

// A stream that waits for a captured event joins the capture.
void join_capture(Stream& stream, const std::shared_ptr<Capture>& capture, const NodeList& ends) {
  if (stream.capture && stream.capture != capture)
    Call::spoil(*capture, cudaErrorStreamCaptureMerge);
  stream.capture = capture;
  for (cudaGraphNode_t node : ends) {
    if (std::ranges::count(stream.captured_ends, node) == 0) stream.captured_ends.push_back(node);
  }
}

}  // namespace

extern "C" {

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return create_stream(__func__, stream, cudaStreamDefault, 0);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return create_stream(__func__, stream, flags, 0);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  return create_stream(__func__, stream, flags, priority);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return api(__func__, [&](Call& call) {
    require(stream != nullptr, cudaErrorInvalidResourceHandle);
    call.context().streams.remove(stream);
  });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) out(least) = kLeastPriority;
  if (greatest != nullptr) out(greatest) = kGreatestPriority;
  return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return api(__func__, [&](Call& call) { out(priority) = call.stream(stream).priority; });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  return api(__func__, [&](Call& call) {
    out(flags) = call.stream(stream).lane.is_blocking ? cudaStreamDefault : cudaStreamNonBlocking;
  });
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return api(__func__, [&](Call& call) { out(id) = call.stream(stream).lane.id; });
}

#if CUDART_VERSION >= 12080
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int* device) {
  return api(__func__, [&](Call& call) {
    std::ignore = call.stream(stream);
    out(device) = 0;
  });
}
#endif

// A stream's attributes are hints about caches and waiting.
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID /*attribute*/,
                                   const cudaStreamAttrValue* /*value*/) {
  return api(__func__, [&](Call& call) { std::ignore = call.stream(stream); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return api(__func__, [&](Call& call) { call.wait(end_of(call, stream)); });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return api(__func__, [&](Call& call) {
    answer_query(call, end_of(call, stream), call.stream(stream).queries);
  });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t handle, cudaEvent_t event_handle, unsigned flags) {
  return api(__func__, [&](Call& call) {
    if (flags != cudaEventWaitDefault) throw Unsupported{"with cudaEventWaitExternal"};
    Stream& stream = call.stream(handle);
    const Event& event = call.context().events[event_handle];
    if (const auto capture = event.capture.lock()) {
      if (&stream == &call.context().legacy_stream)
        Call::spoil(*capture, cudaErrorStreamCaptureImplicit);
      join_capture(stream, capture, event.captured_ends);
    } else if (!stream.capture) {
      announce_event(call, event_handle, stream, false);
      call.mark(stream, event.record);
    } else if (event.record.epoch != 0) {
      Call::spoil(*stream.capture, cudaErrorStreamCaptureIsolation);
    }
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return api(__func__, [&](Call& call) {
    call.submit(call.stream(stream), host_operation(call, cudaHostNodeParams{function, data}));
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t handle, cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
  return api(__func__, [&](Call& call) {
    require(callback != nullptr && flags == 0);
    Stream& stream = call.stream(handle);
    if (stream.capture) Call::spoil(*stream.capture, cudaErrorStreamCaptureUnsupported);
    call.submit(stream, host_operation(call, reinterpret_cast<sim::Address>(callback),
                                       {address_of(handle), cudaSuccess, address_of(data)}));
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return create_event(__func__, event, cudaEventDefault);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return create_event(__func__, event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return api(__func__, [&](Call& call) { call.context().events.remove(event); });
}

cudaError_t cudaEventRecord(cudaEvent_t event_handle, cudaStream_t handle) {
  return api(__func__, [&](Call& call) {
    Event& event = call.context().events[event_handle];
    Stream& stream = call.stream(handle);
    if (!stream.capture) announce_event(call, event_handle, stream, true);
    event.record = stream.capture ? Ticket() : call.mark(stream);
    event.milliseconds = call.context().milliseconds;
    event.waits = call.context().waits;
    event.queries = 0;
    event.capture = stream.capture;
    event.captured_ends = stream.captured_ends;
  });
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned flags) {
  if (flags == cudaEventRecordDefault) return cudaEventRecord(event, stream);
  return api(__func__, [](Call& /*call*/) { throw Unsupported{"with cudaEventRecordExternal"}; });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return api(__func__, [&](Call& call) { call.wait(end_of(call, event)); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return api(__func__, [&](Call& call) {
    answer_query(call, end_of(call, event), call.context().events[event].queries);
  });
}

cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  return api("cudaEventElapsedTime", [&](Call& call) {
    auto& events = call.context().events;
    for (const Event* event : {&events[start], &events[stop]}) {
      require(event->record.epoch != 0 && (event->flags & cudaEventDisableTiming) == 0,
              cudaErrorInvalidResourceHandle);
    }
    if (events[stop].waits == call.context().waits) warn_of_early_timing(call);
    for (cudaEvent_t event : {start, stop}) call.wait(end_of(call, event));
    out(milliseconds) = float(events[stop].milliseconds - events[start].milliseconds);
  });
}

}  // extern "C"
}  // namespace cdplab::execute::host
