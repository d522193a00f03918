/// @file
/// Puts races and faults into a student's words.
#pragma once

#include "analysis/race_detector.hpp"
#include "explain/narrator.hpp"
#include "model/finding.hpp"
#include "sim/fault.hpp"

namespace cdplab::explain {

/// The first two labels are the two accesses.
[[nodiscard]] Finding explain(const analysis::Race& race, const Narrator& narrator);
[[nodiscard]] Finding explain(const sim::Fault& fault, const Narrator& narrator);

}  // namespace cdplab::explain
