#include "analysis/profile/savings.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "analysis/profile/timeline.hpp"
#include "sim/lanes.hpp"

namespace cdplab::analysis {
namespace {

constexpr std::size_t kMostSavings = 3;
/// Less than this of the estimate is within its error, and less than this time is not worth work.
constexpr double kLeastSavedShare = 0.15;
constexpr double kLeastSavedTime = 2;
/// Each trial lays out the whole timeline again, so only the hottest lines get one.
constexpr std::size_t kLinesTried = 6;
constexpr std::uint64_t kManyHostLaunches = 8;

/// What the lines of a grid's kernel are blamed by, for a step of the critical path.
Need need_behind(const GridWork& grid, Bound bound) {
  if (bound == Bound::kAtomics) return Need::kAtomics;
  const Need need = grid.alone.largest();
  return need == Need::kDram ? Need::kL2 : need == Need::kBlocks ? Need::kLatency : need;
}

std::uint64_t peak_of_pool(const Profile& profile) {
  std::vector<std::pair<double, int>> changes;
  for (std::size_t index = 0; index < profile.tasks.size(); ++index) {
    const TaskProfile& task = profile.tasks[index];
    if (task.sort != TaskProfile::Sort::kGrid || task.depth == 0) continue;
    const Span& span = profile.estimate.spans[index];
    // A chain of tail launches gives each slot back as it goes.
    const bool is_tail = task.stream_kind == StreamKind::kTail;
    changes.insert(changes.end(),
                   {{span.launched, 1}, {is_tail ? span.exited : span.completed, -1}});
  }
  std::ranges::sort(changes);
  std::int64_t pending = 0;
  std::int64_t peak = 0;
  for (const auto& change : changes) peak = std::max(peak, pending += change.second);
  return std::uint64_t(peak);
}

class Adviser {
 public:
  Adviser(const Profile& profile, const CardCosts& card) : profile_(profile), card_(card) {}

  /// @return The best that can be done at this line.
  Saving best_at(std::uint32_t index) {
    best_ = {};
    try_launches(index);
    try_access(index);
    try_atomics(index);
    try_spreading(index);
    try_divergence(index);
    return best_;
  }

 private:
  /// Of the steps that @p concerns picks: how many tasks they are of, and the longest's.
  template <class Test>
  [[nodiscard]] Saving survey(Saving::Sort sort, std::uint32_t line, const Test& concerns) const {
    Saving saving{sort, line};
    std::set<std::uint32_t> tasks;
    double longest = 0;
    for (const PathStep& step : profile_.estimate.critical_path) {
      const TaskProfile& task = profile_.tasks[step.task];
      if (task.sort != TaskProfile::Sort::kGrid || !concerns(task, step.bound)) continue;
      tasks.insert(step.task);
      if (step.to - step.from > longest) saving.task = step.task;
      longest = std::max(longest, step.to - step.from);
    }
    saving.tasks = tasks.size();
    return saving;
  }

  /// A later trial must save clearly more, since the earlier ones name a more definite cause.
  void consider(Saving saving, const WhatIf& what_if) {
    constexpr double kClearlyMore = 1.5;
    if (saving.tasks == 0) return;
    saving.microseconds =
        profile_.estimate.microseconds - estimate_time(profile_, card_, what_if).microseconds;
    if (saving.microseconds > kClearlyMore * best_.microseconds) best_ = saving;
  }

  /// @param only If given, the grids with another bound stay as they are.
  template <class Change>
  void consider_kernel(Saving::Sort sort, std::uint32_t line, std::optional<Bound> only,
                       const Change& change) {
    const std::uint32_t kernel = profile_.lines[line].kernel;
    const auto concerns = [&](const TaskProfile& task, Bound bound) {
      return profile_.grids[task.grid].kernel == kernel && !is_launch_time(bound) &&
             bound == only.value_or(bound);
    };
    consider(survey(sort, line, concerns), {.change_grid = [&](GridWork& grid) {
               if (grid.kernel == kernel) change(grid);
             }});
  }

  /// The part of its kernel's need that is left without @p cycles of a line's.
  [[nodiscard]] double left_of(const LineProfile& line, Need need, double cycles) const {
    const double total = profile_.kernels[line.kernel].cycles[need];
    return total > 0 ? std::max(0.0, 1 - cycles / total) : 1;
  }

  void try_launches(std::uint32_t line) {
    const auto queued = [&](const TaskProfile& task, Bound bound) {
      return task.line == line && bound == Bound::kSerialStream;
    };
    const auto launched = [&](const TaskProfile& task, Bound bound) {
      return task.line == line && is_launch_time(bound);
    };
    consider(survey(Saving::Sort::kSerialStream, line, queued), {.unordered_line = line});
    const Saving launches = survey(Saving::Sort::kLaunches, line, launched);
    // The host has to launch something.
    const bool is_on_device = profile_.lines[line].counters.device_launches > 0;
    if (is_on_device || launches.tasks >= kManyHostLaunches)
      consider(launches, {.free_line = line});
  }

  void try_access(std::uint32_t index) {
    const LineProfile& line = profile_.lines[index];
    if (!line.access || line.access->cost < 2 * line.access->ideal) return;
    const bool is_shared = line.access->is_shared;
    const Saving::Sort sort = !is_shared                          ? Saving::Sort::kCoalesce
                              : line.counters.shared_atomics == 0 ? Saving::Sort::kBankConflicts
                                                                  : Saving::Sort::kAtomics;
    consider_kernel(sort, index, std::nullopt, [&](GridWork& grid) {
      const double l1 = left_of(line, Need::kL1, line.wasted[Need::kL1]);
      const double l2 = left_of(line, Need::kL2, line.wasted[Need::kL2]);
      grid.alone[Need::kL1] *= l1;
      grid.alone[Need::kL2] *= l2;
      grid.alone[Need::kLatency] *= left_of(line, Need::kLatency, line.wasted[Need::kL1]);
      grid.whole_card *= std::min(l1, l2);
    });
  }

  void try_atomics(std::uint32_t index) {
    const LineProfile& line = profile_.lines[index];
    if (line.cycles[Need::kAtomics] == 0) return;
    consider_kernel(Saving::Sort::kAtomics, index, Bound::kAtomics, [&](GridWork& grid) {
      for (const Need need : {Need::kAtomics, Need::kL1, Need::kL2}) {
        grid.alone[need] *= left_of(line, need, line.cycles[need]);
      }
      grid.whole_card *= left_of(line, Need::kL2, line.cycles[Need::kL2]);
    });
  }

  /// Only the hottest line of a kernel stands for its shape.
  void try_spreading(std::uint32_t index) {
    const LineProfile& line = profile_.lines[index];
    const bool is_hottest = std::ranges::none_of(profile_.lines, [&](const LineProfile& other) {
      return other.kernel == line.kernel &&
             other.cycles[Need::kLatency] > line.cycles[Need::kLatency];
    });
    if (!is_hottest) return;
    const auto spread = [&](GridWork& grid) {
      // No grid is quicker than one trip to memory.
      const double least = std::max(grid.whole_card, card_.far_l2_latency / card_.cycles_per_us);
      for (const Need need : {Need::kArithmetic, Need::kL1, Need::kLatency}) {
        grid.alone[need] = std::min(grid.alone[need], least);
      }
    };
    consider_kernel(Saving::Sort::kLongThread, index, Bound::kLongThread, spread);
    consider_kernel(Saving::Sort::kFewBlocks, index, Bound::kFewBlocks, spread);
  }

  void try_divergence(std::uint32_t index) {
    const LineProfile& line = profile_.lines[index];
    const Counters& counted = line.counters;
    const auto places = double(counted.warp_instructions * sim::kWarpSize);
    if (2 * double(counted.thread_instructions) >= places) return;
    const double idle = 1 - double(counted.thread_instructions) / places;
    consider_kernel(Saving::Sort::kDivergence, index, Bound::kArithmetic, [&](GridWork& grid) {
      const double left = left_of(line, Need::kArithmetic, idle * line.cycles[Need::kArithmetic]);
      grid.alone[Need::kArithmetic] *= left;
      grid.whole_card *= left;
    });
  }

  const Profile& profile_;
  const CardCosts& card_;
  Saving best_;
};

}  // namespace

void apportion_time(Profile& profile) {
  std::vector<Needs> by_kernel(profile.kernels.size());
  for (const PathStep& step : profile.estimate.critical_path) {
    const TaskProfile& task = profile.tasks[step.task];
    const double time = step.to - step.from;
    const bool is_grid = task.sort == TaskProfile::Sort::kGrid;
    if (is_grid) profile.kernels[profile.grids[task.grid].kernel].microseconds += time;
    if (is_grid && !is_launch_time(step.bound)) {
      const GridWork& grid = profile.grids[task.grid];
      by_kernel[grid.kernel][need_behind(grid, step.bound)] += time;
    } else if (task.line != kNoTask) {
      profile.lines[task.line].microseconds += time;
    }
  }
  for (LineProfile& line : profile.lines) {
    for (std::size_t need = 0; need < kNeeds; ++need) {
      const double total = profile.kernels[line.kernel].cycles.amounts[need];
      if (total <= 0) continue;
      line.microseconds += by_kernel[line.kernel].amounts[need] * line.cycles.amounts[need] / total;
    }
  }
  profile.pool_peak = peak_of_pool(profile);
}

std::vector<Saving> find_savings(const Profile& profile, const CardCosts& card) {
  std::multimap<double, std::uint32_t, std::greater<>> hottest;
  for (std::uint32_t line = 0; line < profile.lines.size(); ++line) {
    if (profile.lines[line].microseconds > 0)
      hottest.emplace(profile.lines[line].microseconds, line);
  }
  const double least = std::max(kLeastSavedTime, kLeastSavedShare * profile.estimate.microseconds);
  Adviser adviser(profile, card);
  std::vector<Saving> savings;
  std::size_t tried = 0;
  for (const auto& entry : hottest) {
    if (tried++ == kLinesTried) break;
    if (const Saving best = adviser.best_at(entry.second); best.microseconds >= least) {
      savings.push_back(best);
    }
  }
  std::ranges::stable_sort(savings, std::greater<>(), &Saving::microseconds);
  savings.resize(std::min(savings.size(), kMostSavings));
  return savings;
}

}  // namespace cdplab::analysis
