/// @file
/// The simulated device and all that the host has made on it. `cudaDeviceReset` ends it.
#pragma once

#include <driver_types.h>

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "base/interrupt.hpp"
#include "execute/checked_device.hpp"
#include "execute/host/allocations.hpp"
#include "execute/host/graph.hpp"
#include "execute/host/handles.hpp"
#include "execute/host/host_races.hpp"
#include "execute/host/queue.hpp"

namespace cdplab::execute::host {

/// From `cudaStreamBeginCapture` until `cudaStreamEndCapture`.
struct Capture {
  cudaGraph_t graph = nullptr;
  sim::StreamId origin = 0;
  cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
  std::uint64_t thread = 0;
  SourceLocation begun_at;
  bool is_invalidated = false;
};

struct Stream {
  Lane lane;
  int priority = 0;
  unsigned queries = 0;  ///< That have found it busy.
  std::shared_ptr<Capture> capture;
  NodeList captured_ends;  ///< What the next captured node will depend on.
};

struct Event {
  unsigned flags = 0;
  Ticket record;
  unsigned queries = 0;  ///< Since then.
  double milliseconds = 0;
  std::uint64_t waits = 0;         ///< Context::waits when it was recorded.
  std::weak_ptr<Capture> capture;  ///< If the last record was captured.
  NodeList captured_ends;
};

class InterruptWatch final : public sim::Observer {
 public:
  void on_tick() override { throw_if_interrupted(); }
};

struct Context {
  Context(const sim::Program& program, const sim::Schedule& schedule, const WorkLimits& limits,
          Standard standard, Hooks hooks, ProcessMemory& host, SharedMemory& shared)
      : checked(program, schedule, limits, standard, with_own(std::move(hooks)), &host),
        memory(device, shared) {}

  Hooks with_own(Hooks hooks) {
    hooks.observers.insert(hooks.observers.begin(), {&races, &interrupts});
    return hooks;
  }

  HostRaces races;
  InterruptWatch interrupts;
  CheckedDevice checked;
  sim::Device& device = checked.device();
  Queue queue{device};
  Allocations memory;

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
  bool has_callbacks = false;
  bool has_unrun_work = false;
  std::uint64_t waits = 0;  ///< How often the host has waited for work.
  double milliseconds = 0;  ///< What events read. It counts what is queued, not how long it takes.
};

}  // namespace cdplab::execute::host
