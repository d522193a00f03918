/// @file
/// What the interpreter itself does to a register of 32 lanes, with the processor's widest vectors.
/// Each reads all 32, whatever the mask.
#pragma once

#include <cstdint>

namespace cdplab::sim::alu {

/// Makes `((value + offset) & kept) | set` of a value: a copy, a constant or another address.
struct Rebase {
  std::uint64_t offset = 0;
  std::uint64_t kept = ~std::uint64_t{0};
  std::uint64_t set = 0;

  [[nodiscard]] std::uint64_t operator()(std::uint64_t value) const {
    return ((value + offset) & kept) | set;
  }
};

void rebase_lanes(std::uint64_t* to, const std::uint64_t* from, const Rebase& rebase,
                  std::uint32_t mask);

/// The lanes whose lowest bit is set.
[[nodiscard]] std::uint32_t true_lanes(const std::uint64_t* predicates);

/// The lanes whose address is at most @p last past @p start, and a multiple of @p alignment.
[[nodiscard]] std::uint32_t lanes_within(const std::uint64_t* addresses, std::uint64_t start,
                                         std::uint64_t last, std::uint64_t alignment);

/// How far each lane's address is from @p origin, or 0 outside the mask.
void find_distances(std::int32_t* distances, const std::uint64_t* addresses, std::uint64_t origin,
                    std::uint32_t mask);

}  // namespace cdplab::sim::alu
