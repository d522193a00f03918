#include "ptx/polls.hpp"

#include <algorithm>
#include <optional>
#include <string>

namespace cdplab::ptx {
namespace {

/// Bounds for code that is written to be slow to follow.
constexpr std::size_t kMostVisits = std::size_t{1} << 22;
constexpr unsigned kMostCalls = 16;

bool is_volatile(const Instruction& instruction) {
  return instruction.opcode.find(".volatile") != std::string::npos;
}

}  // namespace

/// Follows a value through one function.
class PollFinder::Walk {
 public:
  Walk(PollFinder& finder, const Function& function, unsigned depth)
      : finder_(finder), function_(function), flow_(finder.flow_of(function)), depth_(depth) {}

  Fate from_result(std::uint32_t instruction, Share share) && {
    loop_ = flow_.loop_round(instruction);
    give_results(instruction, share);
    return finish();
  }

  Fate from_parameter(std::size_t parameter) && {
    give(flow_.parameter(function_.parameters[parameter]), Share::kValue);
    return finish();
  }

 private:
  void give(ValueFlow::Holder holder, Share share) {
    Share& held = shares_[holder];
    if (held >= share) return;
    held = share;
    open_.push_back(holder);
  }

  void give_results(std::uint32_t instruction, Share share) {
    ++finder_.visits_;
    for (const ValueFlow::Holder holder : flow_.results(instruction)) give(holder, share);
  }

  Fate finish() {
    while (!open_.empty() && finder_.visits_ < kMostVisits) {
      const ValueFlow::Holder holder = open_.back();
      open_.pop_back();
      for (const ValueFlow::Reader& reader : flow_.readers(holder)) pass_on(holder, reader);
    }
    for (const std::uint32_t result : function_.results)
      fate_.returned = std::max(fate_.returned, shares_[flow_.parameter(result)]);
    return fate_;
  }

  void pass_on(ValueFlow::Holder holder, ValueFlow::Reader reader) {
    const std::uint32_t index = reader.instruction;
    const Instruction& instruction = function_.instructions[index];
    const std::string_view name = mnemonic(instruction);
    if (name == "bra") return decide(index);
    if (shares_[holder] != Share::kValue || name == "setp" || name == "set")
      return give_results(index, Share::kVerdict);
    if (name == "call") return pass_to_callee(holder, index);
    fate_.escapes = fate_.escapes || reader.as_address || name == "atom" || name == "red" ||
                    (name == "st" && !is_read_back(index));
    give_results(index, Share::kValue);
  }

  /// Whether a store only parks the value, as when one thread polls for its whole block.
  [[nodiscard]] bool is_read_back(std::uint32_t store) const {
    const Instruction& instruction = function_.instructions[store];
    const std::vector<ValueFlow::Holder>& places = flow_.results(store);
    if (places.empty() || is_volatile(instruction)) return false;
    return instruction.opcode.starts_with("st.param") || !flow_.readers(places.front()).empty();
  }

  void pass_to_callee(ValueFlow::Holder holder, std::uint32_t index) {
    const CallOperands call(function_.instructions[index]);
    for (std::size_t i = 0; call.arguments != nullptr && i < call.arguments->parts.size(); ++i) {
      if (flow_.parameter(call.arguments->parts[i].index) != holder) continue;
      const Fate inside = finder_.of_argument(call.callee, i, depth_ + 1);
      fate_.escapes = fate_.escapes || inside.escapes;
      give_results(index, inside.returned);
    }
  }

  /// What a branch may skip depends on the value too, as in `if (*flag) done = true;`.
  void decide(std::uint32_t branch) {
    const ValueFlow::Span span = flow_.decided_by(branch);
    for (std::uint32_t index = span.first; index <= span.last; ++index) {
      give_results(index, Share::kVerdict);
      const std::optional<std::uint32_t> target = branch_target(function_.instructions[index]);
      if (loop_ && loop_->holds(branch) && target && !loop_->holds(*target)) fate_.ends_loop = true;
    }
  }

  PollFinder& finder_;
  const Function& function_;
  const ValueFlow& flow_;
  unsigned depth_;
  std::optional<ValueFlow::Span> loop_;
  std::map<ValueFlow::Holder, Share> shares_;
  std::vector<ValueFlow::Holder> open_;
  Fate fate_;
};

const ValueFlow& PollFinder::flow_of(const Function& function) {
  return flows_.try_emplace(&function, function).first->second;
}

void PollFinder::index_calls() {
  for (const Function& function : module_.functions) {
    functions_[function.name] = &function;
    for (std::uint32_t i = 0; i < function.instructions.size(); ++i) {
      if (mnemonic(function.instructions[i]) == "call")
        calls_[CallOperands(function.instructions[i]).callee].emplace_back(&function, i);
    }
  }
}

PollFinder::Fate PollFinder::of_argument(std::string_view callee, std::size_t argument,
                                         unsigned depth) {
  const auto found = functions_.find(callee);
  const bool can_follow = found != functions_.end() && found->second->is_defined &&
                          argument < found->second->parameters.size() && depth < kMostCalls;
  if (!can_follow) return {.returned = Share::kValue};
  const auto [known, is_new] = arguments_.try_emplace({found->second, argument});
  if (is_new) known->second = Walk(*this, *found->second, depth).from_parameter(argument);
  return known->second;
}

/// A function that returns the value fetches data only if all its callers use it so.
VolatileUse PollFinder::of_result(Call source, Share share, unsigned depth) {
  if (depth == kMostCalls || visits_ >= kMostVisits) return VolatileUse::kTest;
  const Fate fate = Walk(*this, *source.first, 0).from_result(source.second, share);
  if (fate.ends_loop) return VolatileUse::kWait;
  VolatileUse in_callers = VolatileUse::kNone;
  if (fate.returned != Share::kNothing) {
    for (const Call& call : calls_[source.first->name])
      in_callers = std::max(in_callers, of_result(call, fate.returned, depth + 1));
  }
  if (in_callers == VolatileUse::kWait) return in_callers;
  return fate.escapes || in_callers == VolatileUse::kData ? VolatileUse::kData : VolatileUse::kTest;
}

VolatileUse PollFinder::of(const Function& function, std::uint32_t instruction) {
  if (!is_volatile(function.instructions[instruction])) return VolatileUse::kNone;
  if (mnemonic(function.instructions[instruction]) != "ld") return VolatileUse::kData;
  if (functions_.empty()) index_calls();
  return of_result({&function, instruction}, Share::kValue, 0);
}

}  // namespace cdplab::ptx
