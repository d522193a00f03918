/// @file
/// Watches children whose order was left to chance: those that unordered threads put into one
/// stream.
///
/// They never run at once, so they do not race, and often their order does not matter. This gathers
/// what tells the cases apart once runs under different schedules are compared.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "analysis/order_tracker.hpp"
#include "analysis/race.hpp"

namespace cdplab::analysis {

/// A child read something, and by chance another wrote it only afterwards.
struct LaunchOrderHazard {
  Race::Side reader;
  Race::Side writer;
  const sim::Region* region = nullptr;
  std::size_t offset = 0;
  std::size_t bytes = 0;
  Site first_launch = 0;   ///< Of the reader's subtree.
  Site second_launch = 0;  ///< Of the writer's.
};

/// Must see each event after the OrderTracker.
class LaunchOrderWatch : public sim::Observer {
 public:
  /// @param root Only its descendants are watched. It has launched none yet.
  /// @param report Is told of the first LaunchOrderHazard of each site that reads.
  LaunchOrderWatch(const OrderTracker& tracker, sim::TaskId root,
                   std::function<void(const LaunchOrderHazard&)> report)
      : tracker_(tracker), root_(root), report_(std::move(report)) {}

  /// A hash of the memory that the descendants wrote and of what they printed, in whatever order.
  [[nodiscard]] std::uint64_t results() const;
  /// For each site, a hash of the values that it read and of the launches that wrote them.
  [[nodiscard]] const std::map<Site, std::uint64_t>& values_read() const { return values_read_; }

  void on_enqueue(const sim::Task& task, sim::Thread launcher) override;
  void on_access(const sim::Access& access) override;
  void on_transfer(const sim::Transfer& transfer) override;
  void on_print(sim::Thread thread, Site site, std::string_view text) override;

 private:
  struct Word {
    sim::TaskId writer = sim::kHostTask;
    Race::Side reader;
    Race::Side earlier_reader;  ///< In another task.
  };

  struct Child {
    Site launch = 0;
    std::int64_t kernel = -1;  ///< -1 for a copy or fill.
  };

  void touch(const Race::Side& side, const sim::Region& region, std::size_t offset,
             std::size_t bytes);
  void check(const Word& word, LaunchOrderHazard hazard);

  const OrderTracker& tracker_;
  sim::TaskId root_;
  std::function<void(const LaunchOrderHazard&)> report_;
  std::unordered_map<sim::TaskId, Child> children_;
  std::unordered_map<sim::Address, Word> words_;
  std::set<const sim::Region*> written_;
  std::map<Site, std::uint64_t> values_read_;
  std::set<Site> reported_;
  std::uint64_t printed_ = 0;
};

}  // namespace cdplab::analysis
