/// @file
/// Follows a checked run as it happens.
#pragma once

#include "analysis/race_detector.hpp"
#include "analysis/recorder.hpp"
#include "sim/tracer.hpp"

namespace cdplab::execute {

/// It sees each event after the checks have. It may hold the run for as long as it likes, and
/// abandon it by throwing.
class Witness : public sim::Tracer {
 public:
  /// Comes before any work.
  virtual void on_recorder(const analysis::Recorder& recorder) = 0;
  /// Only for the first of its repeats. The run's end may still make it a warning, or drop it.
  /// @param race Null unless it is one.
  virtual void on_finding(const Finding& finding, const analysis::Race* race) = 0;
  /// The machine is still whole.
  virtual void on_end(const Run& run) = 0;
};

}  // namespace cdplab::execute
