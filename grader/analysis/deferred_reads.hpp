/// @file
/// Reads of a shared variable that need no records yet, because nothing has written it since the
/// block's last barrier. Usually the next barrier comes first, and they never do.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "analysis/shadow.hpp"

namespace cdplab::analysis {

class DeferredReads {
 public:
  struct Read {
    Read(const Record& made, const sim::Access& access) : record(made) {
      record.lanes = access.lanes;
      std::copy_n(access.addresses, sim::kWarpSize, addresses.begin());
    }

    Record record;  ///< With all the lanes of the access, and no place.
    std::array<sim::Address, sim::kWarpSize> addresses;
  };

  /// @return False if the access must be checked now, after take().
  bool defer(const sim::Access& access, const Record& record, std::uint64_t barrier_time) {
    if (!reads_.empty() && reads_.back().record.time < barrier_time) reads_.clear();
    const bool is_full = reads_.size() == kMostOfWarp * access.warp->block->warps.size();
    if (record.writes() || !record.is_plain() || is_full) checked_at_ = record.time;
    if (checked_at_ != 0 && checked_at_ >= barrier_time) return false;
    reads_.emplace_back(record, access);
    return true;
  }

  template <class Visit>
  void take(const Visit& visit) {
    for (const Read& read : reads_) visit(read);
    reads_.clear();
  }

  /// For the next block.
  void reset() {
    reads_.clear();
    checked_at_ = 0;
  }

 private:
  static constexpr std::size_t kMostOfWarp = 256;

  std::vector<Read> reads_;
  std::uint64_t checked_at_ = 0;
};

}  // namespace cdplab::analysis
