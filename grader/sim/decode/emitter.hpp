/// @file
/// Builds one function's operations: lays out its frame, and turns operands into slots.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "ptx/module.hpp"
#include "sim/code.hpp"
#include "sim/decode/local_variables.hpp"
#include "sim/decode/opcode.hpp"

namespace cdplab::sim {

/// Shares each literal among all the functions of a program.
class LiteralPool {
 public:
  explicit LiteralPool(LaneWords& storage);
  [[nodiscard]] Slot slot_of(std::uint64_t value);
  [[nodiscard]] std::uint64_t value_of(Slot literal) const { return storage_[-literal]; }

 private:
  LaneWords& storage_;
  std::unordered_map<std::uint64_t, Slot> slots_;
};

/// A place that the decoder can work out, so that it needs no check when it runs.
struct FixedPlace {
  bool is_argument = false;  ///< Of a kernel; otherwise it is in the frame.
  std::int64_t offset = 0;
};

/// Sets a kernel's KernelInfo::parameters and their total size.
void lay_out_arguments(const ptx::Function& source, KernelInfo& kernel);

/// `not.pred`
[[nodiscard]] const alu::Operation& negation();

class Emitter {
 public:
  Emitter(Code& program, LiteralPool& literals, const SymbolTable& symbols,
          const ptx::Function& source, Function& built);

  /// Adds an operation at the current site. The reference is valid until the next one.
  Op& emit(Op op);

  [[nodiscard]] Slot literal(std::uint64_t value) { return literals_.slot_of(value); }
  [[nodiscard]] Slot temporary() { return Slot(function.registers++); }
  /// May emit operations that compute the operand.
  [[nodiscard]] Slot source(const ptx::Operand& operand, ptx::Type type);
  [[nodiscard]] static Slot result(const ptx::Operand& operand);

  /// Sets an operation's base and offset from `[base + offset]`.
  void address(const ptx::Operand& operand, Op& op);
  [[nodiscard]] std::optional<FixedPlace> fixed_place(const ptx::Operand& operand, ptx::Space space,
                                                      unsigned bytes) const;
  /// If the instruction takes a local variable's address: how far its window is from `%%SP`.
  [[nodiscard]] std::optional<std::uint64_t> window_taken_by(
      const ptx::Instruction& instruction) const;
  /// Where a `.param` variable of a call lies.
  [[nodiscard]] FrameSpan span_of(const ptx::Operand& operand) const;
  [[nodiscard]] const Symbol* symbol(const ptx::Operand& operand) const;

  Code& code;
  Function& function;
  Site site = 0;

 private:
  /// Where one of the function's variables is.
  struct Home {
    enum class Sort { kNowhere, kFrame, kArgument, kShared };
    Sort sort = Sort::kNowhere;
    FrameSpan span;  ///< For a shared variable, the offset is its slot.
  };

  void lay_out_frame();
  void lay_out_windows();
  [[nodiscard]] Slot reserved_shared_address();
  [[nodiscard]] Slot variable_address(const ptx::Operand& operand);
  [[nodiscard]] Slot named_value(const ptx::Operand& operand);
  [[nodiscard]] Slot shared_address(std::uint32_t slot, std::uint64_t offset);
  [[nodiscard]] Slot computed(Op op);

  LiteralPool& literals_;
  const SymbolTable& symbols_;
  const ptx::Function& source_;
  std::vector<Home> homes_;
  std::optional<FramePointer> frame_pointer_;
};

}  // namespace cdplab::sim
