#include "analysis/race_detector.hpp"

#include <algorithm>
#include <bit>

#include "analysis/lane_runs.hpp"
#include "sim/machine.hpp"

namespace cdplab::analysis {
namespace {

using Sort = sim::Access::Sort;

/// Whether each is atomic or volatile, in a scope that includes the other's thread.
bool are_both_strong(const Record& a, const Record& b) {
  if (a.scope == sim::Scope::kNone || b.scope == sim::Scope::kNone || a.size != b.size)
    return false;
  return (a.task == b.task && a.block == b.block) ||
         (a.scope == sim::Scope::kDevice && b.scope == sim::Scope::kDevice);
}

/// Whether two accesses to the same bytes race, unless something orders them.
bool conflict(const Record& old, const Record& record) {
  if (!old.writes() && !record.writes()) return false;
  if (!are_both_strong(old, record)) return true;
  return record.role == SyncRole::kVolatileData &&
         (old.role == SyncRole::kVolatileData ||
          (old.role == SyncRole::kAtomicChange && record.writes()));
}

/// The bytes of @p old for which @p record takes its place, since all that conflicts with the one
/// conflicts with the other.
ByteMask replaced(const Record& old, const Record& record) {
  const bool replaces = record.is_plain() || (old.role == record.role && old.size == record.size);
  return record.writes_data() && replaces ? record.bytes : 0;
}

Race::Side side_of(const Record& record, unsigned lane) {
  return {record.thread(lane), record.site, record.sort, record.scope,
          record.role == SyncRole::kVolatileData};
}

}  // namespace

RaceDetector::History& RaceDetector::history_of(const sim::Region& region) {
  if (global_.size() <= region.id) global_.resize(region.id + 1);
  std::unique_ptr<History>& history = global_[region.id];
  if (history == nullptr) {
    history = std::make_unique<History>();
    touched_.push_back(region.id);
  }
  return *history;
}

RaceDetector::History& RaceDetector::shared_history_of(const sim::Block& block,
                                                       const sim::Region& region) {
  std::vector<History>& variables = shared_[block.slot];
  if (variables.size() <= region.id) variables.resize(region.id + 1);
  return variables[region.id];
}

RegionShadow& RaceDetector::complete_shadow(History& history, const sim::Region& region) {
  if (history.deferred.has_stopped()) return history.shadow;
  if (region.kind != sim::RegionKind::kShared) deferred_bytes_ -= history.deferred.bytes();
  history.deferred.stop(region, [&](const Record& record, const sim::Address* addresses) {
    const sim::Access access{
        .lanes = record.lanes, .region = &region, .addresses = addresses, .bytes = record.size};
    Probe probe{.record = record,
                .access = &access,
                .region = &region,
                .was_deferred = true,
                .party = party_of(record)};
    check_lanes(history.shadow, probe, access.lanes);
  });
  return history.shadow;
}

bool RaceDetector::defer(History& history, const sim::Access& access) {
  constexpr std::size_t kMostBytesOfWarp = 32'768;
  const bool is_shared = access.region->kind == sim::RegionKind::kShared;
  const std::size_t before = history.deferred.bytes();
  const bool has_room = is_shared ? before < kMostBytesOfWarp * access.warp->block->warps.size()
                                  : deferred_bytes_ < most_deferred_bytes_;
  const bool is_deferred =
      takes_shortcuts_ && has_room && history.deferred.defer(access, machine_->clock, last_sync_);
  if (!is_shared) deferred_bytes_ += history.deferred.bytes() - before;
  return is_deferred;
}

/// For when no block is live, and all accesses so far are ordered before any that can come.
void RaceDetector::forget_history() {
  for (const std::uint32_t region : touched_) global_[region].reset();
  touched_.clear();
  records_.clear();
  deferred_bytes_ = 0;
}

/// Two parties may get the same number. That only keeps more records, and loses no race.
std::optional<std::uint32_t> RaceDetector::party_of(const Record& record) const {
  const SyncReach reach = sync_reaches_[record.task];
  if (record.writes() || reach == SyncReach::kAnywhere || !takes_shortcuts_) return std::nullopt;
  return record.block * sim::kWarpSize + (reach == SyncReach::kInWarps ? record.warp : 0);
}

void RaceDetector::on_attach(const sim::Machine& machine) {
  machine_ = &machine;
  most_deferred_bytes_ =
      std::min<std::size_t>(most_deferred_bytes_, machine.work_limits.memory_bytes / 8);
  classifier_.attach(machine.code);
}

void RaceDetector::on_enqueue(const sim::Task& task, sim::Thread /*launcher*/) {
  handovers_.note_launch(task);
  last_sync_ = machine_->clock;
  if (task.parent->id != sim::kHostTask) return;
  if (host_stream_ == sim::kNoStream) host_stream_ = task.stream;
  has_several_streams_ = has_several_streams_ || task.stream != host_stream_;
}

/// Whether all other work, even what the host has yet to queue, is ordered with this task.
bool RaceDetector::runs_alone(const sim::Task& task) const {
  return takes_shortcuts_ && task.parent->id == sim::kHostTask && !has_several_streams_ &&
         machine_->is_awaited();
}

void RaceDetector::on_start(const sim::Task& task) {
  if (runs_alone(task)) forget_history();
}

void RaceDetector::on_barrier(const sim::Block& block) {
  last_sync_ = machine_->clock;
  for (History& variable : shared_[block.slot]) variable.deferred.reset();
}

void RaceDetector::on_warp_sync(const sim::Warp& /*warp*/, sim::LaneMask /*lanes*/) {
  last_sync_ = machine_->clock;
}

void RaceDetector::on_arrive(const sim::Warp& /*warp*/, sim::LaneMask /*lanes*/,
                             unsigned /*barrier*/) {
  last_sync_ = machine_->clock;
}

void RaceDetector::on_fence(const sim::Warp& warp, sim::LaneMask lanes, sim::Scope scope) {
  handovers_.note_fence(warp, lanes, scope, tracker_.point_of(*warp.block));
  last_sync_ = machine_->clock;
}

void RaceDetector::on_idle() {
  handovers_.clear();
  forget_history();
  host_stream_ = sim::kNoStream;
  has_several_streams_ = false;
}

void RaceDetector::on_block_start(const sim::Block& block) {
  const sim::Task& task = *block.task;
  if (shared_.size() <= block.slot) shared_.resize(block.slot + 1);
  if (sync_reaches_.size() <= task.id) sync_reaches_.resize(task.id + 1);
  sync_reaches_[task.id] = traits_.sync_reach_of(machine_->code, task.launch().kernel);
}

void RaceDetector::on_block_end(const sim::Block& block) {
  classifier_.forget(block);
  handovers_.end_block(tracker_.point_of(block).act);
  for (History& variable : shared_[block.slot]) {
    records_.release(variable.shadow);
    variable.deferred.reset();
  }
}

void RaceDetector::on_access(const sim::Access& access) {
  const sim::Block& block = *access.warp->block;
  const bool is_shared = access.region->kind == sim::RegionKind::kShared;
  const sim::Scope scope = access.strength.scope;
  History& history =
      is_shared ? shared_history_of(block, *access.region) : history_of(*access.region);
  if (scope == sim::Scope::kNone && defer(history, access)) return;
  RegionShadow& shadow = complete_shadow(history, *access.region);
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
  if (scope == sim::Scope::kNone) {
    probe.party = party_of(probe.record);
    return check_lanes(shadow, probe, access.lanes);
  }
  last_sync_ = machine_->clock;
  const VolatileClassifier::Part part = classifier_.of(access, probe.common);
  check_lanes(shadow, probe, access.lanes & ~part.lanes);
  probe.record.role = part.role;
  check_lanes(shadow, probe, part.lanes);
  handovers_.note(access, probe.common);
}

void RaceDetector::check_lanes(RegionShadow& shadow, Probe& probe, sim::LaneMask lanes) {
  const sim::Access& access = *probe.access;
  Record& record = probe.record;
  const Rows rows = lanes == sim::kAllLanes && takes_shortcuts_ ? rows_of(access) : Rows();
  bool is_all_skipped = true;
  for (sim::LaneMask left = lanes; left != 0; left &= ~record.lanes) {
    if (is_all_skipped && left == rows.repeated) return;
    probe.line = rows.width != 0 ? take_run_of_row(access, rows, left, record)
                                 : take_run(access, left, record);
    Line& line = shadow.line(probe.line, access.region->size);
    const bool is_covered = probe.party && line.cover.add(record, *probe.party);
    if (is_covered && ((line.writes.bytes | line.strong.bytes) & record.bytes) == 0) continue;
    is_all_skipped = false;
    is_covered ? check(line, probe) : check_and_keep(line, probe);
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
  // If the host waits for the last open task, that is ordered before all that follows.
  const bool is_last = machine_->tasks.open_tasks() == 1 && machine_->is_awaited();
  if (runs_alone(*transfer.task) || (is_last && !has_history(*transfer.region))) return;
  RegionShadow& shadow = complete_shadow(history_of(*transfer.region), *transfer.region);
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
  if (!has_history(region)) return;
  History& history = history_of(region);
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
    complete_shadow(history, region).for_each_line([&](std::size_t index, Line& line) {
      probe.line = index;
      check(line, probe);
    });
  }
  records_.release(history.shadow);
  deferred_bytes_ -= history.deferred.bytes();
  global_[region.id].reset();
}

void RaceDetector::check_and_keep(Line& line, const Probe& probe) {
  check(line, probe);
  const Record& record = probe.record;
  if (record.writes_data()) return records_.push(line.writes, record);
  if (record.is_plain()) return records_.push(line.reads, record);
  const bool is_alike = line.strong.head == 0 || line.strong_size == record.size;
  line.strong_size = is_alike && record.scope == sim::Scope::kDevice ? record.size : Line::kMixed;
  records_.push(line.strong, record);
}

/// Visits the records of a list that conflict with @p record.
template <class Visit>
void RaceDetector::search(RecordList& list, const Record& record, const Visit& visit) {
  records_.pay_for_search(list, machine_->clock);
  machine_->effort.spend(list.length);
  records_.sweep(list, [&](Record& old) {
    if ((old.bytes & record.bytes) != 0 && conflict(old, record)) visit(old);
  });
}

void RaceDetector::check(Line& line, const Probe& probe) {
  const Record& record = probe.record;
  const auto check_one = [&](Record& old) {
    old.bytes &= ~replaced(old, record) | compare(old, probe);
  };
  if ((line.writes.bytes & record.bytes) != 0) search(line.writes, record, check_one);
  if (record.writes() && (line.reads.bytes & record.bytes) != 0) {
    search(line.reads, record, check_one);
    line.cover = {};
  }
  const bool is_alike = record.scope == sim::Scope::kDevice && record.size == line.strong_size &&
                        !record.writes_data();
  if (!is_alike && (line.strong.bytes & record.bytes) != 0) check_strong(line, probe);
}

void RaceDetector::check_strong(Line& line, const Probe& probe) {
  const Record& record = probe.record;
  const bool may_reset =
      record.writes() && record.is_plain() && !probe.frees && sim::is_one_lane(record.lanes);
  // Lanes that store one volatile value do not race, so none can stand for the reads of another.
  const bool may_replace = record.is_plain() || are_apart(*probe.access);
  ByteMask observed = 0;
  search(line.strong, record, [&](Record& old) {
    if (may_reset && old.sort == Sort::kUpdate &&
        tracker_.lanes_before(old.act(sim::lane_bit(old.last_lane)),
                              point_of(probe, sim::lowest_lane(record.lanes))) != 0) {
      observed |= old.bytes;
    }
    const ByteMask kept = compare(old, probe, old.writes() ? observed : 0);
    if (may_replace) old.bytes &= ~replaced(old, record) | kept;
  });
}

Point RaceDetector::point_of(const Probe& probe, unsigned lane) const {
  if (probe.block == nullptr) return probe.common;
  return tracker_.point_of(sim::Thread{probe.block, probe.record.thread(lane).thread});
}

bool RaceDetector::writes_same_value(const Record& old, unsigned old_lane, const Probe& probe,
                                     unsigned lane) {
  const sim::Access* access = probe.access;
  if (access == nullptr || !old.writes() || !probe.record.writes()) return false;
  // Memory holds the old value, unless both are lanes of this instruction.
  const bool is_pending = old.time == probe.record.time && sim::has_lane(access->lanes, old_lane);
  if (!is_pending && are_both_strong(old, probe.record)) return false;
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
  if (probe.was_deferred || old.has_same_threads(record)) return 0;
  if (order_.lanes_before_in_tree(old.act(old.lanes), probe.common) == old.lanes) return 0;
  ByteMask kept = 0;
  for (const unsigned lane : sim::EachLane(record.lanes_touching(old.bytes))) {
    const ByteMask own = record.bytes_of(lane) & record.bytes;
    const sim::LaneMask rivals = old.lanes_touching(own);
    const sim::LaneMask unordered =
        rivals & ~tracker_.lanes_before(old.act(rivals), point_of(probe, lane));
    if (unordered != 0 && judge(old, unordered, probe, lane, observed)) kept |= own;
  }
  return kept;
}

bool RaceDetector::is_tolerated(const Record& old, const Probe& probe, bool is_same_value) {
  // The records of copies and fills are as wide as a line.
  const bool are_threads = probe.access != nullptr && old.size != kLineBytes;
  return are_threads && probe.region->tolerates_same_value &&
         (is_same_value || !old.writes() || !probe.record.writes());
}

bool RaceDetector::judge(const Record& old, sim::LaneMask unordered, const Probe& probe,
                         unsigned lane, ByteMask observed) {
  const Record& record = probe.record;
  const Point point = point_of(probe, lane);
  sim::LaneMask unacquired = 0;
  if (probe.block != nullptr) {
    Point hopeful = point;
    hopeful.links = tracker_.unacquired({probe.block, record.thread(lane).thread});
    if (hopeful.links != 0) unacquired = tracker_.lanes_before(old.act(unordered), hopeful);
  }
  const unsigned rival =
      sim::lowest_lane(unordered == unacquired ? unordered : unordered & ~unacquired);
  const bool is_same_value = writes_same_value(old, rival, probe, lane);
  if (is_same_value && are_both_strong(old, record)) return true;
  if (is_tolerated(old, probe, is_same_value)) return is_same_value;

  const ByteMask both = record.bytes_of(lane) & record.bytes & old.bytes & old.bytes_of(rival);
  Race race{.earlier = side_of(old, rival),
            .later = side_of(record, lane),
            .region = probe.region,
            .offset = probe.line * kLineBytes + std::size_t(std::countr_zero(both)),
            .bytes = std::min(old.size, record.size)};
  race.handover = handovers_.between({{old.act(sim::lane_bit(rival))}, old.site},
                                     {point, record.site}, probe.region->start + race.offset);
  if (probe.frees) {
    race.nature = Race::Nature::kFree;
  } else if ((both & ~observed) == 0) {
    race.nature = Race::Nature::kCounterReset;
  } else if (is_same_value && old.sort == Sort::kWrite && record.sort == Sort::kWrite) {
    race.nature = Race::Nature::kSameValue;
  } else if (unordered == unacquired) {
    race.nature = Race::Nature::kUnacquired;
  }
  machine_->effort.spend(sim::Effort::kUnitsInStep / 4);
  report_(race);
  return race.nature == Race::Nature::kSameValue;
}

}  // namespace cdplab::analysis
