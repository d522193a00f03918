/// @file
/// Judges what host code does to managed and pinned memory, and to a lab's host arrays.
#pragma once

#include <vector>

#include "execute/host/session.hpp"

namespace cdplab::execute::host {

/// Empties the host's log of accesses.
/// @param is_callback A host function made them, in the order of its stream.
void judge_host_accesses(Session& session, bool is_callback);

[[nodiscard]] std::vector<Finding> explain_host_races(Session& session);

/// `cudaHostRegister` leaves memory where the simulator cannot reach it, so that works on copies.
/// These bring the copies up to date before it runs, and the host's memory afterwards.
void fetch_registered_memory(Session& session);
void return_registered_memory(Session& session);

/// Whether a launch is given a block that `cudaFreeAsync` has freed and the device still holds.
[[nodiscard]] bool is_given_freed_block(const Context& context, const sim::Work& work);

}  // namespace cdplab::execute::host
