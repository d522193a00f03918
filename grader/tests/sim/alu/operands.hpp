/// @file
/// The operands that the card was asked about. Any change here needs a new recording.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "forms.hpp"

namespace cdplab::sim::alu::testing {

inline constexpr std::size_t kCases = 4096;

using Column = std::array<std::uint64_t, kCases>;
using Operands = std::array<Column, 4>;

/// Every pair of edge values for the first two sources, then seeded random values that favour
/// ties, small counts and the ends of each range. Bits above a source's width hold junk.
/// @param seed The recordings use 0.
[[nodiscard]] const Operands& operands_for(const Form& form, unsigned seed = 0);

}  // namespace cdplab::sim::alu::testing
