/// @file
/// Finds accesses that conflict and that nothing orders, whether or not this run went wrong.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/deferred_reads.hpp"
#include "analysis/kernel_traits.hpp"
#include "analysis/order_tracker.hpp"
#include "analysis/race.hpp"
#include "analysis/record_pool.hpp"
#include "analysis/roles.hpp"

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
        records_(tracker, limits) {}

  [[nodiscard]] std::size_t bytes_kept() const override { return records_.bytes(); }
  void on_attach(const sim::Machine& machine) override;
  void on_enqueue(const sim::Task& task, sim::Thread launcher) override;
  void on_idle() override;
  void on_block_start(const sim::Block& block) override;
  void on_block_end(const sim::Block& block) override;
  void on_access(const sim::Access& access) override;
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
    std::optional<std::uint32_t> party;  ///< For a plain read that a Cover may stand for.
  };

  struct SharedVariable {
    RegionShadow shadow;
    DeferredReads reads;
  };

  struct BlockState {
    Meeting meeting = Meeting::kAnywhere;
    std::vector<SharedVariable> shared;
  };

  [[nodiscard]] RegionShadow& shadow_of(const sim::Region& region);
  /// @return Null if the access has been deferred.
  [[nodiscard]] RegionShadow* prepare_shared(const Probe& probe);
  [[nodiscard]] std::optional<std::uint32_t> party_of(const sim::Warp& warp) const;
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
  RecordPool records_;
  KernelTraits traits_;
  Roles roles_;
  Handovers handovers_{order_};
  std::vector<RegionShadow> global_;    ///< By region.
  std::vector<std::uint32_t> touched_;  ///< The regions that have a shadow.
  std::vector<BlockState> blocks_;      ///< By slot.
};

}  // namespace cdplab::analysis
