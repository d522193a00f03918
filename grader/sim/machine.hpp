/// @file
/// The whole state of a simulated GPU, and the loop that advances it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/budget.hpp"
#include "sim/code.hpp"
#include "sim/effort.hpp"
#include "sim/host_memory.hpp"
#include "sim/memory.hpp"
#include "sim/observer.hpp"
#include "sim/origins.hpp"
#include "sim/pools.hpp"
#include "sim/progress.hpp"
#include "sim/register_needs.hpp"
#include "sim/runtime/state.hpp"
#include "sim/scheduler.hpp"
#include "sim/task_tree.hpp"

namespace cdplab::sim {

class Tracer;

/// Its parts are open to the instructions and the device runtime, which are its inside.
class Machine {
 public:
  Machine(const Code& program, Schedule order, const WorkLimits& allowed,
          std::vector<Observer*> observers, HostMemory* host_memory = nullptr);

  /// Runs until @p task is complete or, for kHostTask, until everything is.
  void run_until(TaskId task);
  /// Runs everything, although the host has not waited for it.
  void run_ahead();
  /// Whether the host waits, so that it queues nothing more before what it waits for is complete.
  [[nodiscard]] bool is_awaited() const { return is_awaited_; }

  /// For a copy of the process that was made as @p grid was about to start. Runs it under another
  /// schedule until it is complete or the clock passes @p last_step. The copy cannot go back.
  /// @pre No other grid has started without exiting, and @p observers have not heard of the start.
  void run_instead(TaskId grid, Schedule other, std::vector<Observer*> observers,
                   std::uint64_t last_step);

  template <class... Parameters, class... Arguments>
  void notify(void (Observer::*event)(Parameters...), const Arguments&... arguments) const {
    for (Observer* observer : observers_) (observer->*event)(arguments...);
  }

  /// As notify(), for the events that only checks need.
  template <class... Parameters, class... Arguments>
  void announce(void (Observer::*event)(Parameters...), const Arguments&... arguments) const {
    if (!budget.has_given_up()) notify(event, arguments...);
  }

  /// For a fault that the program survives.
  void report(const Fault& fault) const {
    budget.spend(Effort::kUnitsInStep);
    announce(&Observer::on_fault, fault);
  }
  /// Ends the run for good. Only for use inside run_until().
  [[noreturn]] void stop(const Fault& fault, CudaError code_for_host);

  /// Has the Budget judge a run that is past the limit of steps, effort or memory.
  /// @param wanted_bytes What is about to be allocated.
  void check_limits(ThreadId thread, Site site, std::size_t wanted_bytes = 0) {
    const bool is_short =
        budget.has_given_up()
            ? lacks_memory(wanted_bytes)
            : total_memory() + wanted_bytes > work_limits.memory_bytes || effort.is_exhausted();
    if (is_short || budget.is_due(clock)) budget.judge(thread, site, wanted_bytes);
  }

  /// Leaves out what the observers keep.
  [[nodiscard]] bool lacks_memory(std::size_t wanted_bytes) const {
    return memory_in_use + frames.bytes_in_use() + wanted_bytes > work_limits.memory_bytes;
  }
  [[nodiscard]] std::size_t total_memory() const {
    return memory_in_use + frames.bytes_in_use() + observers_bytes_;
  }
  [[nodiscard]] Site add_site(const SourceLocation& location);

  const Code& code;
  Schedule schedule;
  const WorkLimits work_limits;
  DeviceLimits limits;
  std::vector<SourceLocation> sites;  ///< The program's, then the host's.

  HostMemory* const host;  ///< May be null.
  GlobalMemory memory;
  Origins origins;
  FramePool frames;
  BlockPool blocks;
  Scheduler scheduler{schedule};
  TaskTree tasks{*this};
  Progress progress;
  RuntimeState runtime;
  RegisterNeeds registers;

  std::uint64_t clock = 1;                   ///< In steps.
  mutable Effort effort{work_limits.steps};  ///< What observers spend.
  mutable Budget budget{*this};
  std::uint64_t clock_reads = 0;
  std::uint64_t device_tasks = 0;  ///< Queued by device code, ever.
  std::size_t memory_in_use = 0;   ///< Besides frames.
  WorkCounts work;
  Ending ending = Ending::kFinished;
  CudaError error = kSuccess;
  Tracer* tracer = nullptr;  ///< One of the observers.

 private:
  struct Stopped {};

  void load_variables();
  void tick();
  void take_turns_until(TaskId task);
  void take_turn();
  void start_work(Task& task);
  void start_grid(Task& task);
  void start_block(Task& task);
  void run_warp(Warp& warp);
  void end_block(Block& block);
  [[nodiscard]] bool has_room() const;

  std::vector<Observer*> observers_;
  std::size_t observers_bytes_ = 0;
  std::uint64_t ticked_at_ = 0;
  bool is_awaited_ = true;
  std::size_t resident_threads_ = 0;
  std::uint32_t next_block_serial_ = 0;
  std::uint32_t next_thread_serial_ = 0;
};

}  // namespace cdplab::sim
