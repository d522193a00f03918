/// @file
/// Keeps the records of all lines, and drops those that another stands for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "analysis/order_tracker.hpp"
#include "analysis/shadow.hpp"

namespace cdplab::analysis {

/// Within these limits every race is found. Past them, a long list of records keeps only a sample
/// for each byte.
struct HistoryLimits {
  std::size_t records = std::size_t{1} << 20;
  /// Records searched in long lists. Each simulated step allows one more.
  std::uint64_t visits = std::uint64_t{1} << 20;
  std::size_t long_list = 256;  ///< A shorter one is not thinned.
  /// Past this, accesses get records at once.
  std::size_t deferred_bytes = std::size_t{256} << 20;
  /// False turns off every optimisation, so that tests can show that none changes a verdict.
  bool takes_shortcuts = true;
};

/// One record stands for another if all that races with the other races with it, at the same site.
/// A thread's access stands for its own earlier one. A sealed one (see OrderTracker::is_sealed)
/// stands for those of its whole grid.
class RecordPool {
 public:
  RecordPool(const OrderTracker& tracker, const HistoryLimits& limits)
      : tracker_(tracker), limits_(limits) {}

  void push(RecordList& list, const Record& record);

  /// Call it before searching a list for races.
  void pay_for_search(RecordList& list, std::uint64_t clock) {
    if (list.length <= limits_.long_list || list.is_sampled != 0) return;
    if (visits_ > limits_.visits + clock) return thin(list, true);
    visits_ += list.length;
  }

  /// Visits each record, which may lose bytes; one that is left with none is dropped.
  template <class Visit>
  void sweep(RecordList& list, const Visit& visit) {
    ByteMask bytes = 0;
    for (std::uint32_t* link = &list.head; *link != 0;) {
      Record& record = records_[*link];
      visit(record);
      bytes |= record.bytes;
      link = record.bytes != 0 ? &record.next : drop(list, link);
    }
    list.bytes = bytes;
    if (list.head == 0) list = {};
  }

  [[nodiscard]] std::size_t bytes() const { return records_.size() * sizeof(Record); }
  void release(RegionShadow& shadow);
  /// Every list must be forgotten too.
  void clear();

 private:
  /// @return @p link, which now leads to the next record.
  std::uint32_t* drop(RecordList& list, std::uint32_t* link) {
    spare_.push_back(*link);
    *link = records_[*link].next;
    --list.length;
    return link;
  }

  [[nodiscard]] bool is_crowded() const {
    return records_.size() - spare_.size() > limits_.records;
  }
  [[nodiscard]] bool is_sealed(const Record& record) const {
    return tracker_.is_sealed(record.act(record.lanes));
  }
  void thin(RecordList& list, bool may_lose);
  void drop_repeats(RecordList& list);
  void drop_covered(RecordList& list);
  void sample(RecordList& list);

  const OrderTracker& tracker_;
  HistoryLimits limits_;
  std::vector<Record> records_{1};
  std::vector<std::uint32_t> spare_;
  std::vector<const Record*> newest_;
  std::uint64_t visits_ = 0;
};

}  // namespace cdplab::analysis
