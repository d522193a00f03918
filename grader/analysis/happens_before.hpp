/// @file
/// The order that CUDA guarantees between two points of a run.
///
/// Most of it follows from the task tree, and costs nothing to keep: launches, stream order, tail
/// launches, and each block's last barrier. The rest (events, warp syncs, fenced atomics, and
/// streams that several threads share) is a graph of links, searched only when the tree says no.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "model/run.hpp"
#include "sim/lanes.hpp"
#include "sim/task.hpp"

namespace cdplab::analysis {

/// All that is ordered before some point apart from what the tree shows. 0 is nothing.
using Links = std::uint32_t;

/// What some lanes of a warp did at one step, or the start or completion of a task.
struct Act {
  enum class Phase : std::uint8_t { kRunning, kStart, kCompletion };

  std::uint64_t time = 0;
  sim::TaskId task = sim::kHostTask;
  std::uint32_t block = 0;
  sim::LaneMask lanes = 1;
  std::uint8_t warp = 0;
  Phase phase = Phase::kRunning;

  bool operator==(const Act&) const = default;
};

/// One number for a block of a task.
[[nodiscard]] inline std::uint64_t block_of(const Act& act) {
  // With the task lowest, the small grids of a launch tree lie close together in a hash table.
  return std::uint64_t{act.block} << 32 | act.task;
}

/// An act, with what its lanes had been ordered after by then.
struct Point {
  Act act;
  std::uint64_t barrier_time = 0;  ///< Of the block's last full barrier.
  Links links = 0;
};

class HappensBefore : public Order {
 public:
  HappensBefore();

  /// Tasks must be added in the order of their ids.
  /// @param launch Where a thread queued it; if none did, only its links count.
  void add_task(const sim::Task& task, const Point& launch);
  [[nodiscard]] const Point& launch_of(sim::TaskId task) const { return tasks_[task].launch; }

  /// The ancestors of two tasks that are siblings, if those are different and share a stream.
  [[nodiscard]] std::optional<std::pair<sim::TaskId, sim::TaskId>> in_one_stream(
      sim::TaskId first, sim::TaskId second) const;

  /// Everything that is ordered before a point, as links that other threads can be handed.
  [[nodiscard]] Links link_to(const Point& point);
  /// The act alone, without what came before it in its thread.
  [[nodiscard]] Links link_to_only(const Act& act);
  [[nodiscard]] Links join(Links first, Links second);

  /// The lanes of @p act that are ordered before @p point.
  [[nodiscard]] sim::LaneMask lanes_before(const Act& act, const Point& point) const;
  /// Those that the tree alone shows to be.
  [[nodiscard]] sim::LaneMask lanes_before_in_tree(const Act& act, const Point& point) const;

  [[nodiscard]] std::size_t bytes_of_links() const { return links_.size() * sizeof(Link); }

  /// How many links all searches so far have visited.
  [[nodiscard]] std::uint64_t links_searched() const { return links_searched_; }

  [[nodiscard]] Moment add_moment(const Point& point);
  [[nodiscard]] bool before(Moment first, Moment second) const override;

 private:
  struct Node {
    sim::TaskId parent = sim::kHostTask;
    sim::TaskId jump = sim::kHostTask;  ///< An ancestor, placed so that any is a few jumps away.
    std::uint32_t depth = 0;
    sim::StreamId stream = 0;
    bool is_tail = false;
    Point launch;
  };

  /// A point and its links, or, without lanes, only the union of two sets of links.
  struct Link {
    Point point;
    Links also = 0;
    bool is_only_act = false;
    mutable std::uint32_t last_search = 0;
  };

  struct Answer {
    Act act;
    Links links = 0;
    sim::LaneMask lanes = 0;
  };

  /// All the links that one leads to, for when many acts are looked for behind it, as when the
  /// last block of a grid reads what each of the others wrote.
  struct Index {
    Links root = 0;
    std::vector<Links> by_block;  ///< Sorted by task and block.
    std::vector<Links> latest;    ///< Of each task and phase.
  };

  struct Union {
    Links older = 0;
    Links newer = 0;
    Links both = 0;
  };

  [[nodiscard]] sim::TaskId ancestor_at(sim::TaskId task, std::uint32_t depth) const;
  void rise_to_siblings(sim::TaskId& first, sim::TaskId& second) const;
  [[nodiscard]] bool subtree_precedes(sim::TaskId first, sim::TaskId second) const;
  [[nodiscard]] sim::LaneMask lanes_before_link(const Act& act, const Link& link) const;
  template <class Visit>
  void walk(Links root, std::uint64_t since, const Visit& visit) const;
  void make_index(Links root) const;
  [[nodiscard]] sim::LaneMask look_up(const Act& act) const;
  [[nodiscard]] sim::LaneMask search(const Act& act, Links links) const;

  std::vector<Node> tasks_;
  std::vector<Link> links_;
  std::vector<Point> moments_;
  std::array<Union, 61>
      unions_{};  ///< Recent ones, so that threads that know the same share links.

  mutable std::mutex query_mutex_;  ///< For before(), which several threads may call.
  mutable std::uint32_t searches_ = 0;
  mutable std::uint64_t links_searched_ = 0;
  mutable std::vector<Links> open_;
  mutable std::vector<Answer> answers_;
  mutable Index index_;
  mutable Links last_root_ = 0;
  mutable std::uint64_t searched_before_last_root_ = 0;
};

}  // namespace cdplab::analysis
