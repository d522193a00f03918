#include "execute/host/host_races.hpp"

#include <utility>

#include "sim/machine.hpp"

namespace cdplab::execute::host {
namespace {

constexpr std::size_t kMostRaces = 200;

bool conflict(const Touch& one, const Touch& other) {
  return (one.is_write || other.is_write) && !(one.is_strong && other.is_strong);
}

}  // namespace

void HostRaces::on_enqueue(const sim::Task& task, sim::Thread /*launcher*/) {
  if (task.parent->id != sim::kHostTask)
    return origins_.push_back(Origin(origins_[task.parent->id]));
  origins_.push_back({task.id, task.stream, task.site});
  Unwaited& entry =
      unwaited_[task.id] = {task.after, std::holds_alternative<sim::Marker>(task.work)};
  entry.earlier.push_back(task.previous);
  last_queued_ = task.id;
  ++host_era_;
}

void HostRaces::drop_up_to(std::map<sim::TaskId, Unwaited>& unwaited,
                           std::vector<sim::TaskId> open) {
  while (!open.empty()) {
    const auto entry = unwaited.extract(open.back());
    open.pop_back();
    if (entry)
      open.insert(open.end(), entry.mapped().earlier.begin(), entry.mapped().earlier.end());
  }
}

void HostRaces::note_wait(sim::TaskId task) {
  if (task == sim::kHostTask) unwaited_.clear();
  drop_up_to(unwaited_, {task});
}

std::optional<Site> HostRaces::left_after(const std::vector<sim::TaskId>& tasks) const {
  std::map<sim::TaskId, Unwaited> left = unwaited_;
  drop_up_to(left, tasks);
  drop_up_to(left, {all_signallers_.begin(), all_signallers_.end()});
  for (const auto& [task, entry] : left) {
    if (!entry.is_marker) return origins_[task].site;
  }
  return std::nullopt;
}

bool HostRaces::is_known_done(sim::TaskId task) const {
  std::set<sim::TaskId> seen;
  for (std::vector<sim::TaskId> open = {task}; !open.empty();) {
    const auto entry = unwaited_.find(open.back());
    open.pop_back();
    if (entry == unwaited_.end() || !seen.insert(entry->first).second) continue;
    if (!entry->second.is_marker) return false;
    open.insert(open.end(), entry->second.earlier.begin(), entry->second.earlier.end());
  }
  return true;
}

void HostRaces::on_idle() {
  unwaited_.clear();
  by_host_.clear();
  by_device_.clear();
  all_signallers_.clear();
}

void HostRaces::on_start(const sim::Task& task) {
  last_started_ = origins_[task.id].task;
  ++device_era_;
}

void HostRaces::on_fence(const sim::Warp& /*warp*/, sim::LaneMask /*lanes*/, sim::Scope scope) {
  if (scope == sim::Scope::kDevice) ++device_era_;
}

void HostRaces::note_signal(sim::TaskId task) {
  signallers_.insert(task);
  all_signallers_.insert(task);
}

void HostRaces::note_callback() {
  host_knows_ = ++device_era_;
  note_signal(last_started_);
}

void HostRaces::note_access(const wire::Access& access) {
  const bool is_strong = access.is_strong != 0;
  const bool polls = is_strong && access.is_write == 0;
  if (is_strong && !polls) ++host_era_;
  const Touch host{access.is_write != 0, is_strong, 0, last_queued_, access.line, host_era_};
  by_device_.for_each(access.begin, access.end, [&](const Touch& device, sim::Address address) {
    if (polls && device.is_write) {
      // An earlier read by this line came too soon, but it has tried again.
      races_.erase({host.place, device.place});
      host_knows_ = std::max(host_knows_, device.era);
      note_signal(device.task);
      return true;
    }
    if (!unwaited_.contains(device.task) || device.era < host_knows_) return true;
    if (conflict(host, device) && !device.waits) add_race(address, host, device);
    return false;
  });
  if (!unwaited_.empty()) by_host_.add(access.begin, access.end, host);
}

void HostRaces::on_access(const sim::Access& access) {
  if (access.region->kind != sim::RegionKind::kMapped || (by_host_.empty() && unwaited_.empty())) {
    return;
  }
  if (access.strength.releases) ++device_era_;
  // Volatile makes no flag of a value that is used as data.
  const ptx::VolatileUse use = access.strength.use;
  const bool is_read = access.sort == sim::Access::Sort::kRead;
  const bool is_strong =
      access.strength.scope != sim::Scope::kNone && !(is_read && use == ptx::VolatileUse::kData);
  const Touch device{.is_write = !is_read,
                     .is_strong = is_strong,
                     .place = access.site,
                     .waits = is_read && is_strong};
  for (const unsigned lane : sim::EachLane(access.lanes)) {
    const sim::Address address = access.addresses[lane];
    compare(*access.warp->block->task, address, address + access.bytes, device);
  }
}

void HostRaces::on_transfer(const sim::Transfer& transfer) {
  if (transfer.region->kind != sim::RegionKind::kMapped) return;
  const sim::Address begin = transfer.region->start + transfer.offset;
  compare(*transfer.task, begin, begin + transfer.bytes,
          {.is_write = transfer.is_write, .place = transfer.task->site});
}

void HostRaces::compare(const sim::Task& task, sim::Address begin, sim::Address end, Touch device) {
  const Origin& origin = origins_[task.id];
  device.task = origin.task;
  device.stream = origin.stream;
  device.era = device_era_;
  by_host_.for_each(begin, end, [&](const Touch& host, sim::Address address) {
    const bool is_signal = host.is_write && (device.waits || (host.is_strong && device.is_strong));
    if (is_signal) {
      // A plain write begins no era, so what came just before it is not told from what came after.
      if (device.task <= host.task)
        device_knows_ = std::max(device_knows_, host.era + (host.is_strong ? 0 : 1));
    } else if (conflict(host, device) && device.task <= host.task && host.era >= device_knows_) {
      add_race(address, host, device);
    }
    return false;
  });
  if (unwaited_.contains(device.task)) by_device_.add(begin, end, device);
}

void HostRaces::add_race(sim::Address address, const Touch& host, const Touch& device) {
  if (races_.size() == kMostRaces) return;
  races_.insert({{host.place, device.place}, {address, host, device, origins_[device.task].site}});
}

std::vector<HostRace> HostRaces::races() const {
  std::vector<HostRace> all;
  all.reserve(races_.size());
  for (const auto& [lines, race] : races_) all.push_back(race);
  return all;
}

}  // namespace cdplab::execute::host
