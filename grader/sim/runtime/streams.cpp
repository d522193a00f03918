#include "sim/runtime/streams.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace cdplab::sim {
namespace {

/// The stream or event behind a handle, or null after refusing the call.
template <class Resource>
Resource* owned_resource(const Call& call, std::vector<Resource>& all, Window window,
                         std::uint64_t handle) {
  const char* noun = window == Window::kStream ? "a stream" : "an event";
  const char* flaw = "that was not created in this grid";
  if (window_of(handle) == window && without_window(handle) < all.size()) {
    Resource& resource = all[without_window(handle)];
    if (resource.owner == call.task().id && !resource.is_destroyed) return &resource;
    flaw = resource.owner == call.task().id ? "that has been destroyed"
                                            : "that belongs to another grid";
  }
  call.refuse(kErrorInvalidResourceHandle, Problem::kBadStream, fmt::format("{} {}", noun, flaw));
  return nullptr;
}

Stream* named_stream(const Call& call, std::uint64_t handle) {
  return owned_resource(call, call.machine.tasks.streams(), Window::kStream, handle);
}

DeviceEvent* named_event(const Call& call, std::uint64_t handle) {
  return owned_resource(call, call.machine.runtime.events, Window::kEvent, handle);
}

std::uint64_t create_stream(const Call& call) {
  const StreamId stream = call.machine.tasks.add_stream(StreamKind::kNamed, call.task().id);
  call.machine.memory_in_use += sizeof(Stream);
  call.write(call.argument(0), sizeof(Address), in_window(Window::kStream, stream));
  return kSuccess;
}

std::uint64_t destroy_stream(const Call& call) {
  if (call.argument(0) <= kFireAndForget) {
    return call.refuse(kErrorInvalidValue, Problem::kRefusedStreamCall,
                       "cudaStreamDestroy is refused: the stream is one of the built-in ones");
  }
  Stream* stream = named_stream(call, call.argument(0));
  if (stream == nullptr) return kErrorInvalidResourceHandle;
  stream->is_destroyed = true;
  return kSuccess;
}

std::uint64_t create_event(const Call& call) {
  constexpr unsigned kDisableTiming = 2;
  RuntimeState& runtime = call.machine.runtime;
  if ((call.argument<unsigned>(1) & kDisableTiming) == 0) {
    return call.refuse(
        kErrorInvalidValue, Problem::kRefusedStreamCall,
        "cudaEventCreateWithFlags is refused: the flags lack cudaEventDisableTiming");
  }
  if (runtime.events_held >= 2 * call.machine.limits.pending_launches) {
    return call.refuse(kErrorMemoryAllocation, Problem::kRefusedStreamCall,
                       "cudaEventCreateWithFlags is refused: there are too many events");
  }
  ++runtime.events_held;
  ++call.task().events_held;
  runtime.events.push_back({.owner = call.task().id});
  call.machine.memory_in_use += sizeof(DeviceEvent);
  call.write(call.argument(0), sizeof(Address),
             in_window(Window::kEvent, runtime.events.size() - 1));
  return kSuccess;
}

std::uint64_t destroy_event(const Call& call) {
  DeviceEvent* event = named_event(call, call.argument(0));
  if (event == nullptr) return kErrorInvalidResourceHandle;
  event->is_destroyed = true;
  return kSuccess;
}

/// @param use Is given the event and a marker in the stream, to queue.
template <class Use>
std::uint64_t mark_stream(const Call& call, const char* name, std::uint64_t event_handle,
                          std::uint64_t stream_handle, bool is_record, const Use& use) {
  if (stream_handle == kTail || stream_handle == kFireAndForget) {
    return call.refuse(
        kErrorInvalidValue, Problem::kRefusedStreamCall,
        fmt::format("{} is refused: events do not work in {}", name,
                    stream_handle == kTail ? "cudaStreamTailLaunch" : "cudaStreamFireAndForget"));
  }
  DeviceEvent* event = named_event(call, event_handle);
  const StreamId stream = event == nullptr ? kNoStream : resolve_stream(call, stream_handle);
  if (stream == kNoStream) return kErrorInvalidResourceHandle;
  call.machine.notify(&Observer::on_event_use,
                      EventUse{event_handle, stream, call.site(), is_record});
  use(*event, Task{.stream = stream});
  return kSuccess;
}

std::uint64_t record_event(const Call& call) {
  return mark_stream(
      call, "cudaEventRecord", call.argument(0), call.argument(1), /*is_record=*/true,
      [&](DeviceEvent& event, Task marker) { event.recorded = call.enqueue(std::move(marker)); });
}

/// A card accepts any flags here, and waits all the same.
std::uint64_t wait_for_event(const Call& call) {
  return mark_stream(call, "cudaStreamWaitEvent", call.argument(1), call.argument(0),
                     /*is_record=*/false, [&](const DeviceEvent& event, Task marker) {
                       if (event.recorded == kHostTask) return;
                       marker.after = {event.recorded};
                       call.enqueue(std::move(marker));
                     });
}

}  // namespace

StreamId resolve_stream(const Call& call, std::uint64_t handle) {
  TaskTree& tasks = call.machine.tasks;
  const auto on_first_use = [&](StreamId& stream, StreamKind kind) {
    if (stream == kNoStream) stream = tasks.add_stream(kind, call.task().id);
    return stream;
  };
  switch (handle) {
    case kImplicit:
    case kLegacy: return on_first_use(call.block().implicit_stream, StreamKind::kImplicit);
    case kPerThread: return on_first_use(call.state().own_stream, StreamKind::kPerThread);
    case kTail: return tasks.tail_stream_of(call.task());
    case kFireAndForget: return tasks.add_stream(StreamKind::kFireAndForget, call.task().id);
    default:
      return named_stream(call, handle) == nullptr ? kNoStream : StreamId(without_window(handle));
  }
}

std::span<const RuntimeFunction> stream_functions() {
  static constexpr auto kFunctions = std::to_array<RuntimeFunction>({
      {"cudaStreamCreateWithFlags", create_stream},
      {"cudaStreamDestroy", destroy_stream, true},
      {"cudaStreamWaitEvent", wait_for_event, true},
      {"cudaEventCreateWithFlags", create_event},
      {"cudaEventDestroy", destroy_event, true},
      {"cudaEventRecord", record_event, true},
      {"cudaEventRecordWithFlags", record_event, true},
  });
  return kFunctions;
}

}  // namespace cdplab::sim
