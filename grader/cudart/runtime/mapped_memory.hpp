/// @file
/// Finds the managed and pinned memory that a piece of work may use.
#pragma once

#include "cudart/runtime/context.hpp"

namespace cdplab::cudart {

/// The live managed or pinned block, or `__managed__` variable, that holds an address; else null.
[[nodiscard]] const Block* mapped_block(const Context& context, sim::Address address);

/// Puts it under Context::early_access.
void watch_mapped_memory(Context& context, const sim::Work& work, const SourceLocation& queued_at);

/// Whether a launch is given a block that `cudaFreeAsync` has freed and the device still holds.
[[nodiscard]] bool is_given_freed_block(const Context& context, const sim::Work& work);

}  // namespace cdplab::cudart
