/// @file
/// Where each instruction of a function takes its values from, and where it puts them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "ptx/module.hpp"

namespace cdplab::ptx {

/// Unoptimised code gives nearly every value a register of its own, so order is left out.
class ValueFlow {
 public:
  /// A register, a parameter, or a fixed place in one of the function's local or shared variables.
  using Holder = std::uint32_t;

  struct Reader {
    std::uint32_t instruction = 0;
    bool as_address = false;
  };

  /// Instructions from `first` to `last`.
  struct Span {
    std::uint32_t first = 0;
    std::uint32_t last = 0;

    [[nodiscard]] bool holds(std::uint32_t index) const { return first <= index && index <= last; }
  };

  explicit ValueFlow(const Function& function);

  [[nodiscard]] const std::vector<Reader>& readers(Holder holder) const { return readers_[holder]; }
  /// Empty for a store to memory that has no holder.
  [[nodiscard]] const std::vector<Holder>& results(std::uint32_t instruction) const {
    return results_[instruction];
  }
  [[nodiscard]] Holder parameter(std::uint32_t variable) const {
    return Holder(function_.registers.size() + variable);
  }

  /// The innermost loop round an instruction.
  [[nodiscard]] std::optional<Span> loop_round(std::uint32_t instruction) const;
  /// A branch, and the instructions that it may skip.
  [[nodiscard]] Span decided_by(std::uint32_t branch) const;

 private:
  [[nodiscard]] std::optional<Holder> holder_at(const Operand& address);
  void add_reader(const Operand& operand, Reader reader);
  void add_results(const Operand& operand, std::uint32_t instruction);
  void add(std::uint32_t index);

  const Function& function_;
  std::vector<std::vector<Reader>> readers_;
  std::vector<std::vector<Holder>> results_;
  std::vector<std::vector<std::uint32_t>> writers_;                   ///< By register.
  std::map<std::pair<std::uint32_t, std::uint64_t>, Holder> places_;  ///< By variable and offset.
  std::map<std::uint32_t, std::uint32_t> loops_;  ///< The last instruction of each, by its first.
};

/// `ld` of `ld.volatile.u32`.
[[nodiscard]] std::string_view mnemonic(const Instruction& instruction);

/// Where a `bra` goes. Nothing for another instruction.
[[nodiscard]] std::optional<std::uint32_t> branch_target(const Instruction& instruction);

/// The operands of a `call`.
struct CallOperands {
  explicit CallOperands(const Instruction& call);

  const Operand* results = nullptr;
  const Operand* arguments = nullptr;
  std::string_view callee;  ///< Empty if the call is indirect.
};

}  // namespace cdplab::ptx
