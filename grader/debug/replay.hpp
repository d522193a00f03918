/// @file
/// One run of the target, which goes on only while it is asked to.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <semaphore>
#include <thread>
#include <unordered_map>

#include "debug/output_tap.hpp"
#include "debug/target.hpp"
#include "debug/threads.hpp"

namespace cdplab::debug {

/// A moment at which a run can be held. Its pointers are valid while it is.
struct Event {
  enum class Sort {
    kStart,     ///< The first kernel is about to start.
    kPoint,     ///< Lanes start a line, or come back to one from a call.
    kAccess,    ///< Before it takes effect.
    kEffect,    ///< After an operation that wrote or allocated memory.
    kTransfer,  ///< After a copy or fill.
    kLaunch,
    kExit,  ///< Lanes are about to.
    kFinding,
    kEnd,
  };

  Sort sort = Sort::kStart;
  std::uint64_t time = 0;     ///< Its place among the run's events, which is the same in every run.
  std::uint64_t history = 0;  ///< A hash of those so far, which tells a run that went another way.
  sim::ThreadId thread;       ///< The first of the lanes, if there are several.
  const sim::Warp* warp = nullptr;
  sim::LaneMask lanes = 0;
  sim::LaneMask arriving = 0;  ///< Those that start a line.
  const FunctionMap* function = nullptr;
  std::uint32_t frame_depth = 0;
  SourcePosition position;

  const sim::Access* access = nullptr;
  const sim::Transfer* transfer = nullptr;
  const sim::Task* launched = nullptr;
  const Finding* finding = nullptr;
  const analysis::Race* race = nullptr;
  const Run* run = nullptr;

  /// Whether @p other is one of @p some of its lanes.
  [[nodiscard]] bool has(sim::ThreadId other, sim::LaneMask some) const {
    return warp != nullptr && other.task == thread.task && other.block == thread.block &&
           other.thread / sim::kWarpSize == warp->index &&
           sim::has_lane(some, other.thread % sim::kWarpSize);
  }
};

/// The simulator runs on a second thread, but never at the same time as its owner.
class Replay final : private execute::Witness {
 public:
  /// Runs on the simulator's thread, and says whether to hold the run here.
  using Goal = std::function<bool(const Event&)>;

  /// @param target Is told its outcome, if it does not know it.
  /// @param map Made by the first run of a target, and then shared by all.
  Replay(Target& target, std::shared_ptr<const SourceMap>& map) : target_(target), map_(map) {}
  ~Replay() override;
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;

  /// Goes on to the next event that meets the goal, or to the end.
  /// @param while_waiting Called on this thread, several times a second.
  void run_until(const Goal& goal, const std::function<void()>& while_waiting);

  [[nodiscard]] const Event& event() const { return event_; }
  /// All that has been printed so far.
  [[nodiscard]] const std::string& output() const { return output_; }
  [[nodiscard]] const SourceMap& map() const { return *map_; }
  [[nodiscard]] const sim::Machine& machine() const { return *machine_; }
  [[nodiscard]] const analysis::Recorder& recorder() const { return *recorder_; }
  [[nodiscard]] const Threads& threads() const { return *threads_; }

  struct OpenTask {
    const sim::Task* task = nullptr;
    std::shared_ptr<const ThreadImage> launcher;  ///< As it was then. Null unless a thread was.
  };
  /// Null once it is complete.
  [[nodiscard]] const OpenTask* open_task(sim::TaskId id) const;
  [[nodiscard]] const std::vector<sim::TaskId>& task_of_grid() const { return task_of_grid_; }
  /// The parameter of a kernel that the host first passed this region to. Null if none.
  [[nodiscard]] const Variable* parameter_for(const sim::Region& region) const;

 private:
  struct Abandoned {};

  void wait(const std::function<void()>& while_waiting);
  void run_to_end();
  void offer(Event event);
  [[nodiscard]] Event of_lanes(Event::Sort sort, const sim::Warp& warp, sim::LaneMask lanes) const;
  void note_parameters(const sim::KernelLaunch& launch);

  void on_recorder(const analysis::Recorder& recorder) override { recorder_ = &recorder; }
  void on_attach(const sim::Machine& machine) override;
  void before(const sim::Cursor& cursor, const sim::Op& op) override;
  void after(const sim::Cursor& cursor, const sim::Op& op) override;
  void on_enqueue(const sim::Task& task, sim::Thread launcher) override;
  void on_start(const sim::Task& task) override;
  void on_complete(const sim::Task& task) override { open_tasks_.erase(task.id); }
  void on_block_start(const sim::Block& block) override { threads_->add(block); }
  void on_block_end(const sim::Block& block) override { threads_->remove(block); }
  void on_access(const sim::Access& access) override;
  void on_transfer(const sim::Transfer& transfer) override;
  void on_print(sim::Thread thread, Site site, std::string_view text) override;
  void on_finding(const Finding& finding, const analysis::Race* race) override;
  void on_fault(const sim::Fault& fault) override;
  void on_end(const Run& run) override;

  Target& target_;
  std::shared_ptr<const SourceMap>& map_;
  const sim::Machine* machine_ = nullptr;
  const analysis::Recorder* recorder_ = nullptr;
  std::optional<Threads> threads_;
  std::unordered_map<sim::TaskId, OpenTask> open_tasks_;
  std::vector<sim::TaskId> task_of_grid_;
  std::unordered_map<std::uint32_t, const Variable*> parameters_;  ///< By region.
  std::optional<Finding> finding_of_fault_;
  std::uint64_t allocations_ = 0;
  bool has_written_ = false;
  bool has_started_ = false;

  std::size_t devices_ended_ = 0;
  std::size_t last_device_ = 0;  ///< Of those, the last that launched a grid.
  bool has_overrun_ = false;     ///< It went past its end, not knowing that it was the end.
  std::optional<OutputTap> tap_;
  std::string output_;
  std::uint64_t time_ = 0;
  std::uint64_t history_ = 0;
  Event event_;
  const Goal* goal_ = nullptr;  ///< Null tells the run to give up.
  std::binary_semaphore may_run_{0};
  std::binary_semaphore is_held_{0};
  std::exception_ptr failure_;
  std::thread runner_;
};

}  // namespace cdplab::debug
