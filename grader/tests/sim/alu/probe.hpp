/// @file
/// The PTX that asks a card for one form's answers.
#pragma once

#include <string>

#include "forms.hpp"

namespace cdplab::sim::alu::testing {

/// A module with the kernel `probe(const Operands*, Answers*)`, for one thread a case in blocks
/// of at most 1,024. Operands are loaded at run time, so the assembler can fold nothing.
[[nodiscard]] std::string probe_module(const Form& form);

}  // namespace cdplab::sim::alu::testing
