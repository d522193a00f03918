/// @file
/// Finds accesses that conflict and that nothing orders, whether or not this run went wrong.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/deferred_accesses.hpp"
#include "analysis/kernel_traits.hpp"
#include "analysis/order_tracker.hpp"
#include "analysis/race.hpp"
#include "analysis/record_pool.hpp"
#include "analysis/volatile_classifier.hpp"

namespace cdplab::analysis {

/// Must see each event after the OrderTracker, so that an acquiring access is ordered by what it
/// reads.
class RaceDetector : public sim::Observer {
 public:
  RaceDetector(const OrderTracker& tracker, std::function<void(const Race&)> report,
               const HistoryLimits& limits = {})
      : tracker_(tracker),
        order_(*tracker.order()),
        report_(std::move(report)),
        takes_shortcuts_(limits.takes_shortcuts),
        most_deferred_bytes_(limits.deferred_bytes),
        records_(tracker, limits) {}

  [[nodiscard]] std::size_t bytes_kept() const override { return records_.bytes(); }
  /// Apart from bytes_kept(), so that deferring changes no verdict. It has a limit of its own.
  [[nodiscard]] std::size_t deferred_bytes() const { return deferred_bytes_; }
  void on_attach(const sim::Machine& machine) override;
  void on_enqueue(const sim::Task& task, sim::Thread launcher) override;
  void on_start(const sim::Task& task) override;
  void on_idle() override;
  void on_block_start(const sim::Block& block) override;
  void on_block_end(const sim::Block& block) override;
  void on_access(const sim::Access& access) override;
  void on_barrier(const sim::Block& block) override;
  void on_warp_sync(const sim::Warp& warp, sim::LaneMask lanes) override;
  void on_arrive(const sim::Warp& warp, sim::LaneMask lanes, unsigned barrier) override;
  void on_fence(const sim::Warp& warp, sim::LaneMask lanes, sim::Scope scope) override;
  void on_transfer(const sim::Transfer& transfer) override;
  void on_free(const sim::Region& region, sim::Thread thread) override;

 private:
  /// A new record, with what is needed to compare it to the old ones.
  struct Probe {
    Record record;
    Point common;                         ///< What all its lanes are ordered after.
    const sim::Block* block = nullptr;    ///< Null for a copy or fill.
    const sim::Access* access = nullptr;  ///< Null if the values are unknown.
    const sim::Region* region = nullptr;
    std::size_t line = 0;
    bool frees = false;
    bool was_deferred = false;           ///< So it races with nothing earlier.
    std::optional<std::uint32_t> party;  ///< For a plain read that a Cover may stand for.
  };

  struct History {
    DeferredAccesses deferred;
    RegionShadow shadow;
  };

  [[nodiscard]] bool runs_alone(const sim::Task& task) const;
  [[nodiscard]] bool has_history(const sim::Region& region) const {
    return region.id < global_.size() && global_[region.id] != nullptr;
  }
  [[nodiscard]] History& history_of(const sim::Region& region);
  [[nodiscard]] History& shared_history_of(const sim::Block& block, const sim::Region& region);
  /// With every access so far in it.
  [[nodiscard]] RegionShadow& complete_shadow(History& history, const sim::Region& region);
  [[nodiscard]] bool defer(History& history, const sim::Access& access);
  void forget_history();
  [[nodiscard]] std::optional<std::uint32_t> party_of(const Record& record) const;
  void check_lanes(RegionShadow& shadow, Probe& probe, sim::LaneMask lanes);
  void check_and_keep(Line& line, const Probe& probe);
  void check(Line& line, const Probe& probe);
  template <class Visit>
  void search(RecordList& list, const Record& record, const Visit& visit);
  void check_strong(Line& line, const Probe& probe);
  /// @return The bytes for which @p old must still be kept after a plain write.
  ByteMask compare(const Record& old, const Probe& probe, ByteMask observed = 0);
  /// @return Whether the two write the same value.
  bool judge(const Record& old, sim::LaneMask unordered, const Probe& probe, unsigned lane,
             ByteMask observed);
  [[nodiscard]] static bool is_tolerated(const Record& old, const Probe& probe, bool is_same_value);
  [[nodiscard]] Point point_of(const Probe& probe, unsigned lane) const;
  [[nodiscard]] static bool writes_same_value(const Record& old, unsigned old_lane,
                                              const Probe& probe, unsigned lane);

  const OrderTracker& tracker_;
  const HappensBefore& order_;
  std::function<void(const Race&)> report_;
  const sim::Machine* machine_ = nullptr;
  bool takes_shortcuts_;
  std::size_t most_deferred_bytes_;
  RecordPool records_;
  KernelTraits traits_;
  VolatileClassifier classifier_;
  Handovers handovers_{order_};
  std::vector<std::unique_ptr<History>> global_;  ///< By region.
  std::vector<std::uint32_t> touched_;            ///< The regions that have one.
  std::vector<std::vector<History>> shared_;      ///< By the slots of the block and the variable.
  std::vector<SyncReach> sync_reaches_;           ///< By task.
  std::size_t deferred_bytes_ = 0;                ///< In global memory.
  std::uint64_t last_sync_ = 0;  ///< The clock at the latest barrier, fence, atomic or launch.
  /// The streams in which the host's work lies since it last waited for all of it.
  sim::StreamId host_stream_ = sim::kNoStream;
  bool has_several_streams_ = false;
};

}  // namespace cdplab::analysis
