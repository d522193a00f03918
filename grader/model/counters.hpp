/// @file
/// Work that is counted on optimised code. It is the same on every machine, so marks may rest on
/// it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace cdplab {

/// Of a line, a grid, a kernel or a whole run. A request is one instruction of one warp, a sector
/// is 32 aligned bytes, and a wavefront is one pass over the banks of shared memory.
struct Counters {
  std::uint64_t global_load_requests = 0;
  std::uint64_t global_load_sectors = 0;
  std::uint64_t global_load_ideal_sectors = 0;  ///< If each request's bytes lay side by side.
  std::uint64_t global_store_requests = 0;
  std::uint64_t global_store_sectors = 0;
  std::uint64_t global_store_ideal_sectors = 0;
  std::uint64_t shared_requests = 0;
  std::uint64_t shared_wavefronts = 0;
  std::uint64_t shared_excess_wavefronts = 0;
  std::uint64_t global_loads = 0;  ///< This and the next three count each thread.
  std::uint64_t global_stores = 0;
  std::uint64_t global_atomics = 0;
  std::uint64_t shared_atomics = 0;
  std::uint64_t flops = 0;
  std::uint64_t warp_instructions = 0;
  std::uint64_t thread_instructions = 0;
  std::uint64_t device_launches = 0;
  // The rest are peaks, not sums.
  std::uint64_t busiest_thread_loads = 0;
  std::uint64_t busiest_warp_instructions = 0;
  std::uint64_t busiest_address_atomics = 0;  ///< Within one grid.
  std::uint64_t serial_launches = 0;          ///< Device launches that must run one after another.

  void add(const Counters& other);
  bool operator==(const Counters&) const = default;
};

struct CounterField {
  std::string_view name;
  std::uint64_t Counters::*member = nullptr;
  bool is_peak = false;
};

[[nodiscard]] std::span<const CounterField> counter_fields();
/// @return Null if there is none.
[[nodiscard]] const CounterField* counter_named(std::string_view name);

}  // namespace cdplab
