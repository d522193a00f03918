/// @file
/// What a tool may add to a run, or leave out of it.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "sim/observer.hpp"
#include "sim/register_needs.hpp"

namespace cdplab::execute {

namespace host {
class HostProcess;
}
class Witness;

/// What they point to must outlive the run.
struct Hooks {
  /// They see each event after the checks. Each is attached anew after a `cudaDeviceReset`.
  std::vector<sim::Observer*> observers;
  Witness* witness = nullptr;
  bool finds_races = true;
  sim::RegisterCounter count_registers;
  /// Takes the place of start_child_host(). It is given the file that starts with wire::Control.
  std::function<std::unique_ptr<host::HostProcess>(int shared_memory)> start_host;
};

}  // namespace cdplab::execute
