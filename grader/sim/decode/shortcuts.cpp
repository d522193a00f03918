#include "sim/decode/shortcuts.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <span>

#include "sim/decode/operands.hpp"

namespace cdplab::sim {
namespace {

/// Bounds the searches within one.
constexpr std::size_t kLongestStretch = 64;

bool fits_stretch(const Op& op) {
  const bool may_give_unset_bits = op.run == exec::load_argument;
  const bool has_one_result = std::all_of(op.results.begin() + 1, op.results.end(),
                                          [](Slot slot) { return slot == kSinkSlot; });
  return exec::only_computes(op) && !may_give_unset_bits && has_one_result && op.sources[3] == 0;
}

/// Each is entered only at its first operation.
std::vector<std::span<Op>> stretches_of(Function& function) {
  std::vector<bool> is_target(function.ops.size());
  for_each_target(function, [&](std::uint32_t target) { is_target[target] = true; });
  std::vector<std::span<Op>> stretches;
  for (auto first = function.ops.begin(), end = first; first != function.ops.end(); first = end) {
    ++end;
    while (fits_stretch(*first) && end != function.ops.end() && fits_stretch(*end) &&
           !is_target[end - function.ops.begin()] && std::size_t(end - first) < kLongestStretch) {
      ++end;
    }
    if (end - first > 1) stretches.emplace_back(first, end);
  }
  return stretches;
}

bool holds_slot(const std::vector<Slot>& slots, Slot slot) {
  return std::ranges::count(slots, slot) > 0;
}

bool performs(const Op& op, const alu::Operation& operation) {
  return op.compute == operation.run && op.detail == operation.modifiers;
}

Op step_of(const alu::Operation& operation, Slot result, std::array<Slot, Op::kMaxVector> sources) {
  Op step{.compute = operation.run, .sources = sources, .detail = operation.modifiers};
  step.results[0] = result;
  return step;
}

/// What indexing compiles to in 32 bits of one sign, and what does the same in one step.
struct Indexing {
  alu::Operation widen;
  alu::Operation multiply;
  alu::Operation multiply_add;
};

struct KnownOperations {
  static alu::Operation of(const char* opcode) { return *alu::find_operation(opcode); }

  alu::Operation copy = of("cvt.u64.u64");
  alu::Operation shift = of("shl.b64");
  alu::Operation multiply = of("mul.lo.s64");
  alu::Operation add = of("add.s64");
  std::array<Indexing, 2> indexing = {
      {{of("cvt.s64.s32"), of("mul.wide.s32"), of("mad.wide.s32")},
       {of("cvt.u64.u32"), of("mul.wide.u32"), of("mad.wide.u32")}}};
  alu::Operation narrow_add = of("add.s32");
  alu::Operation narrow_multiply = of("mul.lo.s32");
  alu::Operation narrow_multiply_add = of("mad.lo.s32");
};

/// Takes a stretch's operations in order, and rewrites each in terms of those before it.
class Simplifier {
 public:
  Simplifier(const Function& function, LiteralPool& literals)
      : function_(function), literals_(literals) {}

  void add(Op op) {
    for_each_source(op, [&](Slot& slot) {
      if (const Op* copy = made_by(slot, known_.copy)) slot = copy->sources[0];
    });
    if (op.run == exec::move) op = step_of(known_.copy, op.results[0], op.sources);
    steps_.push_back(fused(op).value_or(op));
  }

  /// Leaves out those whose result is a scratch register that nothing reads any more.
  [[nodiscard]] std::vector<Op> needed_steps() const {
    std::vector<Op> needed;
    std::vector<Slot> wanted;
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
      const Slot result = step->results[0];
      if (std::erase(wanted, result) == 0 && function_.roles[result] == RegisterRole::kScratch)
        continue;
      for_each_source(*step, [&](Slot slot) { wanted.push_back(slot); });
      needed.push_back(*step);
    }
    return {needed.rbegin(), needed.rend()};
  }

 private:
  /// The step that gave a register its value, if it is that operation and its sources still stand.
  [[nodiscard]] const Op* made_by(Slot slot, const alu::Operation& operation) const {
    std::vector<Slot> overwritten;
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
      overwritten.push_back(step->results[0]);
      if (step->results[0] != slot) continue;
      const auto is_lost = [&](Slot source) { return holds_slot(overwritten, source); };
      return performs(*step, operation) && std::ranges::none_of(step->sources, is_lost) ? &*step
                                                                                        : nullptr;
    }
    return nullptr;
  }

  /// The constant by which the operation multiplies its first source, if that fits an `int`.
  [[nodiscard]] std::optional<Slot> scale_of(const Op& op) const {
    if (op.sources[1] >= 0) return std::nullopt;
    const std::uint64_t constant = literals_.value_of(op.sources[1]);
    if (performs(op, known_.shift) && constant < std::numeric_limits<std::int32_t>::digits) {
      return literals_.slot_of(std::uint64_t{1} << constant);
    }
    const bool fits = constant <= std::numeric_limits<std::int32_t>::max();
    return performs(op, known_.multiply) && fits ? std::optional(op.sources[1]) : std::nullopt;
  }

  [[nodiscard]] std::optional<Op> fused_sum(const Op& sum, const alu::Operation& multiply,
                                            const alu::Operation& multiply_add) const {
    for (const unsigned side : {0U, 1U}) {
      if (const Op* product = made_by(sum.sources[side], multiply)) {
        return step_of(multiply_add, sum.results[0],
                       {product->sources[0], product->sources[1], sum.sources[1 - side]});
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Op> fused(const Op& op) const {
    const Slot first = op.sources[0];
    if (performs(op, known_.narrow_add)) {
      return fused_sum(op, known_.narrow_multiply, known_.narrow_multiply_add);
    }
    for (const auto& [widen, multiply, multiply_add] : known_.indexing) {
      // The address of a shared variable is widened so.
      if (performs(op, widen) && first < 0 &&
          literals_.value_of(first) <= std::numeric_limits<std::int32_t>::max()) {
        return step_of(known_.copy, op.results[0], {first});
      }
      if (const Op* index = made_by(first, widen)) {
        if (const auto scale = scale_of(op))
          return step_of(multiply, op.results[0], {index->sources[0], *scale});
      }
      if (!performs(op, known_.add)) continue;
      if (const auto address = fused_sum(op, multiply, multiply_add)) return address;
    }
    return std::nullopt;
  }

  static const KnownOperations& known_operations() {
    static const KnownOperations kKnown;
    return kKnown;
  }

  const KnownOperations& known_ = known_operations();
  const Function& function_;
  LiteralPool& literals_;
  std::vector<Op> steps_;
};

Shortcut shortcut_for(std::span<const Op> stretch, const Function& function,
                      LiteralPool& literals) {
  Shortcut shortcut{.length = std::uint32_t(stretch.size())};
  Simplifier simplifier(function, literals);
  for (const Op& op : stretch) {
    for_each_source(op, [&](Slot slot) {
      if (!holds_slot(shortcut.outputs, slot) && !holds_slot(shortcut.inputs, slot))
        shortcut.inputs.push_back(slot);
    });
    if (!holds_slot(shortcut.outputs, op.results[0])) shortcut.outputs.push_back(op.results[0]);
    simplifier.add(op);
  }
  std::erase_if(shortcut.outputs,
                [&](Slot slot) { return function.roles[slot] == RegisterRole::kScratch; });
  shortcut.steps = simplifier.needed_steps();
  return shortcut;
}

}  // namespace

void find_scratch_registers(Function& function, std::vector<RegisterRole>& roles) {
  std::vector<std::uint32_t> uses_left(function.registers);
  for (const Op& op : function.ops) {
    for_each_source(op, [&](Slot slot) { ++uses_left[slot]; });
    for_each_result(op, [&](Slot slot) { ++uses_left[slot]; });
  }
  for (const std::span<Op> stretch : stretches_of(function)) {
    // A read that comes before the write takes its value from outside, so it stays in the count.
    std::vector<Slot> written;
    for (const Op& op : stretch) {
      for_each_source(op, [&](Slot slot) { uses_left[slot] -= holds_slot(written, slot) ? 1 : 0; });
      for_each_result(op, [&](Slot slot) {
        --uses_left[slot];
        written.push_back(slot);
      });
    }
    for (const Slot slot : written) {
      if (uses_left[slot] == 0) roles[slot] = RegisterRole::kScratch;
    }
  }
}

void add_shortcuts(Function& function, LiteralPool& literals) {
  for (const std::span<Op> stretch : stretches_of(function)) {
    function.shortcuts.push_back(
        std::make_unique<Shortcut>(shortcut_for(stretch, function, literals)));
    stretch.front().shortcut = function.shortcuts.back().get();
  }
}

}  // namespace cdplab::sim
