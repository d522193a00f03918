/// @file
/// Looks behind a fault for the line that causes it: a launch, an allocation or a copy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

#include "explain/narrator.hpp"
#include "sim/observer.hpp"

namespace cdplab::explain {

/// The last copy or fill that wrote to the start of a block.
struct Filling {
  Site site = 0;
  std::size_t bytes = 0;
  bool is_copy = false;
};

/// By Region::id.
using Fillings = std::map<std::uint32_t, Filling>;

/// What is at hand at the moment of a fault.
struct FaultScene {
  const sim::Fault& fault;
  const sim::Machine& machine;
  const Narrator& narrator;
  const Fillings& fillings;

  /// Null if the fault is the host's.
  [[nodiscard]] const Grid* grid() const;
};

/// Each replaces the general `why` and `fix` only where the numbers show one cause.
void diagnose_overrun(Finding& finding, const FaultScene& scene);
void diagnose_unset(Finding& finding, const FaultScene& scene);
void diagnose_host_pointer(Finding& finding, const FaultScene& scene);

/// Calls the one that fits the fault, if any.
void diagnose(Finding& finding, const FaultScene& scene);

}  // namespace cdplab::explain
