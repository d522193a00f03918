/// @file
/// Writes down what was queued, and what each task has to wait for.
#pragma once

#include <cstdint>
#include <vector>

#include "model/profile.hpp"
#include "sim/task.hpp"

namespace cdplab::analysis {

class TaskLog {
 public:
  explicit TaskLog(std::vector<TaskProfile>& tasks) : tasks_(tasks) {}

  /// Sets all but what concerns its launcher and its grid. The reference lasts until the next call.
  TaskProfile& add(const sim::Task& task);
  [[nodiscard]] std::uint32_t index_of(sim::TaskId task) const { return indices_[task]; }

  /// Whatever the host queues from now on comes after this task, or after all so far.
  void note_host_wait(sim::TaskId task);
  void note_host_wait_for_all();

 private:
  void add_host_marker(std::vector<std::uint32_t> after);

  std::vector<TaskProfile>& tasks_;
  std::vector<std::uint32_t> indices_{kNoTask};  ///< By sim::TaskId.
  std::vector<std::uint32_t> unawaited_;
  std::uint32_t last_wait_ = kNoTask;
};

/// Sets Counters::serial_launches, which is the most device launches on any one path through the
/// order that parents, streams and events impose.
void count_serial_launches(Profile& profile);

}  // namespace cdplab::analysis
