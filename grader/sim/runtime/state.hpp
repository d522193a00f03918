/// @file
/// What the device runtime remembers between calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/runtime/heap.hpp"
#include "sim/task.hpp"

namespace cdplab::sim {

/// A launch between `cudaGetParameterBuffer` and `cudaLaunchDevice`.
struct LaunchBuffer {
  bool is_open = false;
  Address kernel = 0;
  KernelLaunch launch;
  Bytes written;
  OriginMap origins;
};

struct DeviceEvent {
  TaskId owner = kHostTask;
  TaskId recorded = kHostTask;
  bool is_destroyed = false;
};

struct InstantiatedGraph {
  std::shared_ptr<const Graph> graph;
  TaskId last_device_launch = kHostTask;
};

struct RuntimeState {
  std::vector<LaunchBuffer> launch_buffers;
  std::vector<std::uint32_t> spare_launch_buffers;
  std::vector<DeviceEvent> events;
  std::size_t events_held = 0;
  std::vector<InstantiatedGraph> graphs;
  HeapUse heap;
  std::uint64_t heap_refusals = 0;
  std::map<std::string, Address> constant_texts;  ///< Such as the names of errors.

  std::string output;
  std::size_t printf_bytes_used = 0;
  std::uint64_t output_bytes = 0;
};

}  // namespace cdplab::sim
