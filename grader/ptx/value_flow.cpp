#include "ptx/value_flow.hpp"

#include <algorithm>

namespace cdplab::ptx {

std::string_view mnemonic(const Instruction& instruction) {
  return std::string_view(instruction.opcode).substr(0, instruction.opcode.find('.'));
}

std::optional<std::uint32_t> branch_target(const Instruction& instruction) {
  const bool is_branch = mnemonic(instruction) == "bra" && instruction.operands.size() == 1 &&
                         instruction.operands[0].form == Operand::Form::kLabel;
  return is_branch ? std::optional(instruction.operands[0].index) : std::nullopt;
}

CallOperands::CallOperands(const Instruction& call) {
  bool is_past_callee = false;
  for (const Operand& operand : call.operands) {
    if (operand.form == Operand::Form::kList) {
      (is_past_callee ? arguments : results) = &operand;
    } else if (!std::exchange(is_past_callee, true)) {
      callee = operand.name;
    }
  }
}

ValueFlow::ValueFlow(const Function& function)
    : function_(function),
      readers_(function.registers.size() + function.variables.size()),
      results_(function.instructions.size()),
      writers_(function.registers.size()) {
  for (std::uint32_t i = 0; i < function.instructions.size(); ++i) {
    const Instruction& instruction = function.instructions[i];
    const std::vector<Operand>& operands = instruction.operands;
    if (!operands.empty() && operands[0].form == Operand::Form::kRegister)
      writers_[operands[0].index].push_back(i);
    if (const auto target = branch_target(instruction); target && *target <= i) loops_[*target] = i;
  }
  for (std::uint32_t i = 0; i < function.instructions.size(); ++i) add(i);
}

std::optional<ValueFlow::Holder> ValueFlow::holder_at(const Operand& address) {
  constexpr unsigned kMostSteps = 8;
  if (address.form != Operand::Form::kAddress || address.parts.empty()) return std::nullopt;
  const Operand* base = &address.parts.front();
  std::uint64_t offset = address.value;
  for (unsigned step = 0; step < kMostSteps && base->form == Operand::Form::kRegister; ++step) {
    if (writers_[base->index].size() != 1) return std::nullopt;
    const Instruction& writer = function_.instructions[writers_[base->index].front()];
    const std::string_view name = mnemonic(writer);
    const std::vector<Operand>& operands = writer.operands;
    if (name == "add" && operands.size() == 3 && operands[2].form == Operand::Form::kInteger) {
      offset += operands[2].value;
    } else if (operands.size() != 2 || (name != "mov" && name != "cvt" && name != "cvta")) {
      return std::nullopt;
    }
    base = &operands[1];
  }
  if (base->form != Operand::Form::kVariable) return std::nullopt;
  if (function_.variables[base->index].space == Space::kParam) return parameter(base->index);
  const auto [place, is_new] =
      places_.try_emplace({base->index, offset + base->value}, Holder(readers_.size()));
  if (is_new) readers_.emplace_back();
  return place->second;
}

void ValueFlow::add_reader(const Operand& operand, Reader reader) {
  if (operand.form == Operand::Form::kRegister) readers_[operand.index].push_back(reader);
  reader.as_address = reader.as_address || operand.form == Operand::Form::kAddress;
  for (const Operand& part : operand.parts) {
    if (operand.form == Operand::Form::kList && part.form == Operand::Form::kVariable)
      readers_[parameter(part.index)].push_back(reader);
    add_reader(part, reader);
  }
}

void ValueFlow::add_results(const Operand& operand, std::uint32_t instruction) {
  std::vector<Holder>& results = results_[instruction];
  if (operand.form == Operand::Form::kRegister) results.push_back(operand.index);
  if (operand.form == Operand::Form::kVariable) results.push_back(parameter(operand.index));
  for (const Operand& part : operand.parts) add_results(part, instruction);
}

void ValueFlow::add(std::uint32_t index) {
  const Instruction& instruction = function_.instructions[index];
  const std::string_view name = mnemonic(instruction);
  if (instruction.guard) add_reader(*instruction.guard, {index});
  for (const Operand& operand : instruction.operands) {
    const bool is_first = &operand == &instruction.operands.front();
    const bool is_read = name == "call" ? operand.form != Operand::Form::kList || !is_first
                                        : !is_first || operand.form == Operand::Form::kAddress;
    is_read ? add_reader(operand, {index}) : add_results(operand, index);
    const std::optional<Holder> place = holder_at(operand);
    if (place && name == "st") results_[index].push_back(*place);
    if (place && name == "ld") readers_[*place].push_back({index});
  }
}

std::optional<ValueFlow::Span> ValueFlow::loop_round(std::uint32_t instruction) const {
  constexpr unsigned kMostTried = 1024;
  auto loop = loops_.upper_bound(instruction);
  for (unsigned tried = 0; tried < kMostTried && loop != loops_.begin(); ++tried) {
    if ((--loop)->second >= instruction) return Span{loop->first, loop->second};
  }
  return std::nullopt;
}

/// A condition compiles to a branch to one arm and a jump to the other.
ValueFlow::Span ValueFlow::decided_by(std::uint32_t branch) const {
  const auto last = std::uint32_t(function_.instructions.size() - 1);
  Span span{branch, std::min(branch + 1, last)};
  for (const std::uint32_t index : {span.first, span.last}) {
    const std::optional<std::uint32_t> target = branch_target(function_.instructions[index]);
    if (target && *target > span.last) span.last = std::min(*target - 1, last);
  }
  return span;
}

}  // namespace cdplab::ptx
