/// @file
/// Runs one grid under another schedule, in a copy of this process.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "analysis/race_detector.hpp"
#include "analysis/recorder.hpp"
#include "explain/finding_log.hpp"
#include "model/finding.hpp"
#include "sim/schedule.hpp"

namespace cdplab::execute {

/// The observers that go on in the copy. Any others hear nothing of it.
struct ForkedObservers {
  analysis::OrderTracker& tracker;
  analysis::Recorder& recorder;
  analysis::RaceDetector& races;
  explain::FindingLog& log;
};

struct ForkedRun {
  std::uint64_t steps = 0;
  bool is_complete = false;
  std::vector<Finding> findings;  ///< Since the device was made, not only in this grid.
  /// The rest is as analysis::LaunchOrderWatch gives it.
  std::uint64_t results = 0;
  std::map<Site, std::uint64_t> values_read;
  std::map<Site, Finding> hazards;  ///< By the site that reads.
};

/// Changes nothing in this process or in the host's, and stops short of work that would.
/// @pre As for sim::Machine::run_instead.
/// @return Nothing if the machine has no room for the copy.
[[nodiscard]] std::optional<ForkedRun> run_in_fork(sim::Machine& machine,
                                                   const ForkedObservers& observers,
                                                   sim::TaskId grid, const sim::Schedule& schedule,
                                                   std::uint64_t most_steps);

}  // namespace cdplab::execute
