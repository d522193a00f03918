/// @file
/// Where a run's work went, and an estimate of its time on a card. Times are in microseconds.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/counters.hpp"
#include "model/finding.hpp"
#include "model/run.hpp"

namespace cdplab {

/// What a grid needs of a card. Each would take some time if it were the only need.
enum class Need : std::uint8_t {
  kArithmetic,
  kL1,  ///< Passes through the L1 cache and shared memory, which are one unit.
  kL2,
  kDram,
  kAtomics,  ///< Those that queue at one place.
  kLatency,  ///< Warps run their instructions in order, and wait for results.
  kBlocks,   ///< Starting them.
};
inline constexpr std::size_t kNeeds = 7;

/// An amount for each Need.
struct Needs {
  std::array<double, kNeeds> amounts{};

  [[nodiscard]] double& operator[](Need need) { return amounts[std::size_t(need)]; }
  [[nodiscard]] double operator[](Need need) const { return amounts[std::size_t(need)]; }
  [[nodiscard]] Need largest() const;
  void add(const Needs& other);
};

/// Why a stretch of the critical path takes its time.
enum class Bound : std::uint8_t {
  kLaunches,
  kSerialStream,
  kLongThread,
  kFewBlocks,
  kAtomics,
  kMemory,
  kArithmetic,
};
inline constexpr std::size_t kBounds = 7;

[[nodiscard]] inline bool is_launch_time(Bound bound) {
  return bound == Bound::kLaunches || bound == Bound::kSerialStream;
}

/// `l1`, `latency` and so on.
[[nodiscard]] std::string_view need_name(Need need);
/// `one long thread`, `memory` and so on.
[[nodiscard]] std::string_view bound_name(Bound bound);

/// One request of one warp, for a picture.
struct WarpAccess {
  bool is_shared = false;
  bool is_store = false;
  std::uint32_t bytes = 0;  ///< Of each lane.
  std::uint32_t cost = 0;   ///< Sectors or wavefronts.
  std::uint32_t ideal = 0;
  /// By lane: bytes from a 128-byte boundary below them all, or -1 if it takes no part.
  std::array<std::int64_t, 32> offsets{};
};

/// One line of the source, as one kernel ran it.
struct LineProfile {
  std::uint32_t kernel = 0;
  SourceLocation where;  ///< It has no column, and no file if the line is unknown.
  Counters counters;
  Needs cycles;                      ///< Its part of the kernel's needs, to compare with others.
  Needs wasted;                      ///< What of that a better pattern of access would save.
  double microseconds = 0;           ///< Its part of the critical path.
  std::optional<WarpAccess> access;  ///< Its most wasteful request.
};

struct KernelProfile {
  std::string name;
  std::uint64_t grids = 0;
  Counters counters;
  Needs cycles;             ///< Summed over its lines.
  double microseconds = 0;  ///< Its part of the critical path, with its launches.
};

inline constexpr std::uint32_t kNoTask = std::numeric_limits<std::uint32_t>::max();

/// The work of one grid's own threads.
struct GridWork {
  std::uint32_t kernel = 0;
  Dim3 grid;
  Dim3 block;
  Counters counters;
  Needs alone;              ///< With the card to itself.
  double whole_card = 0;    ///< Its time if it could be spread evenly over the card.
  double launch_calls = 0;  ///< What its threads spend in calls that launch. Not in `alone`.
  double longest_warp = 0;
  double mean_warp = 0;
  double longest_block = 0;
  std::uint64_t resident_blocks = 1;  ///< How many the card holds at once.
  std::uint64_t hot_place = 0;        ///< Names where its atomics queue; 0 if it has none.
  std::uint64_t bytes_moved = 0;      ///< Distinct bytes read, and distinct bytes written.
};

/// Anything that was queued in a stream.
struct TaskProfile {
  enum class Sort : std::uint8_t { kMarker, kGrid, kTransfer, kGraph };

  Sort sort = Sort::kMarker;
  StreamKind stream_kind = StreamKind::kHost;
  std::uint32_t parent = kNoTask;
  std::uint32_t previous = kNoTask;  ///< In its stream.
  std::vector<std::uint32_t> after;  ///< In other streams.
  std::uint32_t depth = 0;           ///< Device launches between it and the host.
  std::uint32_t line = kNoTask;      ///< Of its launch, if known: an index into Profile::lines.
  std::uint32_t grid = 0;            ///< If it is a grid, an index into Profile::grids.
  std::uint64_t bytes = 0;           ///< If it is a transfer.
  std::uint32_t launching_block = 0;
  double after_work = 0;   ///< How long its launcher had worked.
  double after_calls = 0;  ///< How long its launcher had spent in launches, this one included.
};

/// When a task runs, by the estimate.
struct Span {
  double launched = 0;
  double started = 0;
  double exited = 0;
  double completed = 0;
};

struct PathStep {
  std::uint32_t task = 0;
  Bound bound = Bound::kLaunches;
  double from = 0;
  double to = 0;
};

struct Estimate {
  double microseconds = 0;
  Bound bound = Bound::kLaunches;  ///< The one with the largest part of the critical path.
  std::array<double, kBounds> by_bound{};
  std::vector<Span> spans;  ///< As Profile::tasks.
  std::vector<PathStep> critical_path;
};

/// A change that the estimate says would pay.
struct Saving {
  enum class Sort : std::uint8_t {
    kCoalesce,
    kBankConflicts,
    kAtomics,
    kDivergence,
    kLongThread,
    kFewBlocks,
    kSerialStream,
    kLaunches,
  };

  Sort sort = Sort::kCoalesce;
  std::uint32_t line = 0;
  std::uint32_t task = 0;   ///< The longest of those on the critical path that it concerns.
  std::uint64_t tasks = 0;  ///< How many of those there are.
  double microseconds = 0;  ///< By how much the estimate would fall, at best.
};

/// All that is kept of a profile, to compare another with.
struct Cost {
  Counters counters;
  double microseconds = 0;
  Bound bound = Bound::kLaunches;
};

/// One of several solutions of the same problem.
struct Version {
  std::string name;  ///< `your answer`, `reference` or `flat`.
  Cost cost;
  std::optional<double> measured;  ///< On a real card.
};

struct Profile {
  std::string card;
  Ending ending = Ending::kFinished;
  Counters counters;
  std::vector<KernelProfile> kernels;
  std::vector<LineProfile> lines;
  std::vector<GridWork> grids;
  std::vector<TaskProfile> tasks;  ///< Each comes after all that it waits for.
  std::uint32_t depth = 0;
  std::uint64_t pool_peak = 0;  ///< Launches pending at once, by the estimate.
  Estimate estimate;
  std::vector<Saving> savings;    ///< At most three, the largest first.
  std::vector<Finding> findings;  ///< Those in words, or what stopped the run.

  [[nodiscard]] bool has_estimate() const { return ending == Ending::kFinished && !grids.empty(); }
  [[nodiscard]] Cost cost() const { return {counters, estimate.microseconds, estimate.bound}; }
};

/// `840 µs`, `12.5 ms`: three digits at most, since no estimate is better than that.
[[nodiscard]] std::string describe_time(double microseconds);

}  // namespace cdplab
