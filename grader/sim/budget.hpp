/// @file
/// Tells a thread or a recursion that does not end, which is the program's fault, from more work
/// than the simulator takes on, which is nobody's.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/effort.hpp"
#include "sim/fault.hpp"
#include "sim/warp.hpp"

namespace cdplab::sim {

class Machine;

/// One warp that takes all of WorkLimits::steps does not end. The *leader* is the live warp that
/// has taken most. It gets most of the turns, so that this shows soon in a grid of any size.
///
/// At any other limit the run is *given up*: it will not be judged, and nothing more is checked.
/// But it goes on for a while, since what used up the limit may yet prove to be endless.
class Budget {
 public:
  explicit Budget(Machine& machine);

  /// @param warp Null for a turn in which the task starts a block, or copies.
  void begin_turn(const Task& task, Warp* warp);
  void end_turn();
  /// Whether the warp that has just had a long turn should have the next one too.
  [[nodiscard]] bool favours(const Warp& warp) const;
  [[nodiscard]] bool favours(const Block& block) const;

  /// For what steps leave out, in the units of Effort. A turn costs the greater of the two.
  void spend(std::uint64_t units) { units_ += units; }
  void spend_on_bytes(std::size_t bytes) { spend(bytes / Effort::kBytesInUnit); }

  [[nodiscard]] bool is_due(std::uint64_t clock) const { return unpaid(clock) >= allowance_; }
  /// Stops the run, gives it up, or lets it go on. @param wanted_bytes About to be allocated.
  void judge(ThreadId thread, Site site, std::size_t wanted_bytes);
  /// Before a task starts a block. A grid that cannot finish in time is not run to the limit.
  void admit(const Task& task);
  /// Device code has queued the task.
  void count_launch(const Task& task, const Frame& caller);

  /// @param excess Completes "it needs ...".
  void give_up(std::string_view excess);
  [[nodiscard]] bool has_given_up() const { return reason_.has_value(); }
  /// Ends a run that has been given up. It has failed if launches are still running away.
  [[noreturn]] void conclude();

 private:
  [[nodiscard]] std::uint64_t unpaid(std::uint64_t clock) const {
    return std::max(clock - paid_until_, units_ / Effort::kUnitsInStep);
  }
  [[nodiscard]] bool works_for_leader(const Warp& warp) const;
  [[nodiscard]] bool is_runaway() const;
  void pay();
  void renew_allowance();
  void stop_if_spinning();
  [[noreturn]] void stop_launching(const Fault& launch);

  /// What a whole program starts afresh at each launch from the host.
  struct Tally {
    std::uint64_t steps = 0;
    std::uint64_t launches = 0;
    std::uint32_t generations = 0;
    std::optional<Fault> recursion;  ///< The deepest launch of a kernel by itself.
    bool has_filled_pool = false;
  };

  Machine& machine_;
  const WorkLimits& limits_;
  const std::uint64_t total_;
  std::uint64_t most_;  ///< As `total_`, until the run is given up.
  Tally tally_;
  std::uint64_t host_launches_ = 0;

  const Task* task_ = nullptr;
  Warp* warp_ = nullptr;
  std::uint64_t paid_until_ = 0;
  std::uint64_t units_ = 0;
  std::uint64_t allowance_ = 0;  ///< With this much more, the turn is past a limit.
  std::uint64_t turn_began_ = 0;

  Warp* leader_ = nullptr;
  std::uint64_t credit_ = 0;  ///< Steps that the leader may take before the others' next turn.
  bool awaits_leader_ = false;
  std::optional<Fault> reason_;
};

}  // namespace cdplab::sim
