/// @file
/// Decides when a task may start and when it is complete.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "sim/task.hpp"
#include "sim/warp.hpp"

namespace cdplab::sim {

class Machine;

class TaskTree {
 public:
  explicit TaskTree(Machine& machine);

  [[nodiscard]] Task& host() { return *tasks_[kHostTask]; }
  [[nodiscard]] Task& open_task(TaskId task) { return *tasks_[task]; }
  /// Null once it is complete.
  [[nodiscard]] const Task* find(TaskId task) const { return tasks_[task].get(); }
  [[nodiscard]] StreamId add_stream(StreamKind kind, TaskId owner);
  [[nodiscard]] StreamId tail_stream_of(Task& task);
  [[nodiscard]] std::vector<Stream>& streams() { return streams_; }

  /// @param draft Has its parent, work, launcher, site, stream and `after`.
  TaskId enqueue(Task draft, Thread launcher = {});

  /// The task's own work is done. This may complete it, and its ancestors in turn.
  void exit(Task& task);

  [[nodiscard]] bool is_complete(TaskId task) const { return tasks_[task] == nullptr; }
  [[nodiscard]] bool has_settled(TaskId task) const {
    return task == kHostTask || is_complete(task) || tasks_[task]->has_settled;
  }
  [[nodiscard]] std::size_t open_tasks() const { return open_tasks_; }
  [[nodiscard]] std::size_t launch_slots_held() const { return launch_slots_held_; }

 private:
  void wait_for(Task& task, TaskId earlier);
  void unblock(Task& task);
  void settle(Task& task);
  void complete(Task& task);

  Machine& machine_;
  std::vector<std::unique_ptr<Task>> tasks_;
  std::vector<Stream> streams_;
  std::size_t open_tasks_ = 0;
  std::size_t launch_slots_held_ = 0;
};

}  // namespace cdplab::sim
