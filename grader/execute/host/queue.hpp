/// @file
/// The order of the host's streams, and the legacy default stream's hold on the others.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "sim/device.hpp"

namespace cdplab::execute::host {

struct Lane {
  sim::StreamId id = 0;
  bool is_blocking = true;  ///< It takes turns with the legacy stream.
};

/// A task that can still be named after the device has been idle and has forgotten it.
struct Ticket {
  sim::TaskId task = 0;
  std::uint64_t epoch = 0;  ///< 0 for no task.
};

class Queue {
 public:
  /// @param device Must outlive this.
  explicit Queue(sim::Device& device) : device_(&device), legacy_{device.create_stream()} {}

  [[nodiscard]] Lane legacy() const { return legacy_; }

  Ticket enqueue(Lane lane, sim::Work work, Ticket after, const SourceLocation& where);

  /// Nothing is left to run.
  [[nodiscard]] bool is_idle() const { return ends_.empty(); }
  [[nodiscard]] bool is_pending(Ticket ticket) const { return ticket.epoch == epoch_; }

  /// What the next work in the legacy stream would wait for, with all that is before those.
  [[nodiscard]] std::vector<sim::TaskId> blocking_ends() const;

  /// A GPU, too, makes the host wait when much is queued.
  [[nodiscard]] bool is_full() const { return queued_ >= kCapacity; }

  void wait(Ticket ticket);
  void wait_all();

 private:
  static constexpr std::size_t kCapacity = 100'000;

  struct End {
    sim::TaskId task = 0;
    bool is_blocking = true;
  };

  sim::Device* device_;
  Lane legacy_;
  std::optional<sim::TaskId> last_in_legacy_;
  /// Every unfinished task is one of these, or ordered before one.
  std::map<sim::StreamId, End> ends_;
  std::uint64_t epoch_ = 1;
  std::size_t queued_ = 0;  ///< Since the device was last idle.
};

}  // namespace cdplab::execute::host
