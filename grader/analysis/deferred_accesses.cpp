#include "analysis/deferred_accesses.hpp"

#include <algorithm>
#include <limits>

#include "sim/alu/warp_loops.hpp"

namespace cdplab::analysis {

std::uint32_t DeferredAccesses::shape_of(const sim::Access& access, const Entry* like) {
  alignas(64) Shape shape;
  sim::alu::find_distances(shape.data(), access.addresses,
                           access.addresses[sim::lowest_lane(access.lanes)], access.lanes);
  if (like != nullptr && shapes_[like->shape] == shape) return like->shape;
  if (shapes_.empty() || shapes_.back() != shape) shapes_.push_back(shape);
  return std::uint32_t(shapes_.size() - 1);
}

bool DeferredAccesses::extend(Entry& loop, const Entry& next) {
  if (loop.first_thread != next.first_thread || loop.lanes != next.lanes ||
      loop.site != next.site || loop.shape != next.shape || loop.size != next.size) {
    return false;
  }
  if (loop.count == 1) loop.step = next.start - loop.start;
  if (loop.start_of(loop.count) != next.start) return false;
  if (loop.step != 0) ++loop.count;
  return true;
}

bool DeferredAccesses::claim(const Entry& entry) {
  for (std::uint32_t repeat = 0; repeat < entry.count; ++repeat) {
    if (!owners_.claim({shapes_[entry.shape].data(), entry.start_of(repeat), entry.lanes,
                        entry.first_thread, entry.size, entry.writes})) {
      return false;
    }
  }
  return true;
}

bool DeferredAccesses::defer(const sim::Access& access, std::uint64_t now,
                             std::uint64_t last_sync) {
  const sim::Region& region = *access.region;
  const sim::Block& block = *access.warp->block;
  if (entries_.empty()) serial_of_first_ = access.warp->first_serial;
  const std::uint32_t thread = access.warp->first_serial - serial_of_first_ + Owners::kSeveral / 2;
  // In memory that the host has registered, an access might straddle two of the owners' cells.
  const bool is_aligned = (region.start & (access.bytes - 1)) == 0;
  if (has_stopped_ || !is_aligned || thread - 1 >= Owners::kSeveral - sim::kWarpSize ||
      region.size > std::numeric_limits<std::int32_t>::max()) {
    return false;
  }
  std::uint32_t& latest = latest_[access.site % latest_.size()];
  Entry* like = latest < entries_.size() ? &entries_[latest] : nullptr;
  const Entry entry{.time = now,
                    .task = block.task->id,
                    .block = block.index,
                    .site = access.site,
                    .lanes = access.lanes,
                    .first_thread = thread,
                    .shape = shape_of(access, like),
                    .start = std::int32_t(access.offset(sim::lowest_lane(access.lanes))),
                    .size = std::uint8_t(access.bytes),
                    .warp = std::uint8_t(access.warp->index),
                    .writes = access.sort != sim::Access::Sort::kRead};
  if (entry.writes && !owners_.has_started()) {
    owners_.start(region.size, entry.size);
    if (!std::ranges::all_of(entries_, [&](const Entry& read) { return claim(read); }))
      return false;
  }
  if (owners_.has_started()) {
    if (!claim(entry)) return false;
  } else if (like != nullptr && like->time > last_sync && extend(*like, entry)) {
    return true;
  }
  latest = std::uint32_t(entries_.size());
  entries_.push_back(entry);
  return true;
}

void DeferredAccesses::stop(const sim::Region& region, const Visit& visit) {
  owners_ = {};
  std::array<sim::Address, sim::kWarpSize> addresses{};
  for (const Entry& entry : entries_) {
    const Record record{
        .time = entry.time,
        .task = entry.task,
        .block = entry.block,
        .lanes = entry.lanes,
        .site = entry.site,
        .size = entry.size,
        .warp = entry.warp,
        .sort = entry.writes ? sim::Access::Sort::kWrite : sim::Access::Sort::kRead};
    for (std::uint32_t repeat = 0; repeat < entry.count; ++repeat) {
      std::ranges::transform(shapes_[entry.shape], addresses.begin(), [&](std::int32_t offset) {
        return region.start + sim::Address(entry.start_of(repeat) + offset);
      });
      visit(record, addresses.data());
    }
  }
  *this = {};
  has_stopped_ = true;
}

void DeferredAccesses::reset() {
  entries_.clear();
  shapes_.clear();
  owners_.clear();
  has_stopped_ = false;
}

}  // namespace cdplab::analysis
