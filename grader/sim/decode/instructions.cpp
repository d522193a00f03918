#include "sim/decode/instructions.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "sim/exec/handlers.hpp"
#include "sim/observer.hpp"

namespace cdplab::sim {
namespace {

using Operands = std::span<const ptx::Operand>;
using Shape = ptx::Operand::Form;
constexpr ptx::Type kWord{.bits = 32};
constexpr ptx::Type kPointer{.bits = 64};
constexpr ptx::Type kPredicate{ptx::Type::Family::kPredicate, 1};

/// The parts of a vector or pair, or the operand itself.
Operands parts_of(const ptx::Operand& operand) {
  const bool has_parts = operand.form == Shape::kVector || operand.form == Shape::kPair;
  return has_parts ? Operands(operand.parts) : Operands(&operand, 1);
}

void set_results(Op& op, const ptx::Operand& operand) {
  const Operands parts = parts_of(operand);
  require(parts.size() <= Op::kMaxVector);
  std::ranges::transform(parts, op.results.begin(), Emitter::result);
}

void set_sources(Emitter& out, Op& op, Operands operands, ptx::Type type) {
  require(operands.size() <= Op::kMaxVector);
  for (std::size_t i = 0; i < operands.size(); ++i) op.sources[i] = out.source(operands[i], type);
}

UnsetRule unset_rule_of(const Opcode& opcode) {
  const std::string_view name = opcode.name();
  const bool is_integer = std::ranges::all_of(opcode.left(), [](std::string_view suffix) {
    const std::optional<ptx::Type> type = ptx::type_named(suffix);
    return type && type->family != ptx::Type::Family::kFloat;
  });
  if (name == "selp") return UnsetRule::kSelect;
  if (name == "mul" || name == "mad") {
    const std::optional<ptx::Type> type = ptx::type_named(opcode.left().back());
    if (type && type->family != ptx::Type::Family::kFloat) return UnsetRule::kProduct;
  }
  if (!is_integer) return UnsetRule::kSpread;
  // What bit fields and the packing of small members compile to.
  if (name == "cvt") return UnsetRule::kMove;
  if (name == "shl" || name == "shr" || name == "bfe") return UnsetRule::kShift;
  if (name == "prmt" || name == "bfi") return UnsetRule::kMerge;
  if (name == "xor" || name == "not") return UnsetRule::kFlip;
  if (name == "and") return UnsetRule::kAnd;
  return name == "or" ? UnsetRule::kOr : UnsetRule::kSpread;
}

void decode_computation(Emitter& out, Opcode& opcode, Operands operands) {
  require(!operands.empty() && operands[0].form != Shape::kVector);
  const auto operation = alu::find_operation(opcode.text(), operands[0].form == Shape::kPair);
  require(operation && operands.size() == operation->source_count + 1);
  Op op{.run = exec::compute, .compute = operation->run, .detail = operation->modifiers};
  op.unset_rule = unset_rule_of(opcode);
  set_results(op, operands[0]);
  for (const ptx::Operand& operand : operands.subspan(1)) {
    op.sources[op.count] = out.source(operand, operation->source_types[op.count]);
    op.source_bits[op.count] = std::uint8_t(operation->source_types[op.count].bits);
    ++op.count;
  }
  if (operation->reads_carry) {
    op.sources.at(op.count) = kCarrySlot;
    op.source_bits[op.count++] = 1;
  }
  if (operation->writes_carry) op.results[1] = kCarrySlot;
  out.emit(op);
}

void decode_move(Emitter& out, Opcode& opcode, Operands operands) {
  require(operands.size() == 2);
  const ptx::Type type = opcode.take_type();
  opcode.require_all_taken();
  const Operands to = parts_of(operands[0]);
  const Operands from = parts_of(operands[1]);
  require(std::min(to.size(), from.size()) == 1);
  Op op{.run = to.size() > 1 ? exec::unpack : from.size() > 1 ? exec::pack : exec::move};
  set_results(op, operands[0]);
  set_sources(out, op, from, type);
  op.count = std::uint8_t(std::max(to.size(), from.size()));
  op.bytes = std::uint8_t(type.bytes() / op.count);
  out.emit(op);
}

void decode_address_question(Emitter& out, Opcode& opcode, Operands operands) {
  require(operands.size() == 2);
  Op op{.run = opcode.name() == "isspacep" ? exec::is_in_space
               : opcode.take("to")         ? exec::from_generic
                                           : exec::to_generic};
  op.space = opcode.take_space();
  opcode.take("u64");
  opcode.require_all_taken();
  op.results[0] = Emitter::result(operands[0]);
  op.sources[0] = out.source(operands[1], kPointer);
  out.emit(op);
}

void decode_alloca(Emitter& out, Opcode& opcode, Operands operands) {
  constexpr std::uint64_t kWidestAlignment = 16;
  require(out.function.uses_alloca && opcode.take("u64") && operands.size() >= 2 &&
          (operands.size() == 2 || operands[2].value <= kWidestAlignment));
  opcode.require_all_taken();
  Op op{.run = exec::allocate_on_stack, .sources = {out.source(operands[1], kPointer)}};
  op.results[0] = Emitter::result(operands[0]);
  out.emit(op);
}

Scope take_scope(Opcode& opcode) {
  const std::string_view scope = opcode.take_any({"cta", "cluster", "gpu", "gl", "sys"});
  return scope == "cta" || scope == "cluster" ? Scope::kBlock : Scope::kDevice;
}

Strength take_strength(Opcode& opcode, bool is_atomic) {
  const std::string_view order =
      opcode.take_any({"volatile", "relaxed", "acquire", "release", "acq_rel"});
  const Scope scope = take_scope(opcode);
  if (order.empty() && !is_atomic) return {};
  return {scope, order == "acquire" || order == "acq_rel",
          order == "release" || order == "acq_rel"};
}

void decode_load_or_store(Emitter& out, Opcode& opcode, Operands operands) {
  const bool is_store = opcode.name() == "st";
  require(operands.size() == 2);
  const ptx::Operand& address = operands[is_store ? 0 : 1];
  const ptx::Operand& values = operands[is_store ? 1 : 0];
  Op op{.strength = take_strength(opcode, false), .space = opcode.take_space()};
  const ptx::Type type = opcode.take_type();
  op.count = opcode.take("v2") ? 2 : opcode.take("v4") ? 4 : 1;
  op.bytes = std::uint8_t(type.bytes());
  op.is_signed = type.family == ptx::Type::Family::kSigned;
  // Hints for the caches.
  opcode.take("nc");
  opcode.take("weak");
  opcode.take_any({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  opcode.drop_prefixed("L1::");
  opcode.drop_prefixed("L2::");
  opcode.require_all_taken();
  require(parts_of(values).size() == op.count);
  is_store ? set_sources(out, op, parts_of(values), type) : set_results(op, values);

  if (const auto place = out.fixed_place(address, op.space, op.bytes * op.count)) {
    require(!(is_store && place->is_argument));
    op.run = is_store             ? exec::store_frame
             : place->is_argument ? exec::load_argument
                                  : exec::load_frame;
    op.offset = place->offset;
  } else {
    op.run = is_store ? exec::store : exec::load;
    out.address(address, op);
  }
  out.emit(op);
}

void decode_atomic(Emitter& out, Opcode& opcode, Operands operands) {
  Op op{.run = exec::atomic,
        .count = 1,
        .strength = take_strength(opcode, true),
        .space = opcode.take_space()};
  if (opcode.name() == "atom") {
    require(!operands.empty());
    op.results[0] = Emitter::result(operands[0]);
    operands = operands.subspan(1);
  }
  const std::string_view name =
      opcode.take_any({"add", "inc", "dec", "min", "max", "and", "or", "xor", "exch", "cas"});
  opcode.take("noftz");
  op.compares = name == "cas";
  require(opcode.left().size() == 1 && operands.size() == (op.compares ? 3U : 2U));
  op.update = alu::find_atomic(name, opcode.left().front());
  require(op.update != nullptr);
  const ptx::Type type = opcode.take_type();
  op.bytes = std::uint8_t(type.bytes());
  op.unset_rule = name == "exch"  ? UnsetRule::kMove
                  : name == "and" ? UnsetRule::kAnd
                  : name == "or"  ? UnsetRule::kOr
                                  : UnsetRule::kSpread;
  set_sources(out, op, operands.subspan(1), type);
  out.address(operands[0], op);
  out.emit(op);
}

void decode_fence(Emitter& out, Opcode& opcode, Operands /*operands*/) {
  opcode.take_any({"sc", "acq_rel", "acquire", "release"});
  const Scope scope = take_scope(opcode);
  opcode.require_all_taken();
  out.emit({.run = exec::fence, .strength = {scope}});
}

void decode_probe(Emitter& out, Opcode& opcode, Operands operands) {
  Op op{.run = exec::probe,
        .detail = std::uint32_t(operands[0].value),
        .count = std::uint8_t(operands.size() - 1),
        .space = opcode.take_space()};
  if (op.count != 0) out.address(operands[1], op);
  out.emit(op);
}

void decode_jump(Emitter& out, Opcode& /*opcode*/, Operands operands) {
  require(operands.size() == 1 && operands[0].form == Shape::kLabel);
  out.emit({.run = exec::jump, .detail = operands[0].index});
}

void decode_branch_table(Emitter& out, Opcode& /*opcode*/, Operands operands) {
  require(operands.size() == 2 && operands[1].form == Shape::kList);
  std::vector<std::uint32_t> targets;
  for (const ptx::Operand& label : operands[1].parts) {
    require(label.form == Shape::kLabel);
    targets.push_back(label.index);
  }
  out.emit({.run = exec::branch_table,
            .sources = {out.source(operands[0], kWord)},
            .detail = std::uint32_t(out.function.branch_tables.size())});
  out.function.branch_tables.push_back(std::move(targets));
}

void decode_call(Emitter& out, Opcode& /*opcode*/, Operands operands) {
  CallSite site;
  if (!operands.empty() && operands[0].form == Shape::kList) {
    require(operands[0].parts.size() == 1);
    site.result = out.span_of(operands[0].parts[0]);
    operands = operands.subspan(1);
  }
  require(!operands.empty());
  if (operands.size() > 1) {
    for (const ptx::Operand& argument : operands[1].parts)
      site.arguments.push_back(out.span_of(argument));
  }
  Op op{.run = exec::call, .detail = std::uint32_t(out.function.calls.size())};
  if (const Symbol* callee = out.symbol(operands[0])) {
    require(callee->sort == Symbol::Sort::kFunction &&
            !out.code.functions[callee->index].is_kernel);
    site.callee = callee->index;
  } else {
    op.run = exec::call_indirect;
    op.sources[0] = out.source(operands[0], kPointer);
  }
  out.function.calls.push_back(std::move(site));
  out.emit(op);
}

void decode_return(Emitter& out, Opcode& /*opcode*/, Operands /*operands*/) {
  out.emit({.run = out.function.is_kernel ? exec::exit_thread : exec::return_to_caller});
}

/// @param values The operands between the result and the mask of members.
void emit_exchange(Emitter& out, exec::Exchange exchange, Operands operands, std::size_t values,
                   ptx::Type type) {
  require(operands.size() == (values == 0 ? 1 : values + 2));
  Op op{.run = exec::exchange,
        .detail = std::uint32_t(exchange),
        .source_bits = {std::uint8_t(type.bits)}};
  op.base = out.source(operands.back(), kWord);
  if (values > 0) {
    set_results(op, operands.front());
    set_sources(out, op, operands.subspan(1, values), type);
  }
  out.emit(op);
}

void decode_exchange(Emitter& out, Opcode& opcode, Operands operands) {
  using enum exec::Exchange;
  struct Mode {
    std::string_view opcode;
    std::string_view suffix;
    exec::Exchange exchange;
  };
  static constexpr auto kModes = std::to_array<Mode>({
      {"shfl", "up", kShuffleUp},
      {"shfl", "down", kShuffleDown},
      {"shfl", "bfly", kShuffleButterfly},
      {"shfl", "idx", kShuffleIndex},
      {"vote", "all", kVoteAll},
      {"vote", "any", kVoteAny},
      {"vote", "uni", kVoteUniform},
      {"vote", "ballot", kBallot},
      {"match", "any", kMatchAny},
      {"match", "all", kMatchAll},
  });
  const auto* mode = std::ranges::find_if(kModes, [&](const Mode& row) {
    return row.opcode == opcode.name() && opcode.take(row.suffix);
  });
  require(mode != kModes.end() && opcode.take("sync"));
  const ptx::Type type = opcode.take_type();
  opcode.require_all_taken();
  emit_exchange(out, mode->exchange, operands, opcode.name() == "shfl" ? 3 : 1,
                opcode.name() == "vote" ? kPredicate : type);
}

void decode_warp_reduction(Emitter& out, Opcode& opcode, Operands operands) {
  require(opcode.take("sync") && opcode.left().size() == 2 && !opcode.left()[1].starts_with('f'));
  const alu::AtomicUpdate update = alu::find_atomic(opcode.left()[0], opcode.left()[1]);
  require(update != nullptr);
  emit_exchange(out, exec::Exchange::kReduce, operands, 1, kWord);
  out.function.ops.back().update = update;
}

void decode_barrier(Emitter& out, Opcode& opcode, Operands operands) {
  using enum exec::BarrierMode;
  if (opcode.take("warp")) return emit_exchange(out, exec::Exchange::kSync, operands, 0, kWord);
  opcode.take("cta");
  exec::BarrierMode mode = opcode.take("aligned") || opcode.name() == "bar" ? kAligned : kUnaligned;
  Op op{.run = exec::barrier, .sources = {0, out.literal(0)}};
  if (opcode.take("red")) {
    require(operands.size() >= 3);
    mode = opcode.take("popc") ? kCount : opcode.take("and") ? kAnd : kOr;
    opcode.take("or");
    opcode.take_type();
    op.results[0] = Emitter::result(operands.front());
    op.sources[2] = out.source(operands.back(), kPredicate);
    operands = operands.subspan(1, operands.size() - 2);
  } else if (!opcode.take("sync")) {
    require(opcode.take("arrive"));
    mode = kArrive;
  }
  opcode.require_all_taken();
  require(operands.size() == 1 || operands.size() == 2);
  set_sources(out, op, operands, kWord);
  op.detail = std::uint32_t(mode);
  out.emit(op);
}

void decode_active_mask(Emitter& out, Opcode& /*opcode*/, Operands operands) {
  require(operands.size() == 1);
  out.code.asks_active_mask = true;
  out.emit({.run = exec::active_mask}).results[0] = Emitter::result(operands[0]);
}

template <Handler kHandler>
void decode_plain(Emitter& out, Opcode& /*opcode*/, Operands /*operands*/) {
  out.emit({.run = kHandler});
}

void decode_hint(Emitter& /*out*/, Opcode& /*opcode*/, Operands /*operands*/) {}

struct Decoder {
  std::string_view opcode;
  void (*decode)(Emitter&, Opcode&, Operands);
};

/// Any other opcode only computes, and is looked up in `alu`.
constexpr auto kDecoders = std::to_array<Decoder>({
    {"mov", decode_move},
    {"ld", decode_load_or_store},
    {"st", decode_load_or_store},
    {"ldu", decode_load_or_store},
    {"bra", decode_jump},
    {"brx", decode_branch_table},
    {"call", decode_call},
    {"ret", decode_return},
    {"exit", decode_plain<exec::exit_thread>},
    {"trap", decode_plain<exec::trap>},
    {"cvta", decode_address_question},
    {"isspacep", decode_address_question},
    {"alloca", decode_alloca},
    {"atom", decode_atomic},
    {"red", decode_atomic},
    {"membar", decode_fence},
    {"fence", decode_fence},
    {"bar", decode_barrier},
    {"barrier", decode_barrier},
    {"shfl", decode_exchange},
    {"vote", decode_exchange},
    {"match", decode_exchange},
    {"redux", decode_warp_reduction},
    {"activemask", decode_active_mask},
    {"nanosleep", decode_hint},
    {"prefetch", decode_hint},
    {"prefetchu", decode_hint},
    {"pmevent", decode_hint},
    {kProbeOpcode, decode_probe},
});

}  // namespace

void decode_instruction(Emitter& out, const ptx::Instruction& instruction) {
  Opcode opcode(instruction.opcode);
  if (const std::optional<std::uint64_t> distance = out.window_taken_by(instruction)) {
    std::vector<ptx::Operand> operands = instruction.operands;
    operands.back().value = *distance;
    return decode_computation(out, opcode, operands);
  }
  const auto* decoder = std::ranges::find(kDecoders, opcode.name(), &Decoder::opcode);
  (decoder == kDecoders.end() ? decode_computation : decoder->decode)(out, opcode,
                                                                      instruction.operands);
}

}  // namespace cdplab::sim
