/// @file
/// Races between host code and the work that it has queued, on managed and pinned memory.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "execute/host/access_map.hpp"
#include "execute/host/wire.hpp"
#include "sim/observer.hpp"

namespace cdplab::execute::host {

struct HostRace {
  sim::Address address = 0;
  Touch host;
  Touch device;
  Site queued_at = 0;
};

/// An access of the host is after the work that it has waited for, and before the work that it
/// queues later. It races with all other work, whether that happens to have run or not. The host
/// has also waited if it has seen a flag that was raised after a fence, or run a host function.
class HostRaces final : public sim::Observer {
 public:
  /// Comes before the work runs. sim::kHostTask stands for all of it.
  void note_wait(sim::TaskId task);
  /// A host function is about to run, and may tell the program that all before it is done.
  void note_callback();
  void note_access(const wire::Access& access);

  /// Whether the host knows that all real work up to this task is done.
  [[nodiscard]] bool is_known_done(sim::TaskId task) const;
  /// Where the first work was queued that a wait for these tasks would still leave unwaited.
  [[nodiscard]] std::optional<Site> left_after(const std::vector<sim::TaskId>& tasks) const;
  /// The work from which the host has had a signal since the last time.
  [[nodiscard]] std::set<sim::TaskId> take_signallers() { return std::exchange(signallers_, {}); }
  /// One for each pair of lines.
  [[nodiscard]] std::vector<HostRace> races() const;

  [[nodiscard]] std::size_t bytes_kept() const override { return by_device_.bytes_kept(); }
  void on_enqueue(const sim::Task& task, sim::Thread launcher) override;
  void on_start(const sim::Task& task) override;
  void on_idle() override;
  void on_fence(const sim::Warp& warp, sim::LaneMask lanes, sim::Scope scope) override;
  void on_access(const sim::Access& access) override;
  void on_transfer(const sim::Transfer& transfer) override;

 private:
  /// Of a task: the one above it that the host queued.
  struct Origin {
    sim::TaskId task = 0;
    sim::StreamId stream = 0;
    Site site = 0;
  };

  struct Unwaited {
    std::vector<sim::TaskId> earlier;
    bool is_marker = false;
  };

  static void drop_up_to(std::map<sim::TaskId, Unwaited>& unwaited, std::vector<sim::TaskId> open);
  void note_signal(sim::TaskId task);
  void compare(const sim::Task& task, sim::Address begin, sim::Address end, Touch device);
  void add_race(sim::Address address, const Touch& host, const Touch& device);

  std::vector<Origin> origins_{1};
  std::map<sim::TaskId, Unwaited> unwaited_;
  sim::TaskId last_queued_ = 0;
  sim::TaskId last_started_ = 0;
  AccessMap by_host_;    ///< Made while work was unwaited.
  AccessMap by_device_;  ///< Made by work that is still unwaited.
  std::uint64_t host_era_ = 1;
  std::uint64_t device_era_ = 1;
  std::uint64_t device_knows_ = 0;  ///< The host's eras before this one are before the device.
  std::uint64_t host_knows_ = 0;
  std::set<sim::TaskId> signallers_;
  std::set<sim::TaskId> all_signallers_;  ///< Since the device was idle.
  std::map<std::pair<std::uint32_t, Site>, HostRace> races_;
};

}  // namespace cdplab::execute::host
