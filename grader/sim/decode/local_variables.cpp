#include "sim/decode/local_variables.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <set>
#include <string_view>
#include <vector>

namespace cdplab::sim {
namespace {

using OperandForm = ptx::Operand::Form;

bool is_register(const ptx::Operand& operand, std::uint32_t index) {
  return operand.form == OperandForm::kRegister && operand.index == index;
}

bool is_copy(const ptx::Instruction& instruction, std::string_view opcode, OperandForm source) {
  const std::vector<ptx::Operand>& operands = instruction.operands;
  return instruction.opcode == opcode && !instruction.guard && operands.size() == 2 &&
         operands[0].form == OperandForm::kRegister && operands[1].form == source &&
         operands[1].value == 0;
}

}  // namespace

std::optional<FramePointer> find_frame_pointer(const ptx::Function& source) {
  const std::vector<ptx::Instruction>& body = source.instructions;
  if (body.size() < 2 || !is_copy(body[0], "mov.u64", OperandForm::kVariable) ||
      !is_copy(body[1], "cvta.local.u64", OperandForm::kRegister)) {
    return std::nullopt;
  }
  const FramePointer pointer{body[1].operands[0].index, body[0].operands[1].index};
  const bool is_overwritten =
      std::any_of(body.begin() + 2, body.end(), [&](const ptx::Instruction& other) {
        return !other.operands.empty() && is_register(other.operands[0], pointer.index);
      });
  if (is_overwritten || !is_register(body[1].operands[1], body[0].operands[0].index) ||
      source.variables[pointer.variable].space != ptx::Space::kLocal) {
    return std::nullopt;
  }
  return pointer;
}

std::optional<std::uint64_t> variable_taken_by(const ptx::Instruction& instruction,
                                               const FramePointer& pointer) {
  const std::vector<ptx::Operand>& operands = instruction.operands;
  const bool takes_one = operands.size() == 3 && is_register(operands[1], pointer.index) &&
                         operands[2].form == OperandForm::kInteger &&
                         instruction.opcode == "add.u64";
  return takes_one ? std::optional(operands[2].value) : std::nullopt;
}

LocalWindows find_local_windows(const ptx::Function& source, const FramePointer& pointer,
                                FrameSpan array, std::uint32_t frame_bytes) {
  std::set<std::uint32_t> bounds{array.size};
  for (const ptx::Instruction& instruction : source.instructions) {
    const std::optional<std::uint64_t> start = variable_taken_by(instruction, pointer);
    if (start && *start < array.size) bounds.insert(std::uint32_t(*start));
  }
  LocalWindows windows{.shift = kSlotShift - unsigned(std::bit_width(bounds.size() - 1))};
  if (frame_bytes > (1U << windows.shift) / 2) return {};
  for (auto start = bounds.begin(); *start < array.size; ++start) {
    windows.variables.push_back({array.offset + *start, *std::next(start) - *start});
  }
  return windows;
}

}  // namespace cdplab::sim
