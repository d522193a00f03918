/// @file
/// Cuts a function into basic blocks, and orders them so that diverged lanes meet again.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "ptx/value_flow.hpp"

namespace cdplab::analysis {

/// Instructions that are entered only at the first, and left only after the last.
struct BasicBlock {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  bool falls_through = false;  ///< Lanes may go on at instruction `end`.
};

/// The blocks that can be reached. The simulator runs the lanes that are furthest behind first, so
/// they meet where a card's do only if each block precedes those it leads to and each loop is in
/// one piece. The optimiser's own layout does not promise that.
[[nodiscard]] std::vector<BasicBlock> ordered_blocks(const ptx::Function& function);

/// Calls @p visit with each label among an instruction's operands.
template <class Instruction, class Visit>
void for_each_label(Instruction& instruction, const Visit& visit) {
  for (auto& operand : instruction.operands) {
    if (operand.form == ptx::Operand::Form::kLabel) visit(operand);
    for (auto& part : operand.parts) {
      if (part.form == ptx::Operand::Form::kLabel) visit(part);
    }
  }
}

}  // namespace cdplab::analysis
