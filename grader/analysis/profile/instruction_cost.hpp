/// @file
/// What the assembler makes of a PTX instruction: how many of the card's own, and for which unit.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/profile/basic_blocks.hpp"
#include "analysis/profile/card.hpp"
#include "ptx/module.hpp"

namespace cdplab::analysis {

struct InstructionCost {
  Unit unit = Unit::kFloat;
  std::uint8_t instructions = 1;  ///< 0 if it is folded into its neighbours.
  std::uint8_t turns = 1;         ///< How often it goes through the unit.
  std::uint8_t flops = 0;         ///< As Nsight Compute counts them, for each thread.
};

/// A load, store or atomic whose address matters.
struct MemoryUse {
  enum class Sort : std::uint8_t { kLoad, kStore, kAtomic };

  Sort sort = Sort::kLoad;
  ptx::Space space = ptx::Space::kGeneric;
  std::uint8_t bytes = 0;
  bool skips_l1 = false;
  bool is_float = false;
  bool is_uniform = false;     ///< The assembler can tell that all threads have the same address.
  bool is_aggregated = false;  ///< The assembler makes one lane do the atomic for the whole warp.
  bool only_counts = false;  ///< It adds 1 for no result, which shared memory does for all at once.
  bool follows_stores = true;  ///< A load that cannot be moved above the stores before it.
};

[[nodiscard]] bool has_suffix(const ptx::Instruction& instruction, std::string_view suffix);

/// The `[address]` among its operands, or null.
[[nodiscard]] const ptx::Operand* address_of(const ptx::Instruction& instruction);

/// The registers that an instruction reads, and those that it writes.
struct RegisterUse {
  explicit RegisterUse(const ptx::Instruction& instruction);

  std::vector<std::uint32_t> reads;
  std::vector<std::uint32_t> writes;
};

/// Answers for the instructions of one function, which must outlive it.
class Assembler {
 public:
  explicit Assembler(const ptx::Function& function);

  [[nodiscard]] InstructionCost cost(const ptx::Instruction& instruction) const;
  [[nodiscard]] std::optional<MemoryUse> memory_use(const ptx::Instruction& instruction,
                                                    const BasicBlock& block) const;
  /// Whether its result is only stored by the lanes that go past the branch at the block's end,
  /// as at the end of a reduction. The assembler moves it there.
  [[nodiscard]] bool sinks(const ptx::Instruction& instruction, const BasicBlock& block) const;
  /// Whether it is a short loop with a known count, which the assembler unrolls further.
  [[nodiscard]] bool unrolls(const BasicBlock& block) const;
  /// Whether it is short enough to get a predicate in place of the branch round it.
  [[nodiscard]] bool predicates(const BasicBlock& block) const;

 private:
  void find_varying_registers();
  [[nodiscard]] bool may_follow_store(const ptx::Instruction& load, const BasicBlock& block) const;
  [[nodiscard]] unsigned length_of(const BasicBlock& block) const;

  const ptx::Function& function_;
  std::vector<std::vector<std::uint32_t>> readers_;  ///< Instructions, by register.
  std::vector<bool> is_offset_;  ///< The product of a `mul.wide`, which joins the sum that uses it.
  std::vector<bool> varies_;     ///< It may differ between the lanes of a warp.
};

}  // namespace cdplab::analysis
