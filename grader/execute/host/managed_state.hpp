/// @file
/// Managed memory starts unset. This keeps the simulator told of what the host has set there.
#pragma once

#include <map>
#include <vector>

#include "execute/host/wire.hpp"
#include "sim/device.hpp"
#include "sim/memory.hpp"

namespace cdplab::execute::host {

/// A library such as `scanf` writes without saying so. A page counts as set as a whole if it has
/// come into being with no known access, or if a byte of it that nobody has set is no longer zero.
class ManagedState {
 public:
  explicit ManagedState(sim::Device& device) : device_(&device) {}

  /// @param start Of a mapped block that begins a page and has not been touched.
  void add(sim::Address start);
  void remove(sim::Address start) { blocks_.erase(start); }

  /// For each access in the host's log, before any is judged.
  void note_touch(const sim::Region& region, wire::Range range);
  /// Before the host's reads are judged, and before the device runs.
  void find_unseen_writes(const sim::Region& region, wire::Range range);
  void before_running();
  void after_running();

 private:
  enum class Page : std::uint8_t { kUntouched, kTouched, kSet };

  /// Calls `visit(page, offset)` for each page that exists and is not yet set as a whole.
  template <typename Visit>
  void for_each_open_page(const sim::Region& region, wire::Range range, const Visit& visit);

  sim::Device* device_;
  std::map<sim::Address, std::vector<Page>> blocks_;
};

}  // namespace cdplab::execute::host
