/// @file
/// A second opinion for a host entry: its kernels run on a card, while the host code stays
/// confined.
#pragma once

#include <optional>

#include "execute/gpu/card.hpp"
#include "execute/host/host_run.hpp"

namespace cdplab::execute {

/// Simulates the job, but has the card run each of the host's launches too, on a copy of the memory
/// as it then is, and goes on with the card's results. So the host code never meets the driver.
/// @param program Made from the unoptimised code. The card gets HostProgram::optimized_ptx.
/// @return Nothing if a launch needs what cannot be copied to a card: a pointer inside a struct or
/// in memory, the device heap of an earlier launch, a changed static variable, or `grid.sync()`.
[[nodiscard]] std::optional<Run> run_on_card(const compile::HostProgram& host,
                                             const sim::Program& program, const Job& job,
                                             Confinement confinement, gpu::Card& card);

}  // namespace cdplab::execute
