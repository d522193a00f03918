/// @file
/// Where a run is held, and why.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "debug/anchor.hpp"
#include "debug/replay.hpp"

namespace cdplab::debug {

enum class Direction { kForwards, kBackwards };

/// What it takes to find a race's earlier access.
struct RaceTrail {
  analysis::Race::Side earlier;
  Anchor address;
  std::size_t bytes = 0;
  std::uint64_t later_time = 0;
  sim::ThreadId later_thread;
};

struct Stop {
  enum class Reason { kStart, kStep, kBreakpoint, kWatchpoint, kFinding, kPaused, kEnd };

  Reason reason = Reason::kStep;
  sim::ThreadId thread;
  std::string note;  ///< A sentence or two for the user; may be empty.
  int breakpoint = 0;
  std::optional<Finding> finding;
  std::optional<RaceTrail> race;

  std::uint64_t time = 0;     ///< As Event::time.
  std::uint64_t history = 0;  ///< As Event::history.
};

/// Is shown each event in turn, and says where one may stop. Going forwards, the first such place
/// is taken; going backwards, the last before the present.
using Search = std::function<std::optional<Stop>(const Replay&, const Event&)>;

}  // namespace cdplab::debug
