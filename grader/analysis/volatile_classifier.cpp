#include "analysis/volatile_classifier.hpp"

#include <algorithm>

#include "analysis/written_values.hpp"

namespace cdplab::analysis {

void VolatileClassifier::attach(const sim::Code& code) {
  has_volatile_data_ = std::ranges::any_of(code.functions, [](const sim::Function& function) {
    return std::ranges::any_of(
        function.ops, [](const sim::Op& op) { return op.strength.use == ptx::VolatileUse::kData; });
  });
}

VolatileClassifier::Part VolatileClassifier::of(const sim::Access& access, const Point& now) {
  using enum ptx::VolatileUse;
  const ptx::VolatileUse use = access.strength.use;
  if (!has_volatile_data_ || use == kTest) return {};
  const sim::Warp& warp = *access.warp;
  if (flags_.size() <= warp.block->slot) flags_.resize(warp.block->slot + 1);
  Flags& flags = flags_[warp.block->slot];
  if (flags.size() > kMostFlags) return {};

  Part part{.role = use == kData ? SyncRole::kVolatileData : SyncRole::kAtomicChange};
  for (const unsigned lane : sim::EachLane(access.lanes)) {
    bool has_role =
        access.sort == sim::Access::Sort::kRead ? use == kData : changes_value(access, lane);
    if (use != kData) {
      Flag& flag = flags[access.addresses[lane]];
      flag.lanes.at(warp.index) |= sim::lane_bit(lane);
      if (use == kWait) flag.first_wait = std::min(flag.first_wait, now.act.time);
    } else if (const auto flag = flags.find(access.addresses[lane]); flag != flags.end()) {
      has_role = has_role && !sim::has_lane(flag->second.lanes.at(warp.index), lane) &&
                 flag->second.first_wait >= now.barrier_time;
    }
    if (has_role) part.lanes |= sim::lane_bit(lane);
  }
  return part;
}

void VolatileClassifier::forget(const sim::Block& block) {
  if (block.slot < flags_.size() && !flags_[block.slot].empty()) flags_[block.slot].clear();
}

}  // namespace cdplab::analysis
