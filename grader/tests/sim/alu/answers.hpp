/// @file
/// What a form gives for its operands, and the line that records it.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "forms.hpp"
#include "operands.hpp"

namespace cdplab::sim::alu::testing {

/// The second column is zero unless there is a carry or a second predicate.
using Answers = std::array<Column, 2>;

inline constexpr std::uint32_t kWholeWarp[] = {~0U};

/// @param masks Each warp of cases runs once for each. Lanes in none of them answer 0.
[[nodiscard]] Answers simulated_answers(const Form& form, const Operands& operands,
                                        std::span<const std::uint32_t> masks = kWholeWarp);

/// The low bits of @p word, extended as a register of that type holds them.
[[nodiscard]] std::uint64_t extended(std::uint64_t word, ptx::Type type);

/// The form's name, a digest of all its answers, and some of them in full: a few from all over,
/// or, unless it Form::is_exact(), the first few hundred.
[[nodiscard]] std::string recorded_line(const Form& form, const Answers& answers);

}  // namespace cdplab::sim::alu::testing
