#include "analysis/recorder.hpp"

#include <algorithm>

#include "sim/machine.hpp"

namespace cdplab::analysis {

void Recorder::trace(const sim::Region& region, std::uint32_t array, Trace what) {
  if (traced_.size() <= region.id) traced_.resize(region.id + 1);
  traced_[region.id] = {array, what};
  if (first_reads_.size() <= array) first_reads_.resize(array + 1);
  late_writes_.resize(first_reads_.size());
}

Recorder::Traced Recorder::traced(const sim::Region& region) const {
  const bool may_be = region.kind == sim::RegionKind::kDevice && region.id < traced_.size();
  return may_be ? traced_[region.id] : Traced{};
}

ThreadRef Recorder::reference_to(sim::ThreadId thread) const {
  const TaskEntry& task = tasks_[thread.task];
  return task.is_grid ? ThreadRef{task.reference.grid, thread.block, thread.thread}
                      : task.reference;
}

Grid* Recorder::grid_of(const sim::Task& task) {
  return is_grid(task.id) ? &run_.grids[tasks_[task.id].reference.grid] : nullptr;
}

void Recorder::on_enqueue(const sim::Task& task, sim::Thread /*launcher*/) {
  const ThreadRef launcher = reference_to(task.launcher);
  const auto* launch = std::get_if<sim::KernelLaunch>(&task.work);
  if (launch == nullptr) return tasks_.push_back({false, launcher});
  tasks_.push_back({true, {GridIndex(run_.grids.size())}});
  run_.grids.push_back({.kernel = machine_->code.functions[launch->kernel].name,
                        .grid = launch->grid,
                        .block = launch->block,
                        .launcher = launcher,
                        .depth = launcher.grid == kHost ? 0 : run_.grids[launcher.grid].depth + 1,
                        .stream_kind = task.stream_kind,
                        .stream = task.stream,
                        .launch_site = task.site,
                        .launched_at = machine_->clock,
                        .arguments = arguments_->add(task, *machine_)});
}

void Recorder::on_start(const sim::Task& task) {
  if (Grid* grid = grid_of(task)) {
    grid->started_at = machine_->clock;
    grid->start = tracker_.order()->add_moment(tracker_.point_of(task, Act::Phase::kStart));
  }
}

void Recorder::on_exit(const sim::Task& task) {
  if (Grid* grid = grid_of(task)) {
    grid->exited_at = machine_->clock;
    grid->instructions = task.instructions;
  }
}

void Recorder::on_complete(const sim::Task& task) {
  if (Grid* grid = grid_of(task)) {
    grid->completed_at = machine_->clock;
    grid->completion =
        tracker_.order()->add_moment(tracker_.point_of(task, Act::Phase::kCompletion));
  }
}

void Recorder::on_print(sim::Thread thread, Site site, std::string_view text) {
  run_.output.push_back({std::string(text), reference_to(thread.id()), site,
                         tracker_.order()->add_moment(tracker_.point_of(thread))});
}

bool Recorder::is_first_read(const ArrayAccess& read) {
  return first_reads_[read.array]
      .insert(std::uint64_t{read.thread.grid} << 32 | read.element)
      .second;
}

void Recorder::on_block_end(const sim::Block& block) { pattern_builder_.end_block(block.slot); }

void Recorder::keep(const ArrayAccess& access, std::size_t length) {
  if (access.is_write && run_.accesses.size() >= kExactAccesses) {
    std::vector<std::uint32_t>& writes = late_writes_[access.array];
    if (writes.size() < length) writes.resize(length);
    std::uint32_t& last = writes[access.element];
    if (last != 0 && run_.accesses[last].thread == access.thread) {
      run_.accesses[last] = access;
      return;
    }
    last = std::uint32_t(run_.accesses.size());
  }
  run_.accesses.push_back(access);
}

void Recorder::fold_reads(const sim::Access& access, std::uint32_t array) {
  const sim::Warp& warp = *access.warp;
  std::vector<ReadPatternBuilder::Folds>& lanes =
      pattern_builder_.folds_of(warp.block->slot, warp.index, array, access.site);
  const std::size_t size = access.region->element_bytes;
  AccessPattern read{
      .array = array, .thread = reference_to(thread_of(warp, 0).id()), .site = access.site};
  const std::uint32_t first_thread = read.thread.thread;
  warp.order.for_each(access.lanes, [&](unsigned lane) {
    if (lanes.size() <= lane) lanes.resize(lane + 1);
    read.thread.thread = first_thread + lane;
    const std::size_t offset = access.offset(lane);
    for (read.first = std::uint32_t(offset / size); read.first * size < offset + access.bytes;
         ++read.first) {
      pattern_builder_.add(lanes[lane], read);
    }
  });
}

template <class ByteAt>
void Recorder::note_elements(ArrayAccess access, const sim::Region& region, std::size_t offset,
                             std::size_t bytes, const ByteAt& byte_at) {
  const std::size_t size = region.element_bytes;
  for (std::size_t start = offset / size * size; start < offset + bytes && !has_overflowed();
       start += size) {
    access.element = std::uint32_t(start / size);
    if (!access.is_write && !is_first_read(access)) continue;
    access.value = 0;
    for (std::size_t i = 0; i < std::min({size, sizeof access.value, region.size - start}); ++i) {
      const std::size_t at = start + i;
      access.value |= std::uint64_t{at - offset < bytes ? byte_at(at) : region.data[at]} << 8 * i;
    }
    keep(access, region.size / size + 1);
  }
}

void Recorder::on_access(const sim::Access& access) {
  const sim::Region& region = *access.region;
  const Traced array = traced(region);
  const bool reads = access.sort != sim::Access::Sort::kWrite;
  if (reads && region.kind == sim::RegionKind::kDevice) ++array_reads_;
  if (region.kind == sim::RegionKind::kHeap) {
    // Unoptimised code for `new int(7)` loads what it has just stored, and drops it.
    const bool is_reload = access.site != 0 && access.site == last_heap_store_;
    if (reads && !is_reload) ++heap_reads_;
    last_heap_store_ = reads ? 0 : access.site;
  }
  if (array.what == Trace::kNone || has_overflowed()) return;
  last_traced_site_ = access.site;
  if (reads && includes(array.what, Trace::kReaders)) fold_reads(access, array.array);
  const bool notes_read = reads && includes(array.what, Trace::kFirstReads);
  const bool notes_write = access.sort != sim::Access::Sort::kRead;
  if (!notes_read && !notes_write) return;
  access.warp->order.for_each(access.lanes, [&](unsigned lane) {
    const std::size_t offset = access.offset(lane);
    ArrayAccess entry{.array = array.array,
                      .thread = reference_to(thread_of(*access.warp, lane).id()),
                      .site = access.site};
    if (notes_read) {
      note_elements(entry, region, offset, access.bytes,
                    [&](std::size_t at) { return region.data[at]; });
    }
    entry.is_write = true;
    if (notes_write) {
      note_elements(entry, region, offset, access.bytes,
                    [&](std::size_t at) { return access.new_byte(lane, at - offset); });
    }
  });
}

void Recorder::on_transfer(const sim::Transfer& transfer) {
  const sim::Region& region = *transfer.region;
  const Traced array = traced(region);
  if (!transfer.is_write && region.kind == sim::RegionKind::kHeap) ++heap_reads_;
  if (transfer.task->launcher.task == sim::kHostTask) return;
  if (!transfer.is_write && region.kind == sim::RegionKind::kDevice) ++array_reads_;
  if (array.what == Trace::kNone || transfer.bytes == 0 || has_overflowed()) return;
  last_traced_site_ = transfer.task->site;
  if (!transfer.is_write && includes(array.what, Trace::kReaders)) {
    const auto first = std::uint32_t(transfer.offset / region.element_bytes);
    const auto last = std::uint32_t((transfer.offset + transfer.bytes - 1) / region.element_bytes);
    pattern_builder_.add_finished({.array = array.array,
                                   .thread = reference_to(transfer.task->launcher),
                                   .site = transfer.task->site,
                                   .first = first,
                                   .loops = {{{1, last - first + 1}}}});
  }
  if (!transfer.is_write && !includes(array.what, Trace::kFirstReads)) return;
  note_elements({.array = array.array,
                 .is_write = transfer.is_write,
                 .thread = reference_to(transfer.task->launcher),
                 .site = transfer.task->site},
                region, transfer.offset, transfer.bytes,
                [&](std::size_t at) { return region.data[at]; });
}

}  // namespace cdplab::analysis
