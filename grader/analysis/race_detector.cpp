#include "analysis/race_detector.hpp"

#include <algorithm>
#include <bit>

#include "sim/machine.hpp"

namespace cdplab::analysis {
namespace {

using Sort = sim::Access::Sort;

bool is_plain_write(const Record& record) {
  return record.writes() && record.scope == sim::Scope::kNone;
}

/// Whether each is atomic or volatile, in a scope that includes the other's thread.
bool are_both_strong(const Record& a, const Record& b) {
  if (a.scope == sim::Scope::kNone || b.scope == sim::Scope::kNone || a.size != b.size)
    return false;
  return (a.task == b.task && a.block == b.block) ||
         (a.scope == sim::Scope::kDevice && b.scope == sim::Scope::kDevice);
}

/// Gives @p record the longest run of the lowest of @p lanes that lie evenly spaced in one line.
/// @return That line.
std::size_t take_run(const sim::Access& access, sim::LaneMask lanes, Record& record) {
  const unsigned first = sim::lowest_lane(lanes);
  const std::size_t line = access.offset(first) / kLineBytes;
  const auto start = int(access.offset(first) % kLineBytes);
  const ByteMask element = sim::low_bits(access.bytes);
  record.lanes = sim::lane_bit(first);
  record.bytes = element << start;
  record.last_lane = std::uint8_t(first);
  int stride = 0;
  for (const unsigned lane : sim::EachLane(lanes & ~record.lanes)) {
    const std::size_t offset = access.offset(lane) - line * kLineBytes;
    if (offset >= kLineBytes) break;
    const int apart = int(lane - first);
    if (sim::is_one_lane(record.lanes))
      stride = apart == 1 ? int(offset) - start : (int(offset) - start) / apart;
    // Lanes that write the same bytes race with each other, so they need a record each.
    if (int(offset) != start + stride * apart || (stride == 0 && is_plain_write(record))) break;
    record.lanes |= sim::lane_bit(lane);
    record.bytes |= element << offset;
  }
  record.stride = std::int8_t(sim::is_one_lane(record.lanes) ? 0 : stride);
  record.origin = std::int16_t(start - int(first) * record.stride);
  return line;
}

/// Whether a whole warp accesses elements that lie side by side.
bool is_dense(const sim::Access& access) {
  if (access.lanes != sim::kAllLanes) return false;
  sim::Address gaps = 0;
  for (unsigned lane = 1; lane < sim::kWarpSize; ++lane) {
    gaps |= (access.addresses[lane] - access.addresses[lane - 1]) ^ access.bytes;
  }
  return gaps == 0 && access.offset(0) % access.bytes == 0;
}

/// What take_run() gives for a dense access, without looking at each lane.
std::size_t take_dense_run(const sim::Access& access, sim::LaneMask lanes, Record& record) {
  const unsigned first = sim::lowest_lane(lanes);
  const auto start = unsigned(access.offset(first) % kLineBytes);
  const unsigned count =
      std::min((kLineBytes - start) >> std::countr_zero(access.bytes), sim::kWarpSize - first);
  record.lanes = sim::LaneMask(sim::low_bits(count) << first);
  record.bytes = sim::low_bits(count * access.bytes) << start;
  record.last_lane = std::uint8_t(first);
  record.stride = std::int8_t(count == 1 ? 0 : access.bytes);
  record.origin = std::int16_t(int(start) - int(first) * record.stride);
  return access.offset(first) / kLineBytes;
}

Race::Side side_of(const Record& record, unsigned lane) {
  return {record.thread(lane), record.site, record.sort, record.scope};
}

}  // namespace

RegionShadow& RaceDetector::shadow_of(const sim::Region& region, const sim::Block* block) {
  std::vector<RegionShadow>* shadows = &global_;
  if (region.kind == sim::RegionKind::kShared) {
    if (shared_.size() <= block->slot) shared_.resize(block->slot + 1);
    shadows = &shared_[block->slot];
  }
  if (shadows->size() <= region.id) shadows->resize(region.id + 1);
  RegionShadow& shadow = (*shadows)[region.id];
  if (shadows == &global_ && shadow.is_empty()) touched_.push_back(region.id);
  return shadow;
}

void RaceDetector::on_idle() {
  for (const std::uint32_t region : touched_) global_[region] = {};
  touched_.clear();
  records_.clear();
  children_talk_ = false;
}

void RaceDetector::on_block_end(const sim::Block& block) {
  if (block.slot >= shared_.size()) return;
  for (RegionShadow& shadow : shared_[block.slot]) records_.release(shadow);
  shared_[block.slot].clear();
}

void RaceDetector::on_access(const sim::Access& access) {
  const sim::Block& block = *access.warp->block;
  const bool is_shared = access.region->kind == sim::RegionKind::kShared;
  const sim::Scope scope = access.strength.scope;
  Probe probe{
      .record = {.time = machine_->clock,
                 .task = block.task->id,
                 .block = block.index,
                 .site = access.site,
                 .size = std::uint8_t(access.bytes),
                 .warp = std::uint8_t(access.warp->index),
                 .sort = access.sort,
                 .scope = is_shared && scope != sim::Scope::kNone ? sim::Scope::kDevice : scope},
      .common = tracker_.point_of(block),
      .block = &block,
      .access = &access,
      .region = access.region};
  RegionShadow& shadow = shadow_of(*access.region, &block);
  const auto take = is_dense(access) ? take_dense_run : take_run;
  for (sim::LaneMask left = access.lanes; left != 0; left &= ~probe.record.lanes) {
    probe.line = take(access, left, probe.record);
    check_and_keep(shadow.line(probe.line, access.region->size), probe);
  }
}

void RaceDetector::on_transfer(const sim::Transfer& transfer) {
  Probe probe{.record = {.time = machine_->clock,
                         .task = transfer.task->id,
                         .lanes = 1,
                         .site = transfer.task->site,
                         .size = kLineBytes,
                         .sort = transfer.is_write ? Sort::kWrite : Sort::kRead},
              .common = tracker_.point_of(*transfer.task, Act::Phase::kRunning),
              .region = transfer.region};
  // Work runs only while the host waits, so the last open task is ordered before all that follows.
  const bool is_last = machine_->tasks.open_tasks() == 1;
  RegionShadow& shadow = shadow_of(*transfer.region, nullptr);
  if (is_last && shadow.is_empty()) return;
  const std::size_t end = transfer.offset + transfer.bytes;
  for (std::size_t at = transfer.offset; at < end; at = (probe.line + 1) * kLineBytes) {
    probe.line = at / kLineBytes;
    probe.record.bytes = sim::low_bits(unsigned(std::min<std::size_t>(end - at, kLineBytes)))
                         << at % kLineBytes;
    if (!is_last) {
      check_and_keep(shadow.line(probe.line, transfer.region->size), probe);
    } else if (Line* line = shadow.find(probe.line)) {
      check(*line, probe);
    }
  }
}

void RaceDetector::on_free(const sim::Region& region, sim::Thread thread) {
  RegionShadow& shadow = shadow_of(region, nullptr);
  if (thread.block != nullptr) {
    const Point point = tracker_.point_of(thread);
    Probe probe{.record = {.bytes = ~ByteMask{0},
                           .time = point.act.time,
                           .task = point.act.task,
                           .block = point.act.block,
                           .lanes = point.act.lanes,
                           .site = region.freed_at,
                           .size = kLineBytes,
                           .warp = point.act.warp,
                           .sort = Sort::kWrite},
                .common = point,
                .block = thread.block,
                .region = &region,
                .frees = true};
    shadow.for_each_line([&](std::size_t index, Line& line) {
      probe.line = index;
      check(line, probe);
    });
  }
  records_.release(shadow);
}

void RaceDetector::check_and_keep(Line& line, const Probe& probe) {
  check(line, probe);
  const Record& record = probe.record;
  if (record.scope == sim::Scope::kNone)
    return records_.push(record.writes() ? line.writes : line.reads, record);
  const bool is_alike = line.strong.head == 0 || line.strong_size == record.size;
  line.strong_size = is_alike && record.scope == sim::Scope::kDevice ? record.size : Line::kMixed;
  records_.push(line.strong, record);
}

void RaceDetector::notice_talk(Line& line, const Probe& probe) {
  const Record& record = probe.record;
  if (record.sort == Sort::kWrite || probe.region->kind == sim::RegionKind::kShared) return;
  const auto notice = [&](const Record& old) {
    const bool is_other_child = order_.launch_of(old.task).act.task != sim::kHostTask &&
                                !order_.is_in_subtree(record.task, old.task);
    if (is_other_child && old.writes() && (old.bytes & record.bytes) != 0) children_talk_ = true;
  };
  machine_->effort.spend(line.writes.length + line.strong.length);
  records_.sweep(line.writes, notice);
  records_.sweep(line.strong, notice);
}

void RaceDetector::check(Line& line, const Probe& probe) {
  const Record& record = probe.record;
  if (!children_talk_ && tracker_.by_turn(record.task) != 0) notice_talk(line, probe);
  const ByteMask replaced = is_plain_write(record) ? record.bytes : 0;
  const auto check_plain = [&](RecordList& list) {
    if ((list.bytes & record.bytes) == 0) return;
    machine_->effort.spend(list.length);
    records_.sweep(list, [&](Record& old) {
      if ((old.bytes & record.bytes) != 0) old.bytes &= ~replaced | compare(old, probe);
    });
  };
  check_plain(line.writes);
  if (record.writes()) check_plain(line.reads);
  const bool is_alike = record.scope == sim::Scope::kDevice && record.size == line.strong_size;
  if (!is_alike && (line.strong.bytes & record.bytes) != 0) check_strong(line, probe);
}

void RaceDetector::check_strong(Line& line, const Probe& probe) {
  const Record& record = probe.record;
  const ByteMask replaced = is_plain_write(record) ? record.bytes : 0;
  const bool may_reset = replaced != 0 && !probe.frees && sim::is_one_lane(record.lanes);
  ByteMask observed = 0;
  machine_->effort.spend(line.strong.length);
  records_.sweep(line.strong, [&](Record& old) {
    if ((old.bytes & record.bytes) == 0 || !(old.writes() || record.writes()) ||
        are_both_strong(old, record)) {
      return;
    }
    if (may_reset && old.sort == Sort::kUpdate &&
        tracker_.lanes_before(old.act(sim::lane_bit(old.last_lane)),
                              point_of(probe, sim::lowest_lane(record.lanes))) != 0) {
      observed |= old.bytes;
    }
    old.bytes &= ~replaced | compare(old, probe, old.writes() ? observed : 0);
  });
}

Point RaceDetector::point_of(const Probe& probe, unsigned lane) const {
  if (probe.block == nullptr) return probe.common;
  return tracker_.point_of(sim::Thread{probe.block, probe.record.thread(lane).thread});
}

bool RaceDetector::writes_same_value(const Record& old, unsigned old_lane, const Probe& probe,
                                     unsigned lane) {
  const sim::Access* access = probe.access;
  if (access == nullptr || old.sort != Sort::kWrite || probe.record.sort != Sort::kWrite)
    return false;
  // Memory holds the old value, unless both are lanes of this instruction.
  const bool is_pending = old.time == probe.record.time && sim::has_lane(access->lanes, old_lane);
  const ByteMask both = old.bytes_of(old_lane) & probe.record.bytes_of(lane);
  for (auto at = unsigned(std::countr_zero(both)); at < unsigned(std::bit_width(both)); ++at) {
    const std::uint8_t before = is_pending
                                    ? access->new_byte(old_lane, at - old.offset_of(old_lane))
                                    : probe.region->data[probe.line * kLineBytes + at];
    if (before != access->new_byte(lane, at - probe.record.offset_of(lane))) return false;
  }
  return true;
}

ByteMask RaceDetector::compare(const Record& old, const Probe& probe, ByteMask observed) {
  const Record& record = probe.record;
  if (old.has_same_threads(record)) return 0;
  if (order_.lanes_before_in_tree(old.act(old.lanes), probe.common) == old.lanes) return 0;
  ByteMask kept = 0;
  for (const unsigned lane : sim::EachLane(record.lanes_touching(old.bytes))) {
    const ByteMask own = record.bytes_of(lane) & record.bytes;
    const sim::LaneMask rivals = old.lanes_touching(own);
    Point point = point_of(probe, lane);
    sim::LaneMask unordered = rivals & ~tracker_.lanes_before(old.act(rivals), point);
    if (unordered != 0 && children_talk_) {
      point.links = tracker_.by_turn(record.task);
      unordered &= ~tracker_.lanes_before(old.act(rivals), point);
    }
    if (unordered == 0) continue;
    const unsigned rival = sim::lowest_lane(unordered);
    const ByteMask both = own & old.bytes & old.bytes_of(rival);
    Race race{.earlier = side_of(old, rival),
              .later = side_of(record, lane),
              .region = probe.region,
              .offset = probe.line * kLineBytes + std::size_t(std::countr_zero(both)),
              .bytes = std::min(old.size, record.size)};
    if (probe.frees) {
      race.nature = Race::Nature::kFree;
    } else if ((both & ~observed) == 0) {
      race.nature = Race::Nature::kCounterReset;
    } else if (writes_same_value(old, rival, probe, lane)) {
      race.nature = Race::Nature::kSameValue;
      kept |= own;
    }
    race.lacks_only_fence =
        probe.block != nullptr && tracker_.lacks_only_fence({probe.block, race.later.thread.thread},
                                                            old.act(sim::lane_bit(rival)));
    machine_->effort.spend(sim::Effort::kUnitsInStep / 4);
    report_(race);
  }
  return kept;
}

}  // namespace cdplab::analysis
