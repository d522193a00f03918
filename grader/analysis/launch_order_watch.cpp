#include "analysis/launch_order_watch.hpp"

#include <algorithm>
#include <variant>

namespace cdplab::analysis {
namespace {

using Sort = sim::Access::Sort;

constexpr std::size_t kWordBytes = 4;
constexpr std::size_t kMostWords = std::size_t{1} << 20;

std::uint64_t hash_of_memory(const sim::Region& region, std::size_t offset, std::size_t bytes) {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(region.data) + offset, bytes});
}

}  // namespace

/// The heap is left out: which block a thread gets depends on the schedule.
std::uint64_t LaunchOrderWatch::results() const {
  std::uint64_t hash = printed_;
  for (const sim::Region* region : written_) {
    if (region->is_live && region->kind != sim::RegionKind::kHeap)
      hash += hash_of_memory(*region, 0, region->size) * (2 * region->id + 1);
  }
  return hash;
}

void LaunchOrderWatch::on_enqueue(const sim::Task& task, sim::Thread /*launcher*/) {
  if (task.parent->id != root_ && !children_.contains(task.parent->id)) return;
  Child& child = children_[task.id] = {.launch = task.site};
  if (const auto* launch = std::get_if<sim::KernelLaunch>(&task.work))
    child.kernel = launch->kernel;
}

void LaunchOrderWatch::on_access(const sim::Access& access) {
  if (access.region->kind == sim::RegionKind::kShared ||
      !children_.contains(access.warp->block->task->id)) {
    return;
  }
  for (const unsigned lane : sim::EachLane(access.lanes)) {
    touch({thread_of(*access.warp, lane).id(), access.site, access.sort, access.strength.scope},
          *access.region, access.offset(lane), access.bytes);
  }
}

void LaunchOrderWatch::on_transfer(const sim::Transfer& transfer) {
  if (!children_.contains(transfer.task->id)) return;
  touch({{transfer.task->id}, transfer.task->site, transfer.is_write ? Sort::kWrite : Sort::kRead},
        *transfer.region, transfer.offset, transfer.bytes);
}

void LaunchOrderWatch::on_print(sim::Thread thread, Site /*site*/, std::string_view text) {
  if (children_.contains(thread.id().task)) printed_ += std::hash<std::string_view>()(text);
}

void LaunchOrderWatch::touch(const Race::Side& side, const sim::Region& region, std::size_t offset,
                             std::size_t bytes) {
  if (side.sort != Sort::kWrite) values_read_[side.site] += hash_of_memory(region, offset, bytes);
  if (side.sort != Sort::kRead) written_.insert(&region);
  for (std::size_t at = offset; at < offset + bytes && words_.size() < kMostWords;
       at += kWordBytes) {
    Word& word = words_[(region.start + at) / kWordBytes];
    if (side.sort != Sort::kWrite) {
      if (word.reader.thread.task != side.thread.task) word.earlier_reader = word.reader;
      word.reader = side;
      if (word.writer != sim::kHostTask) values_read_[side.site] += children_[word.writer].launch;
    }
    if (side.sort == Sort::kRead) continue;
    check(word, {word.reader.thread.task == side.thread.task ? word.earlier_reader : word.reader,
                 side, &region, at, std::min(bytes, sizeof(std::uint64_t))});
    word.writer = side.thread.task;
  }
}

void LaunchOrderWatch::check(const Word& word, LaunchOrderHazard hazard) {
  const sim::TaskId reader = hazard.reader.thread.task;
  const sim::TaskId writer = hazard.writer.thread.task;
  if (reader == sim::kHostTask || reported_.contains(hazard.reader.site)) return;
  // Atomics, and grids of one kernel that each update a value, are written to work in any order.
  const bool are_strong =
      hazard.reader.scope != sim::Scope::kNone && hazard.writer.scope != sim::Scope::kNone;
  const bool is_update = word.writer == reader || word.writer == writer;
  if (are_strong || (is_update && children_[reader].kernel == children_[writer].kernel)) return;
  const HappensBefore& order = *tracker_.order();
  const auto siblings = order.in_one_stream(reader, writer);
  if (!siblings) return;
  const Act& first = order.launch_of(siblings->first).act;
  if (first.task == sim::kHostTask ||
      tracker_.lanes_before(first, order.launch_of(siblings->second)) != 0) {
    return;
  }
  hazard.first_launch = children_[siblings->first].launch;
  hazard.second_launch = children_[siblings->second].launch;
  reported_.insert(hazard.reader.site);
  report_(hazard);
}

}  // namespace cdplab::analysis
