#include "analysis/recorder.hpp"

#include <algorithm>

#include "sim/machine.hpp"

namespace cdplab::analysis {

void Recorder::trace(const sim::Region& region, std::uint32_t array, Trace what) {
  if (traced_.size() <= region.id) traced_.resize(region.id + 1);
  traced_[region.id] = {array, what};
  if (first_reads_.size() <= array) first_reads_.resize(array + 1);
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

template <class ByteAt>
void Recorder::note_elements(ArrayAccess access, const sim::Region& region, std::size_t offset,
                             std::size_t bytes, const ByteAt& byte_at) {
  const std::size_t size = region.element_bytes;
  const bool skips_repeats = !access.is_write && traced(region).what == Trace::kFirstReads;
  for (std::size_t start = offset / size * size; start < offset + bytes && !has_overflowed();
       start += size) {
    access.element = std::uint32_t(start / size);
    if (skips_repeats && !is_first_read(access)) continue;
    access.value = 0;
    for (std::size_t i = 0; i < std::min({size, sizeof access.value, region.size - start}); ++i) {
      const std::size_t at = start + i;
      access.value |= std::uint64_t{at - offset < bytes ? byte_at(at) : region.data[at]} << 8 * i;
    }
    run_.accesses.push_back(access);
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
  const bool notes_read = reads && array.what >= Trace::kFirstReads;
  const bool notes_write = array.what != Trace::kNone && access.sort != sim::Access::Sort::kRead;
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
  const bool is_wanted = array.what >= (transfer.is_write ? Trace::kWrites : Trace::kFirstReads);
  if (transfer.task->launcher.task == sim::kHostTask) return;
  if (!transfer.is_write && region.kind == sim::RegionKind::kDevice) ++array_reads_;
  if (!is_wanted) return;
  note_elements({.array = array.array,
                 .is_write = transfer.is_write,
                 .thread = reference_to(transfer.task->launcher),
                 .site = transfer.task->site},
                region, transfer.offset, transfer.bytes,
                [&](std::size_t at) { return region.data[at]; });
}

}  // namespace cdplab::analysis
