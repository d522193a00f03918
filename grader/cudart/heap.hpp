/// @file
/// Knows the size of each block from `malloc` and `new`, so that a copy can be held to it.
#pragma once

#include <cstdint>
#include <optional>

#include "execute/host/wire.hpp"

namespace cdplab::cudart {

[[nodiscard]] std::optional<wire::Location> heap_block_at(std::uint64_t address);

void keep_heap_across_forks();

}  // namespace cdplab::cudart
