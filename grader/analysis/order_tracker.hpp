/// @file
/// Builds a HappensBefore from the simulator's events.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "analysis/happens_before.hpp"
#include "sim/observer.hpp"

namespace cdplab::analysis {

/// Where unordered threads use one stream or event, the order of this run counts. Other schedules
/// try the other orders.
class OrderTracker : public sim::Observer {
 public:
  [[nodiscard]] const std::shared_ptr<HappensBefore>& order() const { return order_; }

  /// Where a thread is now.
  [[nodiscard]] Point point_of(sim::Thread thread) const;
  /// What holds for every thread of a block, with no lanes of its own.
  [[nodiscard]] Point point_of(const sim::Block& block) const;
  /// A task that is starting, or doing its copy or fill, or completing.
  [[nodiscard]] Point point_of(const sim::Task& task, Act::Phase phase) const;

  /// As HappensBefore::lanes_before, but paid for with the run's effort. With none left, all lanes.
  [[nodiscard]] sim::LaneMask lanes_before(const Act& act, const Point& point) const;

  /// What would also be ordered before a thread if it, and those that launched it, had fenced after
  /// each flag or ticket that they read. Locks are left out.
  [[nodiscard]] Links unacquired(sim::Thread thread) const;

  /// Whether an act's block has ended with no later fence, release or launch. Then whatever is
  /// ordered after the act is ordered after all the threads of its grid.
  [[nodiscard]] bool is_sealed(const Act& act) const;

  [[nodiscard]] std::size_t bytes_kept() const override { return order_->bytes_of_links(); }
  void on_attach(const sim::Machine& machine) override { machine_ = &machine; }
  void on_enqueue(const sim::Task& task, sim::Thread launcher) override;
  void on_start(const sim::Task& task) override;
  void on_complete(const sim::Task& task) override;
  void on_host_wait(sim::TaskId task) override;
  void on_idle() override;
  void on_block_start(const sim::Block& block) override;
  void on_block_end(const sim::Block& block) override;
  void on_access(const sim::Access& access) override;
  void on_barrier(const sim::Block& block) override;
  void on_warp_sync(const sim::Warp& warp, sim::LaneMask lanes) override;
  void on_arrive(const sim::Warp& warp, sim::LaneMask lanes, unsigned barrier) override;
  void on_open(const sim::Block& block, unsigned barrier) override;
  void on_fence(const sim::Warp& warp, sim::LaneMask lanes, sim::Scope scope) override;

 private:
  struct ByScope {
    Links block = 0;
    Links device = 0;
  };

  struct ThreadOrder {
    Links links = 0;
    ByScope fenced;  ///< What its next strong write publishes.
    ByScope seen;    ///< What its next fence acquires.
    Links unacquired = 0;
  };

  struct BlockOrder {
    std::uint64_t barrier_time = 0;
    std::uint64_t published_at = 0;  ///< Its last fence, release or launch.
    Links links = 0;
    std::vector<ThreadOrder> threads;  ///< Empty while all are like the block.
    std::array<Links, sim::Block::kBarriers> arrivals{};
  };

  struct TaskOrder {
    Links at_start = 0;
    Links at_completion = 0;  ///< So far.
    Links unacquired = 0;
    std::uint64_t completed_at = 0;
  };

  /// What a strong read of one address may acquire.
  struct Published {
    Links to_device = 0;
    std::map<std::uint32_t, Links> to_block;  ///< By its serial number.
    bool is_lock = false;
  };

  /// A strong write that changed a word.
  struct Change {
    sim::Address address = 0;
    sim::ThreadId thread;
    std::uint64_t old_value = 0;
  };

  [[nodiscard]] ThreadOrder& order_of(sim::Thread thread);
  [[nodiscard]] Links completion_of(sim::TaskId task);
  [[nodiscard]] ThreadOrder pooled(const sim::Warp& warp, sim::LaneMask lanes);
  void add(Links& to, Links more) { to = order_->join(to, more); }
  void add(ThreadOrder& to, const ThreadOrder& more);
  /// Whether a write puts back what the same thread took from that word, as an unlock does.
  [[nodiscard]] bool gives_back(const sim::Access& access, unsigned lane);
  void acquire(sim::Thread thread, const Published& published, sim::Strength strength);
  void release(sim::Thread thread, sim::Address address, sim::Strength strength, bool is_unlock);

  const sim::Machine* machine_ = nullptr;
  std::shared_ptr<HappensBefore> order_ = std::make_shared<HappensBefore>();
  Links host_links_ = 0;
  std::vector<TaskOrder> tasks_{1};
  std::vector<BlockOrder> blocks_;
  std::unordered_map<sim::Address, Published> published_;
  std::array<Change, 251> changes_{};  ///< The last of each word, as far as there is room.
  /// By block_of(): when it last published. Blocks that ended and never did are left out.
  std::unordered_map<std::uint64_t, std::uint64_t> published_at_;
};

}  // namespace cdplab::analysis
