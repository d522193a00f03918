#include "analysis/profile/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>
#include <unordered_map>
#include <utility>

#include "analysis/profile/grid_tally.hpp"

namespace cdplab::analysis {
namespace {

using TaskSort = TaskProfile::Sort;

/// Once this many launches have queued up, the card handles them in batches, which is cheaper.
constexpr std::uint32_t kLongQueue = 32;
constexpr std::uint32_t kNoStep = std::numeric_limits<std::uint32_t>::max();

/// A time, and the last step of the longest path that leads to it.
struct Instant {
  double time = 0;
  std::uint32_t step = kNoStep;

  bool operator>(const Instant& other) const { return time > other.time; }
};

Instant later(Instant a, Instant b) { return b > a ? b : a; }

class Timeline {
 public:
  Timeline(const Profile& profile, const CardCosts& card, const WhatIf& what_if)
      : profile_(profile), card_(card), what_if_(what_if), states_(profile.tasks.size()) {}

  Estimate run() {
    link();
    while (!ready_.empty()) {
      const std::uint32_t task = ready_.top().second;
      ready_.pop();
      start(task);
    }
    return result();
  }

 private:
  struct State {
    Instant ready;  ///< While it is blocked, the latest of what it has waited for so far.
    Instant launched;
    Instant started;
    Instant exited;
    Instant completed;  ///< The same, of what its completion waits for.
    std::uint32_t blockers = 0;
    std::uint32_t open_children = 0;
    std::uint32_t open_tails = 0;
    std::uint32_t place_in_queue = 0;  ///< How many before it in its stream also had to wait.
    std::uint32_t first_tail = kNoTask;
    std::vector<std::uint32_t> children;
    std::vector<std::uint32_t> waiters;
  };

  struct Step {
    PathStep piece;
    std::uint32_t before = kNoStep;
  };

  Instant pass(Instant from, double time, Bound bound, std::uint32_t task) {
    if (time <= 0) return from;
    steps_.push_back({{task, bound, from.time, from.time + time}, from.step});
    return {from.time + time, std::uint32_t(steps_.size() - 1)};
  }

  [[nodiscard]] bool is_free(const TaskProfile& task) const {
    return task.sort == TaskSort::kMarker || task.line == what_if_.free_line;
  }
  [[nodiscard]] bool is_from_grid(const TaskProfile& task) const {
    return task.parent != kNoTask && profile_.tasks[task.parent].sort == TaskSort::kGrid;
  }
  [[nodiscard]] std::uint32_t previous_of(const TaskProfile& task) const {
    return task.line == what_if_.unordered_line ? kNoTask : task.previous;
  }

  void link() {
    for (std::uint32_t index = 0; index < states_.size(); ++index) {
      const TaskProfile& task = profile_.tasks[index];
      State& state = states_[index];
      const auto wait_for = [&](std::uint32_t earlier) {
        states_[earlier].waiters.push_back(index);
        ++state.blockers;
      };
      if (previous_of(task) != kNoTask) wait_for(task.previous);
      for (const std::uint32_t earlier : task.after) wait_for(earlier);
      ++state.blockers;
      if (task.parent == kNoTask) {
        unblock(index, {});
        continue;
      }
      State& parent = states_[task.parent];
      parent.children.push_back(index);
      const bool is_tail = task.stream_kind == StreamKind::kTail;
      ++(is_tail ? parent.open_tails : parent.open_children);
      if (is_tail && parent.first_tail == kNoTask) {
        parent.first_tail = index;
        ++state.blockers;
      }
    }
  }

  void unblock(std::uint32_t index, Instant when) {
    State& state = states_[index];
    state.ready = later(state.ready, when);
    if (--state.blockers > 0) return;
    const TaskProfile& task = profile_.tasks[index];
    const std::uint32_t previous = previous_of(task);
    const Instant behind = previous == kNoTask ? Instant{} : states_[previous].completed;
    if (is_free(task)) {
      if (previous != kNoTask) state.place_in_queue = states_[previous].place_in_queue;
    } else if (!is_from_grid(task)) {
      // The first grid of a graph starts with the graph.
      const bool is_paid_for = task.sort == TaskSort::kGraph && task.parent == kNoTask;
      if (!is_paid_for)
        state.ready = pass(state.ready, card_.next_kernel_us, Bound::kLaunches, index);
    } else if (behind > state.launched) {
      state.place_in_queue = states_[previous].place_in_queue + 1;
      const bool is_long = state.place_in_queue > kLongQueue;
      state.ready = pass(state.ready, is_long ? card_.long_stream_gap_us : card_.stream_gap_us,
                         Bound::kSerialStream, index);
    } else {
      state.ready = pass(state.ready, card_.child_start_us, Bound::kLaunches, index);
    }
    ready_.emplace(state.ready.time, index);
  }

  /// The card starts device launches one at a time, and runs only so many grids at once.
  Instant dispatch(std::uint32_t index) {
    const TaskProfile& task = profile_.tasks[index];
    Instant now = states_[index].ready;
    if (is_free(task)) return now;
    if (is_from_grid(task)) {
      dispatch_queue_ = dispatcher_ > now ? dispatch_queue_ + 1 : 0;
      now = later(now, dispatcher_);
      const double in_batch = task.stream_kind == StreamKind::kFireAndForget
                                  ? card_.long_dispatch_us
                                  : card_.long_stream_dispatch_us;
      dispatcher_ = pass(now, dispatch_queue_ < kLongQueue ? card_.dispatch_us : in_batch,
                         Bound::kLaunches, index);
    }
    if (double(running_.size()) >= card_.concurrent_grids) {
      now = later(now, running_.top());
      running_.pop();
    }
    return now;
  }

  void start(std::uint32_t index) {
    const TaskProfile& task = profile_.tasks[index];
    State& state = states_[index];
    state.exited = state.started = dispatch(index);
    if (task.sort == TaskSort::kGrid) {
      run_grid(index);
    } else {
      const double time = double(task.bytes) / card_.dram_bytes_per_ns / 1000;
      state.exited = pass(state.started, time, Bound::kMemory, index);
      for (const std::uint32_t child : state.children) unblock(child, state.started);
    }
    if (!is_free(task)) running_.push(state.exited);
    state.completed = later(state.completed, state.exited);
    if (state.open_children == 0) settle(index);
  }

  void run_grid(std::uint32_t index) {
    State& state = states_[index];
    GridWork grid = profile_.grids[profile_.tasks[index].grid];
    if (what_if_.change_grid) what_if_.change_grid(grid);
    const Bound bound = bound_of(grid);
    const double work = time_alone(grid.alone);

    const double rounds = std::ceil(double(grid.grid.volume()) / double(grid.resident_blocks));
    std::uint32_t last_paid = kNoTask;
    for (const std::uint32_t child : state.children) {
      const TaskProfile& task = profile_.tasks[child];
      const std::uint64_t round = task.launching_block / grid.resident_blocks;
      const double in_block = std::min(1.0, task.after_work / std::max(grid.longest_block, 1e-9));
      Instant now = pass(state.started, work * (double(round) + in_block) / rounds, bound, index);
      if (task.line != what_if_.free_line) {
        const double earlier_rounds = grid.launch_calls * double(round) / rounds;
        now = pass(now, earlier_rounds + task.after_calls, Bound::kLaunches, child);
        last_paid = child;
      }
      states_[child].launched = now;
      unblock(child, now);
    }
    state.exited = pass(state.started, work, bound, index);
    if (last_paid != kNoTask) {
      state.exited = pass(state.exited, grid.launch_calls, Bound::kLaunches, last_paid);
    }

    // Grids that run side by side share the card, and the places where their atomics queue.
    const bool fills_card = bound == Bound::kArithmetic || bound == Bound::kAtomics;
    card_free_ = pass(later(card_free_, state.started), grid.whole_card,
                      fills_card ? bound : Bound::kMemory, index);
    state.exited = later(state.exited, card_free_);
    if (grid.hot_place == 0) return;
    Instant& place_free = places_free_[grid.hot_place];
    place_free =
        pass(later(place_free, state.started), grid.alone[Need::kAtomics], Bound::kAtomics, index);
    state.exited = later(state.exited, place_free);
  }

  /// All but its tail launches are done. This may complete it, and its ancestors in turn.
  void settle(std::uint32_t index) {
    while (index != kNoTask && states_[index].open_children == 0) {
      State& state = states_[index];
      if (state.first_tail != kNoTask) {
        unblock(std::exchange(state.first_tail, kNoTask), state.completed);
      }
      if (state.open_tails > 0) return;
      for (const std::uint32_t waiter : state.waiters) unblock(waiter, state.completed);
      const TaskProfile& task = profile_.tasks[index];
      if (task.parent == kNoTask) return;
      State& parent = states_[task.parent];
      const bool ends_tree =
          !is_free(task) && is_from_grid(task) && profile_.tasks[task.parent].parent == kNoTask;
      parent.completed =
          later(parent.completed,
                pass(state.completed, ends_tree ? card_.tree_end_us : 0, Bound::kLaunches, index));
      --(task.stream_kind == StreamKind::kTail ? parent.open_tails : parent.open_children);
      index = task.parent;
    }
  }

  Estimate result() const {
    // Time counts from where an event before the first grid would be.
    Instant end;
    double first_start = std::numeric_limits<double>::infinity();
    std::uint32_t first = kNoTask;
    for (std::uint32_t index = 0; index < states_.size(); ++index) {
      if (profile_.tasks[index].sort != TaskSort::kGrid) continue;
      end = later(end, states_[index].completed);
      if (states_[index].started.time >= first_start) continue;
      first_start = states_[index].started.time;
      first = index;
    }
    Estimate estimate;
    estimate.spans.resize(states_.size());
    if (first == kNoTask) return estimate;
    const double zero = first_start - card_.first_kernel_us;
    estimate.microseconds = end.time - zero;
    for (std::size_t index = 0; index < states_.size(); ++index) {
      const State& state = states_[index];
      const double launched = is_from_grid(profile_.tasks[index])
                                  ? state.launched.time
                                  : state.started.time - card_.next_kernel_us;
      estimate.spans[index] = {launched - zero, state.started.time - zero, state.exited.time - zero,
                               state.completed.time - zero};
    }
    std::vector<PathStep>& path = estimate.critical_path;
    for (std::uint32_t at = end.step; at != kNoStep; at = steps_[at].before) {
      const PathStep& piece = steps_[at].piece;
      if (piece.to <= first_start) break;
      path.push_back(
          {piece.task, piece.bound, std::max(piece.from, first_start) - zero, piece.to - zero});
    }
    path.push_back({first, Bound::kLaunches, 0, card_.first_kernel_us});
    std::ranges::reverse(path);
    for (const PathStep& piece : path) {
      estimate.by_bound[std::size_t(piece.bound)] += piece.to - piece.from;
    }
    estimate.bound = Bound(std::ranges::max_element(estimate.by_bound) - estimate.by_bound.begin());
    return estimate;
  }

  template <class Item>
  using EarliestFirst = std::priority_queue<Item, std::vector<Item>, std::greater<>>;

  const Profile& profile_;
  const CardCosts& card_;
  const WhatIf& what_if_;
  std::vector<State> states_;
  std::vector<Step> steps_;
  EarliestFirst<std::pair<double, std::uint32_t>> ready_;
  EarliestFirst<Instant> running_;
  Instant dispatcher_;
  std::uint32_t dispatch_queue_ = 0;
  Instant card_free_;
  std::unordered_map<std::uint64_t, Instant> places_free_;
};

}  // namespace

Estimate estimate_time(const Profile& profile, const CardCosts& card, const WhatIf& what_if) {
  return Timeline(profile, card, what_if).run();
}

}  // namespace cdplab::analysis
