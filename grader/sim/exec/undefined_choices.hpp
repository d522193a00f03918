/// @file
/// Branches and addresses that depend on an undefined value. Most are mistakes. But unoptimised
/// code also branches for `a > b ? a : b` and inside `expf`, which only calculate.
#pragma once

#include "sim/exec/cursor.hpp"

namespace cdplab::sim {

/// For a branch whose condition is not set in every lane. Lanes for which it only chooses between
/// values are taken to where its arms join, with undefined results. The others are reported.
/// @return Whether that was all of the running lanes. If not, the rest are still to branch.
[[nodiscard]] bool pass_undefined_branch(Cursor& cursor, const Op& op);

/// For a load whose address is not set in every lane. One that a library makes, or that stays in
/// the thread's own memory, only chooses between values too. The others are reported.
/// @param addresses By lane.
[[nodiscard]] UndefinedLanes doubt_about_addresses(const Cursor& cursor, const Op& op,
                                                   const Address* addresses);

/// Makes the operation's results undefined in the lanes in doubt.
void spoil_results(const Cursor& cursor, const Op& op, UndefinedLanes doubt);
void spoil_bytes(Frame& frame, FrameSpan span, UndefinedLanes doubt);

}  // namespace cdplab::sim
