/// @file
/// Lays the tasks of a run out in time, along the order that parents, streams and events impose.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "analysis/profile/card.hpp"
#include "model/profile.hpp"

namespace cdplab::analysis {

/// A change to the program, to see what it would save.
struct WhatIf {
  std::function<void(GridWork&)> change_grid;
  std::optional<std::uint32_t> unordered_line;  ///< Its launches ignore their stream's order.
  std::optional<std::uint32_t> free_line;       ///< Its launches cost nothing.
};

[[nodiscard]] Estimate estimate_time(const Profile& profile, const CardCosts& card,
                                     const WhatIf& what_if = {});

}  // namespace cdplab::analysis
