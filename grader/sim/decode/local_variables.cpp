#include "sim/decode/local_variables.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <string_view>
#include <utility>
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

std::vector<FrameSpan> find_local_variables(const ptx::Function& source,
                                            const FramePointer& pointer, FrameSpan array) {
  std::set<std::uint32_t> bounds{array.size};
  for (const ptx::Instruction& instruction : source.instructions) {
    const std::optional<std::uint64_t> start = variable_taken_by(instruction, pointer);
    if (start && *start < array.size) bounds.insert(std::uint32_t(*start));
  }
  std::vector<FrameSpan> variables;
  for (auto start = bounds.begin(); *start < array.size; ++start)
    variables.push_back({array.offset + *start, *std::next(start) - *start});
  return variables;
}

LargeArrays find_large_arrays(const ptx::Function& source, const FramePointer& pointer,
                              FrameSpan array, const std::vector<FrameSpan>& variables) {
  constexpr std::uint32_t kLarge = 256;
  LargeArrays arrays;
  std::set<std::uint64_t> starts;
  for (const FrameSpan& variable : variables) {
    if (variable.size < kLarge) continue;
    arrays.bytes += variable.size;
    starts.insert(variable.offset - array.offset);
  }
  for (std::uint32_t i = 0; i < source.instructions.size(); ++i) {
    const std::optional<std::uint64_t> start = variable_taken_by(source.instructions[i], pointer);
    if (start && starts.contains(*start)) arrays.last_use = i + 1;
  }
  return arrays;
}

LocalWindows spread_out(std::vector<FrameSpan> variables, std::uint32_t frame_bytes) {
  constexpr std::uint32_t kAlignment = 128;
  const auto rounded = [](std::uint32_t bytes) {
    return (bytes + kAlignment - 1) / kAlignment * kAlignment;
  };
  std::int64_t spare = (1 << kSlotShift) - std::int64_t{rounded(frame_bytes)};
  for (const FrameSpan& variable : variables) spare -= rounded(variable.size);
  const std::int64_t margin = spare / (2 * (std::ssize(variables) + 1)) / kAlignment * kAlignment;
  if (margin <= 0 || variables.empty()) return {};
  LocalWindows windows{.margin = std::uint32_t(margin), .variables = std::move(variables)};
  std::uint32_t size = frame_bytes;
  for (const FrameSpan& variable : windows.variables) {
    windows.edges.push_back(windows.edges.back() + rounded(size) + 2 * windows.margin);
    size = variable.size;
  }
  return windows;
}

}  // namespace cdplab::sim
