/// @file
/// The handler of each operation. Comments say what it keeps in Op::detail.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/code.hpp"

namespace cdplab::sim::exec {

// Registers.
Flow compute(Cursor& cursor, const Op& op);  ///< alu::Operation::modifiers.
Flow move(Cursor& cursor, const Op& op);
Flow pack(Cursor& cursor, const Op& op);
Flow unpack(Cursor& cursor, const Op& op);
Flow read_special(Cursor& cursor, const Op& op);  ///< What special_register() gave.
[[nodiscard]] std::optional<std::uint32_t> special_register(std::string_view name);

[[nodiscard]] bool reads_clock(const Op& op);
/// Whether its results follow from its sources and the thread's identity, and it does nothing else.
[[nodiscard]] bool only_computes(const Op& op);

// Addresses.
Flow frame_address(Cursor& cursor, const Op& op);
Flow allocate_on_stack(Cursor& cursor, const Op& op);
Flow managed_address(Cursor& cursor, const Op& op);  ///< The variable.
Flow to_generic(Cursor& cursor, const Op& op);
Flow from_generic(Cursor& cursor, const Op& op);
Flow is_in_space(Cursor& cursor, const Op& op);

// Memory. The decoder has checked the offsets of the frame and argument forms.
Flow load(Cursor& cursor, const Op& op);
Flow store(Cursor& cursor, const Op& op);
Flow load_frame(Cursor& cursor, const Op& op);
Flow store_frame(Cursor& cursor, const Op& op);
Flow load_argument(Cursor& cursor, const Op& op);
Flow atomic(Cursor& cursor, const Op& op);
Flow fence(Cursor& cursor, const Op& op);
Flow probe(Cursor& cursor, const Op& op);  ///< Its number. Op::count is 1 if it has an address.

// Control.
Flow jump(Cursor& cursor, const Op& op);           ///< The target.
Flow branch(Cursor& cursor, const Op& op);         ///< The target.
Flow branch_table(Cursor& cursor, const Op& op);   ///< Index into Function::branch_tables.
Flow call(Cursor& cursor, const Op& op);           ///< Index into Function::calls.
Flow call_indirect(Cursor& cursor, const Op& op);  ///< Index into Function::calls.
Flow return_to_caller(Cursor& cursor, const Op& op);
Flow exit_thread(Cursor& cursor, const Op& op);
Flow trap(Cursor& cursor, const Op& op);
Flow unsupported(Cursor& cursor, const Op& op);  ///< Index into Function::unsupported.

// Barriers. The sources are the barrier's number, its count of threads (or 0) and a predicate.
enum class BarrierMode : std::uint32_t { kAligned, kUnaligned, kArrive, kCount, kAnd, kOr };
Flow barrier(Cursor& cursor, const Op& op);  ///< The BarrierMode.

// Exchanges within a warp. Op::base is the mask of members.
enum class Exchange : std::uint32_t {
  kSync,
  kShuffleUp,
  kShuffleDown,
  kShuffleButterfly,
  kShuffleIndex,
  kVoteAll,
  kVoteAny,
  kVoteUniform,
  kBallot,
  kMatchAny,
  kMatchAll,
  kReduce,  ///< With Op::update.
};
Flow exchange(Cursor& cursor, const Op& op);  ///< The Exchange.
Flow active_mask(Cursor& cursor, const Op& op);

}  // namespace cdplab::sim::exec
