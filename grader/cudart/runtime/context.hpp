/// @file
/// The simulated device and all that the host has made on it. `cudaDeviceReset` ends it.
#pragma once

#include <driver_types.h>

#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <thread>
#include <vector>

#include "cudart/protocol.hpp"
#include "cudart/runtime/allocations.hpp"
#include "cudart/runtime/early_access.hpp"
#include "cudart/runtime/graph.hpp"
#include "cudart/runtime/handles.hpp"
#include "cudart/runtime/queue.hpp"
#include "execute/checked_device.hpp"

namespace cdplab::cudart {

/// From `cudaStreamBeginCapture` until `cudaStreamEndCapture`.
struct Capture {
  cudaGraph_t graph = nullptr;
  sim::StreamId origin = 0;
  cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
  std::thread::id thread;
  SourceLocation begun_at;
  bool is_invalidated = false;
};

struct Stream {
  Lane lane;
  int priority = 0;
  std::shared_ptr<Capture> capture;
  NodeList captured_ends;  ///< What the next captured node will depend on.
};

struct Event {
  unsigned flags = 0;
  Ticket record;
  double milliseconds = 0;
  std::uint64_t waits = 0;         ///< Context::waits when it was recorded.
  std::weak_ptr<Capture> capture;  ///< If the last record was captured.
  NodeList captured_ends;
};

struct Context {
  Context(const sim::Program& program, const Settings& settings)
      : checked(program, sim::schedule_named(settings.schedule), work_limits(settings.work_scale),
                Standard::kWholeProgram, &early_access) {}

  EarlyAccess early_access;
  execute::CheckedDevice checked;
  sim::Device& device = checked.device();
  Queue queue{device};
  Allocations memory{device};
  std::list<Block> managed_variables;
  std::list<Bytes> staged;  ///< Copies of pageable memory, kept until the device is idle.

  Stream legacy_stream{.lane = queue.legacy()};
  std::map<std::uint64_t, cudaStream_t> per_thread_streams;  ///< By HostThread::id.
  Handles<cudaStream_t, Stream> streams{"a stream", cudaErrorInvalidResourceHandle,
                                        Kind::kInvalidStream};
  Handles<cudaEvent_t, Event> events{"an event", cudaErrorInvalidResourceHandle,
                                     Kind::kInvalidStream};
  Handles<cudaGraph_t, HostGraph> graphs{"a graph", cudaErrorInvalidValue, Kind::kInvalidCall};
  Handles<cudaGraphExec_t, GraphExec> execs{"an executable graph", cudaErrorInvalidValue,
                                            Kind::kInvalidCall};
  std::vector<std::shared_ptr<Capture>> captures;

  std::set<sim::KernelId> launching_kernels;  ///< Of those seen, the ones that launch grids.
  std::map<sim::KernelId, int> dynamic_shared_limits;  ///< Of the kernels that have set one.
  std::map<int, std::size_t> cache_limits{{cudaLimitMaxL2FetchGranularity, 64},
                                          {cudaLimitPersistingL2CacheSize, 9'830'400},
                                          {7 /* the driver's limit on shared memory */, 232'448}};
  cudaFuncCache cache_config = cudaFuncCachePreferNone;
  unsigned device_flags = 0;
  bool has_host_calls = false;
  std::uint64_t waits = 0;  ///< How often the host has waited for work.
  double milliseconds = 0;  ///< What events read. It counts what is queued, not how long it takes.
};

}  // namespace cdplab::cudart
