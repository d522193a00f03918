/// @file
/// Everything that is queued in a stream, as one tree: a task is complete when its subtree is.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "model/run.hpp"
#include "sim/origin_map.hpp"
#include "sim/work.hpp"

namespace cdplab::sim {

/// The root of the tree, which stands for the host. As a reference to a task it means none.
inline constexpr TaskId kHostTask = 0;
inline constexpr StreamId kNoStream = std::numeric_limits<StreamId>::max();

struct ThreadId {
  TaskId task = kHostTask;
  std::uint32_t block = 0;
  std::uint32_t thread = 0;

  auto operator<=>(const ThreadId&) const = default;
};

struct Stream {
  StreamKind kind = StreamKind::kHost;
  TaskId owner = kHostTask;
  TaskId last = kHostTask;
  bool is_destroyed = false;
};

/// The state of one run of a graph.
struct GraphRun {
  std::shared_ptr<const Graph> graph;
  std::uint32_t fire_and_forget_launches = 0;
  bool has_relaunched_itself = false;
};

/// It exists from its launch until it is complete.
struct Task {
  TaskId id = kHostTask;
  Task* parent = nullptr;
  Work work;
  Bytes arguments_written;  ///< As Region::written, for a launch's arguments; empty if all are.
  OriginMap argument_origins;
  ThreadId launcher;
  Site site = 0;
  StreamId stream = kNoStream;
  StreamKind stream_kind = StreamKind::kHost;
  TaskId previous = kHostTask;  ///< In its stream.
  std::vector<TaskId> after;    ///< In other streams.

  std::uint32_t blockers = 0;
  std::vector<Task*> waiters;  ///< Blocked until it is complete.
  std::vector<Task*> held;     ///< Blocked, by the schedule, until its threads have exited.
  Task* first_tail = nullptr;  ///< Blocked until it has settled.
  StreamId tail_stream = kNoStream;
  std::uint32_t open_children = 0;  ///< Those outside the tail stream.
  std::uint32_t open_tails = 0;
  bool has_exited = false;
  bool has_settled = false;  ///< It has exited, and only tail launches are left.
  bool holds_launch_slot = false;
  std::uint32_t events_held = 0;

  std::uint64_t blocks_started = 0;
  std::uint64_t blocks_live = 0;
  std::uint64_t instructions = 0;
  std::uint64_t steps = 0;       ///< As Budget counts them.
  std::uint32_t generation = 0;  ///< How many launches by device code led to it.
  bool is_recursive = false;     ///< A kernel or graph has launched itself on the way to it.
  GraphRun graph_run;
  Address workspace = 0;  ///< The barrier of a cooperative launch.

  [[nodiscard]] const KernelLaunch& launch() const { return std::get<KernelLaunch>(work); }
};

}  // namespace cdplab::sim
