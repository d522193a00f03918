/// @file
/// What a tool may add to a run, or leave out of it.
#pragma once

#include <vector>

#include "sim/observer.hpp"
#include "sim/register_needs.hpp"

namespace cdplab::execute {

class FakeHost;
class Witness;

/// What they point to must outlive the run.
struct Hooks {
  /// They see each event after the checks. Each is attached anew after a `cudaDeviceReset`.
  std::vector<sim::Observer*> observers;
  Witness* witness = nullptr;
  bool finds_races = true;
  sim::RegisterCounter count_registers;
  FakeHost* fake_host = nullptr;  ///< Only for a lab's host entry.
};

}  // namespace cdplab::execute
