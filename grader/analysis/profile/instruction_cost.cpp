#include "analysis/profile/instruction_cost.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <set>

namespace cdplab::analysis {
namespace {

using OperandForm = ptx::Operand::Form;

constexpr InstructionCost kFolded{.instructions = 0, .turns = 0};
constexpr unsigned kLongestPredicated = 7;
constexpr unsigned kLongestUnrolled = 48;
/// Loads in a longer block are taken to stay in order, which keeps the search for stores short.
constexpr std::uint32_t kLongestSearched = 2048;

/// The counts are Nsight Compute's on an H100, for ordinary operands.
struct Expansion {
  std::string_view name;
  InstructionCost of_float;
  InstructionCost of_double;
};
constexpr auto kExpansions = std::to_array<Expansion>({
    {"div", {Unit::kDivideFloat, 10, 1, 10}, {Unit::kDivideDouble, 16, 1, 17}},
    {"rcp", {Unit::kDivideFloat, 10, 1, 5}, {Unit::kDivideDouble, 11, 1, 10}},
    {"sqrt", {Unit::kDivideFloat, 10, 1, 6}, {Unit::kDivideDouble, 18, 1, 13}},
    {"rsqrt", {Unit::kSpecial, 4, 1, 0}, {Unit::kDivideDouble, 14, 1, 8}},
});

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

template <class Visit>
void for_each_suffix(const ptx::Instruction& instruction, const Visit& visit) {
  std::string_view left = instruction.opcode;
  for (std::size_t dot = left.find('.'); dot != left.npos; dot = left.find('.')) {
    left.remove_prefix(dot + 1);
    visit(left.substr(0, left.find('.')));
  }
}

ptx::Type last_type(const ptx::Instruction& instruction) {
  ptx::Type type;
  for_each_suffix(instruction, [&](auto suffix) { type = ptx::type_named(suffix).value_or(type); });
  return type;
}

ptx::Space space_of(const ptx::Instruction& instruction) {
  ptx::Space space = ptx::Space::kGeneric;
  for_each_suffix(instruction,
                  [&](auto suffix) { space = ptx::space_named(suffix).value_or(space); });
  return space;
}

void add_registers(const ptx::Operand& operand, std::vector<std::uint32_t>& registers) {
  if (operand.form == OperandForm::kRegister) registers.push_back(operand.index);
  for (const ptx::Operand& part : operand.parts) add_registers(part, registers);
}

bool ends_in_literal(const ptx::Instruction& instruction) {
  return !instruction.operands.empty() && instruction.operands.back().form == OperandForm::kInteger;
}

InstructionCost float_cost(const ptx::Instruction& instruction, unsigned bits) {
  const std::string_view name = mnemonic(instruction);
  const Unit unit = bits == 64 ? Unit::kDouble : Unit::kFloat;
  // Nsight Compute counts no arithmetic on halves here.
  const std::uint8_t one = has_suffix(instruction, "f32") || bits == 64 ? 1 : 0;
  if (is_one_of(name, {"add", "sub", "mul"})) return {unit, 1, 1, one};
  if (is_one_of(name, {"fma", "mad"})) return {unit, 1, 1, std::uint8_t(2 * one)};
  if (is_one_of(name, {"neg", "abs"})) return kFolded;
  const bool is_approximate = has_suffix(instruction, "approx") || has_suffix(instruction, "full");
  if (is_approximate && (bits == 32 || has_suffix(instruction, "ftz"))) {
    const bool scales = is_one_of(name, {"sin", "cos", "div"});
    return {Unit::kSpecial, 2, 1, std::uint8_t(scales ? 1 : 0)};
  }
  const auto* expansion = std::ranges::find(kExpansions, name, &Expansion::name);
  if (expansion == kExpansions.end()) return {bits == 64 ? Unit::kDouble : Unit::kLogic};
  return bits == 64 ? expansion->of_double : expansion->of_float;
}

InstructionCost conversion_cost(const ptx::Instruction& instruction) {
  if (instruction.opcode.find(".f") == std::string::npos) return kFolded;
  if (instruction.opcode.ends_with("sat.f32.f32")) return kFolded;
  const bool is_quick = instruction.opcode.ends_with("f32.s32") ||
                        instruction.opcode.ends_with("f32.u32") ||
                        instruction.opcode.find("16") != std::string::npos;
  return {is_quick ? Unit::kLogic : Unit::kSpecial};
}

/// `add r, r, 4`
bool steps_a_counter(const ptx::Instruction& instruction, const RegisterUse& use) {
  return mnemonic(instruction) == "add" && use.reads == use.writes && ends_in_literal(instruction);
}

}  // namespace

bool has_suffix(const ptx::Instruction& instruction, std::string_view suffix) {
  bool found = false;
  for_each_suffix(instruction, [&](std::string_view each) { found = found || each == suffix; });
  return found;
}

const ptx::Operand* address_of(const ptx::Instruction& instruction) {
  const auto found =
      std::ranges::find(instruction.operands, OperandForm::kAddress, &ptx::Operand::form);
  return found == instruction.operands.end() || found->parts.size() != 1 ? nullptr : &*found;
}

RegisterUse::RegisterUse(const ptx::Instruction& instruction) {
  if (instruction.guard) add_registers(*instruction.guard, reads);
  bool is_result = !is_one_of(mnemonic(instruction), {"st", "red", "brx", "call", "nanosleep"});
  for (const ptx::Operand& operand : instruction.operands) {
    add_registers(operand, is_result ? writes : reads);
    is_result = false;
  }
}

Assembler::Assembler(const ptx::Function& function)
    : function_(function),
      readers_(function.registers.size()),
      is_offset_(function.registers.size()),
      varies_(function.registers.size()) {
  for (std::uint32_t i = 0; i < function.instructions.size(); ++i) {
    const ptx::Instruction& instruction = function.instructions[i];
    const RegisterUse use(instruction);
    for (const std::uint32_t index : use.reads) readers_[index].push_back(i);
    for (const std::uint32_t index : use.writes) {
      is_offset_[index] = instruction.opcode.starts_with("mul.wide");
    }
  }
  find_varying_registers();
}

void Assembler::find_varying_registers() {
  std::vector<std::vector<std::uint32_t>> feeds(varies_.size());
  std::vector<std::uint32_t> open;
  for (const ptx::Instruction& instruction : function_.instructions) {
    const RegisterUse use(instruction);
    const bool names_lane = std::ranges::any_of(instruction.operands, [](const ptx::Operand& each) {
      return each.name.starts_with("%tid") || each.name.starts_with("%lane");
    });
    const ptx::Space space = space_of(instruction);
    const bool reads_own =
        space == ptx::Space::kLocal || (space == ptx::Space::kParam && !function_.is_kernel);
    for (const std::uint32_t result : use.writes) {
      if (names_lane || reads_own || mnemonic(instruction) == "atom") open.push_back(result);
      for (const std::uint32_t source : use.reads) feeds[source].push_back(result);
    }
  }
  while (!open.empty()) {
    const std::uint32_t index = open.back();
    open.pop_back();
    if (!varies_[index]) open.insert(open.end(), feeds[index].begin(), feeds[index].end());
    varies_[index] = true;
  }
}

InstructionCost Assembler::cost(const ptx::Instruction& instruction) const {
  const std::string_view name = mnemonic(instruction);
  const ptx::Type type = last_type(instruction);
  if (is_one_of(name, {"ld", "ldu", "st", "atom", "red", "bra", "call", "ret", "exit"})) return {};
  if (name == "mov") {
    const bool is_special =
        instruction.operands.size() == 2 && instruction.operands[1].name.starts_with('%');
    return is_special ? InstructionCost{} : kFolded;
  }
  if (name == "cvta" || type.family == ptx::Type::Family::kPredicate) return kFolded;
  if (name == "cvt") return conversion_cost(instruction);
  if (is_one_of(name, {"shfl", "match", "redux"})) return {Unit::kShuffle};
  if (is_one_of(name, {"bar", "barrier"})) {
    return {has_suffix(instruction, "warp") ? Unit::kFloat : Unit::kBarrier};
  }
  if (name == "selp") return {Unit::kLogic};
  if (type.family == ptx::Type::Family::kFloat) return float_cost(instruction, type.bits);
  if (is_one_of(name, {"popc", "clz", "bfind", "brev"})) return {Unit::kSpecial};
  if (is_one_of(name, {"div", "rem"})) {
    return ends_in_literal(instruction) ? InstructionCost{Unit::kMultiply, 4, 4}
                                        : InstructionCost{Unit::kDivideInteger, 20};
  }
  const std::uint8_t words = type.bits > 32 ? 2 : 1;
  if (is_one_of(name, {"mul", "mad"})) {
    return {Unit::kMultiply, std::uint8_t(words * words), std::uint8_t(words * words)};
  }
  if (!is_one_of(name, {"add", "sub", "neg"})) return {Unit::kLogic, words, words};
  const bool joins_product = std::ranges::any_of(
      RegisterUse(instruction).reads, [&](std::uint32_t index) { return bool(is_offset_[index]); });
  return joins_product ? kFolded : InstructionCost{Unit::kFloat, words, words};
}

std::optional<MemoryUse> Assembler::memory_use(const ptx::Instruction& instruction,
                                               const BasicBlock& block) const {
  using enum MemoryUse::Sort;
  const std::string_view name = mnemonic(instruction);
  const ptx::Operand* address = address_of(instruction);
  const ptx::Type type = last_type(instruction);
  MemoryUse use{.space = space_of(instruction)};
  if (!is_one_of(name, {"ld", "ldu", "st", "atom", "red"}) || address == nullptr ||
      use.space == ptx::Space::kParam) {
    return std::nullopt;
  }
  const auto has = [&](std::string_view suffix) { return has_suffix(instruction, suffix); };
  use.sort = name == "st" ? kStore : name.starts_with("ld") ? kLoad : kAtomic;
  use.bytes = std::uint8_t(std::max(1U, type.bytes()) * (has("v4") ? 4 : has("v2") ? 2 : 1));
  use.skips_l1 = has("volatile") || has("relaxed") || has("acquire") || has("cg") || has("cv");
  use.is_float = type.family == ptx::Type::Family::kFloat;
  const ptx::Operand& base = address->parts.front();
  use.is_uniform = base.form != OperandForm::kRegister || !varies_[base.index];
  if (use.sort == kLoad) {
    use.follows_stores = use.skips_l1 || (!has("nc") && may_follow_store(instruction, block));
  } else if (use.sort == kAtomic && !use.is_float) {
    use.is_aggregated = use.is_uniform && !has("cas") && !has("exch") && !has("inc") &&
                        !has("dec") && (type.bits == 32 || ends_in_literal(instruction));
    const std::vector<std::uint32_t> results = RegisterUse(instruction).writes;
    use.only_counts = has("add") && type.bits == 32 && ends_in_literal(instruction) &&
                      instruction.operands.back().value == 1 &&
                      (results.empty() || readers_[results.front()].empty());
  }
  return use;
}

bool Assembler::may_follow_store(const ptx::Instruction& load, const BasicBlock& block) const {
  if (block.end - block.begin > kLongestSearched) return true;
  const ptx::Operand& from = *address_of(load);
  const auto first = function_.instructions.begin();
  return std::any_of(first + block.begin, first + block.end, [&](const ptx::Instruction& other) {
    if (!is_one_of(mnemonic(other), {"st", "atom", "red"})) return false;
    const ptx::Operand* to = address_of(other);
    const bool has_same_base = to != nullptr && to->parts[0].form == OperandForm::kRegister &&
                               from.parts[0].form == OperandForm::kRegister &&
                               to->parts[0].index == from.parts[0].index;
    // In a loop, a store further down comes before the next trip's load.
    return !has_same_base || (to->value == from.value && &other < &load);
  });
}

unsigned Assembler::length_of(const BasicBlock& block) const {
  unsigned length = 0;
  for (std::uint32_t i = block.begin; i < block.end; ++i) {
    length += cost(function_.instructions[i]).instructions;
  }
  return length;
}

bool Assembler::sinks(const ptx::Instruction& instruction, const BasicBlock& block) const {
  const std::vector<std::uint32_t> results = RegisterUse(instruction).writes;
  const ptx::Instruction& last = function_.instructions[block.end - 1];
  if (results.size() != 1 || !last.guard || branch_target(last) <= block.end) return false;
  const std::vector<std::uint32_t>& readers = readers_[results.front()];
  if (readers.size() != 1 || readers.front() < block.end ||
      readers.front() >= std::min(*branch_target(last), block.end + kLongestSearched)) {
    return false;
  }
  const auto first = function_.instructions.begin();
  return std::none_of(first + block.end, first + readers.front(),
                      [](const ptx::Instruction& each) { return mnemonic(each) == "bra"; }) &&
         address_of(first[readers.front()]) != nullptr;
}

bool Assembler::unrolls(const BasicBlock& block) const {
  const ptx::Instruction& last = function_.instructions[block.end - 1];
  if (branch_target(last) != block.begin || !last.guard) return false;
  if (length_of(block) > kLongestUnrolled) return false;
  // The registers that decide the branch, traced back through the block.
  std::set<std::uint32_t> deciding{last.guard->index};
  bool is_counted = false;
  std::set<std::uint32_t> bases;
  std::size_t loads = 0;
  for (std::uint32_t i = block.end - 1; i-- > block.begin;) {
    const ptx::Instruction& instruction = function_.instructions[i];
    const RegisterUse use(instruction);
    if (is_one_of(mnemonic(instruction), {"call", "bar", "barrier"})) return false;
    if (mnemonic(instruction) == "ld" && !use.reads.empty()) {
      bases.insert(use.reads.back());
      ++loads;
    }
    if (use.writes.empty() || !deciding.contains(use.writes.front())) continue;
    if (!is_one_of(mnemonic(instruction), {"setp", "add", "sub", "mov", "cvt"})) return false;
    // The compiler has unrolled such a loop four times already, unless it was told not to.
    is_counted = is_counted ||
                 (steps_a_counter(instruction, use) && instruction.operands.back().value % 4 == 0);
    deciding.insert(use.reads.begin(), use.reads.end());
  }
  // It does not gather loads whose addresses need a register each.
  return is_counted && 4 * bases.size() <= loads;
}

bool Assembler::predicates(const BasicBlock& block) const {
  const std::vector<ptx::Instruction>& body = function_.instructions;
  if (block.begin == 0 || !body[block.begin - 1].guard ||
      branch_target(body[block.begin - 1]) != block.end) {
    return false;
  }
  return length_of(block) <= kLongestPredicated &&
         std::none_of(body.begin() + block.begin, body.begin() + block.end, [](const auto& each) {
           return is_one_of(mnemonic(each), {"bra", "brx", "call", "bar", "barrier", "shfl"});
         });
}

}  // namespace cdplab::analysis
