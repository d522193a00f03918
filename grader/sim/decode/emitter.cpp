#include "sim/decode/emitter.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "sim/address.hpp"
#include "sim/decode/names.hpp"
#include "sim/exec/handlers.hpp"
#include "sim/lanes.hpp"

namespace cdplab::sim {
namespace {

using Form = ptx::Operand::Form;

/// Puts a variable after the @p used bytes, which grow by it.
FrameSpan place_after(std::uint32_t& used, const ptx::Variable& variable) {
  const std::uint64_t offset =
      (std::uint64_t{used} + variable.alignment - 1) / variable.alignment * variable.alignment;
  require(offset + variable.size <= kMaxSlotBytes);
  used = std::uint32_t(offset + variable.size);
  return {std::uint32_t(offset), std::uint32_t(variable.size)};
}

}  // namespace

LiteralPool::LiteralPool(LaneWords& storage) : storage_(storage) {
  storage_.resize(kWarpSize);  // Offset 0 would be taken for a register.
}

Slot LiteralPool::slot_of(std::uint64_t value) {
  const auto [known, is_new] = slots_.emplace(value, -Slot(storage_.size()));
  if (is_new) storage_.insert(storage_.end(), kWarpSize, value);
  return known->second;
}

void lay_out_arguments(const ptx::Function& source, KernelInfo& kernel) {
  for (const std::uint32_t index : source.parameters) {
    const FrameSpan span = place_after(kernel.parameter_bytes, source.variables[index]);
    kernel.parameters.push_back({span.offset, span.size});
  }
}

Emitter::Emitter(Code& program, LiteralPool& literals, const SymbolTable& symbols,
                 const ptx::Function& source, Function& built)
    : code(program),
      function(built),
      literals_(literals),
      symbols_(symbols),
      source_(source),
      homes_(source.variables.size()),
      frame_pointer_(find_frame_pointer(source)) {
  function.registers = kFirstFreeSlot + source.registers.size();
  lay_out_frame();
  lay_out_windows();
}

void Emitter::lay_out_windows() {
  std::vector<FrameSpan> variables;
  if (frame_pointer_) {
    const FrameSpan array = homes_[frame_pointer_->variable].span;
    variables = find_local_variables(source_, *frame_pointer_, array);
    function.large_arrays = find_large_arrays(source_, *frame_pointer_, array, variables);
  }
  const bool allocates = std::ranges::any_of(
      source_.instructions,
      [](const ptx::Instruction& each) { return each.opcode.starts_with("alloca"); });
  if (allocates) variables.push_back(place_after(function.frame_bytes, {.size = kAllocaBytes}));
  function.windows = spread_out(std::move(variables), function.frame_bytes);
  function.uses_alloca = allocates && !function.windows.variables.empty();
}

void Emitter::lay_out_frame() {
  const std::vector<ptx::Variable>& variables = source_.variables;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (variables[i].space == ptx::Space::kLocal) {
      homes_[i] = {Home::Sort::kFrame, place_after(function.frame_bytes, variables[i])};
    } else if (variables[i].space == ptx::Space::kShared) {
      require(code.shared.size() < kMaxSlots && variables[i].size <= kMaxSlotBytes);
      homes_[i] = {Home::Sort::kShared, {std::uint32_t(code.shared.size())}};
      code.shared.push_back({variable_name(variables[i].name), std::uint32_t(variables[i].size)});
    }
  }
  function.addressable_bytes = function.frame_bytes;
  for (std::size_t i = 0; i < function.kernel.parameters.size(); ++i) {
    const KernelInfo::Parameter& parameter = function.kernel.parameters[i];
    homes_[source_.parameters[i]] = {Home::Sort::kArgument, {parameter.offset, parameter.size}};
  }
  // Each call declares `param0` and so on afresh, and no two calls overlap.
  std::map<std::pair<std::string_view, std::uint64_t>, FrameSpan> reused;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (variables[i].space != ptx::Space::kParam || homes_[i].sort != Home::Sort::kNowhere)
      continue;
    const bool is_own = i < source_.results.size() + source_.parameters.size();
    const auto [known, is_new] = reused.try_emplace({variables[i].name, variables[i].size});
    if (is_new || is_own) known->second = place_after(function.frame_bytes, variables[i]);
    homes_[i] = {Home::Sort::kFrame, known->second};
  }
  for (const std::uint32_t index : source_.parameters)
    function.parameters.push_back(homes_[index].span);
  if (!source_.results.empty()) function.result = homes_[source_.results.front()].span;
  for (const Home& home : homes_) function.variable_offsets.push_back(home.span.offset);
}

std::optional<std::uint64_t> Emitter::window_taken_by(const ptx::Instruction& instruction) const {
  if (!frame_pointer_) return std::nullopt;
  const std::optional<std::uint64_t> start = variable_taken_by(instruction, *frame_pointer_);
  if (!start) return std::nullopt;
  const LocalWindows& windows = function.windows;
  const std::uint64_t array = homes_[frame_pointer_->variable].span.offset;
  const auto found =
      std::ranges::lower_bound(windows.variables, array + *start, {}, &FrameSpan::offset);
  if (found == windows.variables.end() || found->offset != array + *start) return std::nullopt;
  const auto window = std::size_t(found - windows.variables.begin()) + 1;
  return std::uint64_t(windows.start_of(window) - windows.start_of(0)) - array;
}

Op& Emitter::emit(Op op) {
  op.site = site;
  return function.ops.emplace_back(op);
}

Slot Emitter::computed(Op op) {
  op.results[0] = temporary();
  return emit(op).results[0];
}

Slot Emitter::source(const ptx::Operand& operand, ptx::Type type) {
  switch (operand.form) {
    case Form::kInteger:
    case Form::kFloat32:
    case Form::kFloat64:
      require(!operand.negated);
      return literal(ptx::literal_bits(operand, type));
    case Form::kVariable: return variable_address(operand);
    case Form::kName: return named_value(operand);
    case Form::kRegister: break;
    default: throw NotSimulated{};
  }
  const Slot slot = result(operand);
  if (!operand.negated) return slot;
  return computed({.run = exec::compute,
                   .compute = negation().run,
                   .sources = {slot},
                   .detail = negation().modifiers,
                   .count = 1,
                   .source_bits = {1}});
}

const alu::Operation& negation() {
  static const alu::Operation kNegation = *alu::find_operation("not.pred");
  return kNegation;
}

Slot Emitter::result(const ptx::Operand& operand) {
  if (operand.form == Form::kSink) return kSinkSlot;
  require(operand.form == Form::kRegister && operand.value == 0);
  return kFirstFreeSlot + Slot(operand.index);
}

Slot Emitter::shared_address(std::uint32_t slot, std::uint64_t offset) {
  if (std::ranges::find(function.shared_slots, slot) == function.shared_slots.end()) {
    function.shared_slots.push_back(slot);
  }
  return literal(slot_address(slot) + offset);
}

Slot Emitter::variable_address(const ptx::Operand& operand) {
  const Home& home = homes_[operand.index];
  const std::uint64_t offset = home.span.offset + operand.value;
  switch (home.sort) {
    case Home::Sort::kShared: return shared_address(home.span.offset, operand.value);
    case Home::Sort::kArgument: return literal(in_window(Window::kArguments, 0) + offset);
    case Home::Sort::kFrame:
      function.addressable_bytes =
          std::max(function.addressable_bytes, home.span.offset + home.span.size);
      return computed({.run = exec::frame_address,
                       .offset = std::int64_t(offset + Address(function.windows.start_of(0)))});
    default: throw NotSimulated{};
  }
}

const Symbol* Emitter::symbol(const ptx::Operand& operand) const {
  const auto found = operand.form == Form::kName ? symbols_.find(operand.name) : symbols_.end();
  return found == symbols_.end() ? nullptr : &found->second;
}

/// The system's part of a block's shared memory, which counts towards no limit.
Slot Emitter::reserved_shared_address() {
  constexpr std::uint32_t kReservedBytes = 1024;
  if (code.reserved_shared_slot == 0) {
    require(code.shared.size() < kMaxSlots);
    code.reserved_shared_slot = std::uint32_t(code.shared.size());
    code.shared.push_back({"the shared memory of cooperative groups", kReservedBytes});
  }
  return literal(slot_address(code.reserved_shared_slot));
}

Slot Emitter::named_value(const ptx::Operand& operand) {
  if (operand.name == "%reserved_smem_offset_1") return reserved_shared_address();
  const Symbol* named = symbol(operand);
  if (named == nullptr) {
    const std::optional<std::uint32_t> special = exec::special_register(operand.name);
    if (!special) throw NotSimulated{operand.name};
    return computed({.run = exec::read_special, .detail = *special});
  }
  if (named->sort == Symbol::Sort::kFunction)
    return literal(in_window(Window::kFunction, named->index));
  if (named->sort == Symbol::Sort::kShared) return shared_address(named->index, operand.value);
  if (!code.globals[named->index].is_managed)
    return literal(global_address(named->index) + operand.value);
  return computed({.run = exec::managed_address,
                   .detail = named->index,
                   .offset = std::int64_t(operand.value)});
}

void Emitter::address(const ptx::Operand& operand, Op& op) {
  require(operand.form == Form::kAddress && operand.parts.size() == 1);
  const ptx::Operand& base = operand.parts.front();
  op.base = source(base, {.bits = 64});
  op.offset = std::int64_t(operand.value);
  // A variable's name says which space it is in, whatever the opcode says.
  if (base.form == Form::kVariable) op.space = source_.variables[base.index].space;
  if (const Symbol* named = symbol(base);
      named != nullptr && named->sort == Symbol::Sort::kShared) {
    op.space = ptx::Space::kShared;
  }
}

std::optional<FixedPlace> Emitter::fixed_place(const ptx::Operand& operand, ptx::Space space,
                                               unsigned bytes) const {
  if (operand.form != Form::kAddress || operand.parts.size() != 1) return std::nullopt;
  const ptx::Operand& base = operand.parts.front();
  Home home;
  if (base.form == Form::kVariable) {
    home = homes_[base.index];
  } else if (base.form == Form::kRegister && space == ptx::Space::kGeneric && frame_pointer_ &&
             frame_pointer_->index == base.index) {
    home = homes_[frame_pointer_->variable];
  }
  const bool is_inside = bytes <= home.span.size && operand.value <= home.span.size - bytes;
  if (!is_inside || home.sort == Home::Sort::kShared) return std::nullopt;
  return FixedPlace{home.sort == Home::Sort::kArgument,
                    std::int64_t(home.span.offset + operand.value)};
}

FrameSpan Emitter::span_of(const ptx::Operand& operand) const {
  require(operand.form == Form::kVariable && homes_[operand.index].sort == Home::Sort::kFrame);
  return homes_[operand.index].span;
}

}  // namespace cdplab::sim
