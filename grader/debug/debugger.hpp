/// @file
/// The debugger's core: a place in a run, and the ways to move it. The prompt and the Debug Adapter
/// Protocol are fronts on this.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "debug/breakpoints.hpp"
#include "debug/names.hpp"
#include "debug/steps.hpp"

namespace cdplab::debug {

/// Runs are deterministic, so going back is running again: once to find the place, and once to stop
/// there. A request that makes no sense throws InputError, and changes nothing.
class Debugger {
 public:
  /// It starts before the first kernel.
  /// @param wants_pause Asked several times a second during a long move.
  explicit Debugger(Target target, std::function<bool()> wants_pause = nullptr);

  [[nodiscard]] const Target& target() const { return target_; }
  [[nodiscard]] const Replay& replay() const { return *replay_; }
  [[nodiscard]] const Stop& stop() const { return stop_; }
  [[nodiscard]] Breakpoints& breakpoints() { return breakpoints_; }

  /// The thread that steps. It is that of the stop, until another is chosen.
  [[nodiscard]] sim::ThreadId thread() const { return thread_; }
  void choose_thread(sim::ThreadId thread);

  /// To a breakpoint or a watchpoint; forwards, also to a finding.
  void resume(Direction direction);
  /// @param call Which of the thread's calls, from the innermost, the step is taken in.
  void step(Step step, Direction direction, std::size_t call = 0);
  void restart();

  /// Those of the whole run, wherever it is held.
  [[nodiscard]] const std::vector<Finding>& findings();
  /// @param which A number from 1, a kind, or `KIND:LINE`.
  void go_to_finding(std::string_view which);
  /// From one access of a race to the other.
  void go_to_other_side();

  /// The expression in each lane of a frame's warp, by thread.
  [[nodiscard]] std::vector<std::pair<std::uint32_t, std::string>> across_warp(
      const StackFrame& frame, const Expression& expression) const;

  /// Null if there is none.
  [[nodiscard]] const SourceFile* file(const std::string& name) const;
  /// @param path As the user or an editor gives it. Empty for the first file.
  [[nodiscard]] Line line_in(const std::filesystem::path& path, std::int64_t number) const;

  /// What has been printed since the last call. Going over a part again prints nothing.
  [[nodiscard]] std::string take_output();

 private:
  void run(Replay& replay, const Replay::Goal& goal);
  [[nodiscard]] bool is_worth_a_stop(const Finding& finding) const;
  void move(Direction direction, std::vector<Search> searches);
  [[nodiscard]] std::optional<Stop> last_stop(const Search& search, std::uint64_t before);
  void go_to(Stop stop);
  void arrive(Stop stop);

  Target target_;
  std::function<bool()> wants_pause_;
  std::atomic<bool> is_pausing_ = false;
  std::shared_ptr<const SourceMap> map_;
  std::unique_ptr<Replay> replay_;
  Breakpoints breakpoints_;
  Stop start_;
  Stop stop_;
  sim::ThreadId thread_;
  std::size_t shown_bytes_ = 0;  ///< Of the output.
};

}  // namespace cdplab::debug
