#include "analysis/handovers.hpp"

#include <algorithm>

namespace cdplab::analysis {
namespace {

using Sort = sim::Access::Sort;

constexpr std::size_t kMostUses = 16;
constexpr std::size_t kMostBlocks = 65'536;
constexpr unsigned kMostLaunches = 8;

/// Notes a fence that lies in the right place.
void count_fence(Handover::End& end, sim::Scope scope, bool is_far, bool& has_narrow_fence) {
  const bool reaches = !is_far || scope == sim::Scope::kDevice;
  end.lacks_fence = end.lacks_fence && !reaches;
  has_narrow_fence = has_narrow_fence || !reaches;
}

}  // namespace

bool Handovers::Use::is_by(const Act& act) const {
  return by_several || thread == act.warp * sim::kWarpSize + sim::lowest_lane(act.lanes);
}

Handovers::Use& Handovers::add(Use use, const sim::Warp& warp, sim::LaneMask lanes,
                               const Point& now) {
  use.thread = thread_of(warp, sim::lowest_lane(lanes)).index;
  use.first = now.act.time;
  Uses& uses = blocks_[block_of(now.act)];
  auto known = std::ranges::find_if(uses, [&](const Use& old) {
    return old.site == use.site && old.is_fence == use.is_fence &&
           old.strength.scope == use.strength.scope && old.sort == use.sort &&
           old.region == use.region;
  });
  if (known == uses.end()) {
    if (uses.size() == kMostUses) uses.erase(uses.begin());
    known = uses.insert(uses.end(), use);
  }
  known->by_several = known->by_several || known->thread != use.thread || !sim::is_one_lane(lanes);
  known->last = now.act.time;
  known->barrier_before_last = now.barrier_time;
  return *known;
}

void Handovers::note(const sim::Access& access, const Point& now) {
  if (access.sort == Sort::kRead && access.strength.use == ptx::VolatileUse::kData) return;
  Use& use = add({access.site, access.strength, false, access.sort, access.region->start},
                 *access.warp, access.lanes, now);
  for (const unsigned lane : sim::EachLane(access.lanes)) {
    use.lowest = std::min(use.lowest, access.addresses[lane]);
    use.highest = std::max(use.highest, access.addresses[lane]);
  }
}

void Handovers::note_fence(const sim::Warp& warp, sim::LaneMask lanes, sim::Scope scope,
                           const Point& now) {
  // Fences have no site, so those that follow different atomics are told apart by those.
  const Uses& uses = blocks_[block_of(now.act)];
  const auto newest = std::ranges::max_element(
      uses, {}, [](const Use& use) { return use.is_fence ? 0 : use.last; });
  const Site site = newest == uses.end() ? 0 : newest->site;
  add({.site = site, .strength = {scope}, .is_fence = true}, warp, lanes, now);
}

void Handovers::note_launch(const sim::Task& task) {
  launch_sites_.resize(task.id + 1);
  launch_sites_[task.id] = task.site;
}

void Handovers::end_block(const Act& act) {
  if (blocks_.size() > kMostBlocks) blocks_.erase(block_of(act));
}

void Handovers::clear() {
  if (!blocks_.empty()) blocks_.clear();
}

Handover::End Handovers::after(const Act& access, const Use& signal, const Uses& uses,
                               bool is_far) {
  const auto follows = [&](const Use& use) {
    return use.is_by(access) || use.barrier_before_last > access.time;
  };
  Handover::End end{signal.site, !signal.strength.releases, !follows(signal)};
  bool has_narrow_fence = false;
  for (const Use& use : uses) {
    if (use.is_fence && use.last > access.time && use.first < signal.last && follows(use))
      count_fence(end, use.strength.scope, is_far, has_narrow_fence);
  }
  end.is_narrow = (is_far && signal.strength.scope != sim::Scope::kDevice) ||
                  (end.lacks_fence && has_narrow_fence);
  return end;
}

Handover::End Handovers::before(const Point& access, const Use& wait, const Uses& uses,
                                bool is_far) {
  const auto precedes = [&](const Use& use) {
    return use.is_by(access.act) || use.first < access.barrier_time;
  };
  Handover::End end{wait.site, !wait.strength.acquires, !precedes(wait)};
  bool has_narrow_fence = false;
  for (const Use& use : uses) {
    if (use.is_fence && use.last > wait.first && use.first < access.act.time && precedes(use))
      count_fence(end, use.strength.scope, is_far, has_narrow_fence);
  }
  end.is_narrow = (is_far && wait.strength.scope != sim::Scope::kDevice) ||
                  (end.lacks_fence && has_narrow_fence);
  return end;
}

std::optional<Handover> Handovers::between(const Side& earlier, Side later,
                                           sim::Address raced_on) const {
  const Act& given = earlier.point.act;
  const auto giver = blocks_.find(block_of(given));
  if (giver == blocks_.end()) return std::nullopt;
  const auto is_signal = [&](const Use& use, const Use& wait) {
    return use.sort != Sort::kRead && !use.is_at(earlier.site, raced_on) && use.last > given.time &&
           use.first <= wait.last && use.lowest <= wait.highest && wait.lowest <= use.highest;
  };
  for (unsigned launches = 0; launches < kMostLaunches; ++launches) {
    const Act& taken = later.point.act;
    const auto taker = blocks_.find(block_of(taken));
    for (std::size_t i = taker == blocks_.end() ? 0 : taker->second.size(); i-- > 0;) {
      const Use& wait = taker->second[i];
      const bool is_wait = !wait.is_fence && wait.sort != Sort::kWrite && wait.first < taken.time;
      if (!is_wait || wait.is_at(later.site, raced_on)) continue;
      // The last, since a lock is taken with a write too.
      const auto signal = std::find_if(giver->second.rbegin(), giver->second.rend(),
                                       [&](const Use& use) { return is_signal(use, wait); });
      if (signal == giver->second.rend()) continue;
      const bool is_far = giver != taker;
      const Handover handover{after(given, *signal, giver->second, is_far),
                              before(later.point, wait, taker->second, is_far),
                              launches == 0 ? 0 : later.site};
      if (handover.signal.is_flawed() || handover.wait.is_flawed()) return handover;
    }
    later = {order_.launch_of(taken.task), launch_sites_[taken.task]};
    if (later.point.act.task == sim::kHostTask) break;
  }
  return std::nullopt;
}

}  // namespace cdplab::analysis
