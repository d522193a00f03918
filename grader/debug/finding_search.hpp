/// @file
/// Finds the moment in a run that a finding is about.
#pragma once

#include <span>

#include "debug/stop.hpp"

namespace cdplab::debug {

/// At a finding as it happens. Nothing for another sort of event.
[[nodiscard]] std::optional<Stop> stop_at_finding(const Event& event);

/// Whether two findings are of one kind and on the same lines.
[[nodiscard]] bool is_same_finding(const Finding& one, const Finding& other);

/// Of all the places that it gives in a whole run, the last is the best: where the finding happens;
/// for a leak, the allocation; for a wrong result, the element's last write; otherwise, where the
/// grid of its first label first reaches that line.
/// @param end A run of the target that is held at its end.
[[nodiscard]] Search search_finding(const Finding& finding, std::span<const Element> wrong,
                                    const Replay& end);

/// Of the places that it gives, the last is the race's earlier access.
[[nodiscard]] Search search_earlier_side(const RaceTrail& race);

}  // namespace cdplab::debug
