/// @file
/// The words for a result that depends on which of two threads launched first.
#pragma once

#include "analysis/launch_order_watch.hpp"
#include "explain/narrator.hpp"
#include "model/finding.hpp"

namespace cdplab::explain {

[[nodiscard]] Finding explain(const analysis::LaunchOrderHazard& hazard, const Narrator& narrator);

}  // namespace cdplab::explain
