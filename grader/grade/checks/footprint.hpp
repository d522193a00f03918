/// @file
/// What the grids of a run did to an array, for checks that say who may do which work.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grade/check.hpp"

namespace cdplab::grade {

/// A write that gave an element another value, or its first. Checks count only these, so that
/// clearing what is already 0 is never held against an answer.
struct Change {
  const ArrayAccess* access = nullptr;
  double from = 0;
  double to = 0;

  [[nodiscard]] GridIndex grid() const { return access->thread.grid; }
};

/// In the order of the run.
[[nodiscard]] std::vector<Change> changes_of(const Evidence& evidence,
                                             const course::Parameter& array);

/// For Check::prepare: asks for each grid's first read of each element, unless more is asked for.
/// Threads that all read the same then cost no more than one.
void trace_first_reads(Job& job, const course::Parameter& array);

/// In the order of the run. Check::prepare must have asked for them.
[[nodiscard]] std::vector<const ArrayAccess*> reads_of(const Evidence& evidence,
                                                       const course::Parameter& array);

/// Whether CUDA guarantees that one grid is complete before another starts.
[[nodiscard]] bool completes_before(const Run& run, GridIndex first, GridIndex second);

/// Whether two grids are free to run at the same time.
[[nodiscard]] bool may_overlap(const Run& run, GridIndex one, GridIndex other);

/// Keeps the first breach of one rule, and counts the rest.
class Breaches {
 public:
  explicit Breaches(const Evidence& evidence) : evidence_(evidence) {}

  /// @return Whether this breach is the first, which the caller must then describe().
  [[nodiscard]] bool is_first() { return count_++ == 0; }

  void describe(std::string message, std::string why, std::string fix);
  /// @param does Follows the name of the thread: `reads it here`.
  void point_at(const ArrayAccess& access, std::string_view does);
  /// Adds nothing for the host's launch, which has no line in the answer.
  void point_at_launch(GridIndex grid, std::string text);

  /// Adds the finding, if there was a breach, to those of other rules.
  [[nodiscard]] Findings findings(Findings others = {}) const;

 private:
  const Evidence& evidence_;
  Finding finding_{.kind = Kind::kLaunchRule};
  std::uint64_t count_ = 0;
};

}  // namespace cdplab::grade
