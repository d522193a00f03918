#include "analysis/profile/profiler.hpp"

#include <algorithm>
#include <utility>

#include "analysis/profile/savings.hpp"
#include "analysis/profile/timeline.hpp"
#include "sim/machine.hpp"

namespace cdplab::analysis {
namespace {

/// The assembler overlaps this many trips of a loop that it unrolls.
constexpr std::uint32_t kTripsUnrolled = 4;
/// Where calls of `malloc` and `free` queue. No atomic's place is this low.
constexpr std::uint64_t kHeapPlace = 3;

void raise_to(std::uint64_t& peak, std::uint64_t value) { peak = std::max(peak, value); }

}  // namespace

void Profiler::Majority::vote(std::uint32_t for_line) {
  if (lead == 0) line = for_line;
  line == for_line ? ++lead : --lead;
}

Profiler::Profiler(const ProbedProgram& probed)
    : probed_(probed), card_(probed.card), places_(probed.places) {}

void Profiler::on_attach(const sim::Machine& machine) {
  // After `cudaDeviceReset`, the new machine numbers its tasks and sites afresh.
  machine_ = &machine;
  log_.note_host_wait_for_all();
  places_of_sites_.clear();
  running_.clear();
}

std::uint32_t Profiler::kernel_index(sim::KernelId kernel) {
  const auto [known, is_new] = kernels_.try_emplace(kernel, std::uint32_t(kernels_.size()));
  if (is_new) {
    profile_.kernels.push_back({machine_->code.functions[kernel].name});
    lines_.emplace_back();
  }
  return known->second;
}

Place Profiler::place_of(Site site) {
  const auto [known, is_new] = places_of_sites_.try_emplace(site);
  if (is_new) {
    const SourceLocation line{machine_->sites[site].file, machine_->sites[site].line};
    known->second = Place(std::ranges::find(places_, line) - places_.begin());
    if (known->second == places_.size()) places_.push_back(line);
  }
  return known->second;
}

std::uint32_t Profiler::line_at(std::uint32_t kernel, Place place, Site site) {
  if (place == 0) place = place_of(site);
  std::vector<std::uint32_t>& lines = lines_[kernel];
  if (lines.size() <= place) lines.resize(place + 1, kNoTask);
  if (lines[place] == kNoTask) {
    lines[place] = std::uint32_t(profile_.lines.size());
    profile_.lines.push_back({kernel, places_[place]});
  }
  return lines[place];
}

void Profiler::on_enqueue(const sim::Task& task, sim::Thread launcher) {
  TaskProfile& added = log_.add(task);
  if (added.sort == TaskProfile::Sort::kGrid) {
    const sim::KernelLaunch& launch = task.launch();
    const std::uint32_t kernel = kernel_index(launch.kernel);
    added.grid = std::uint32_t(profile_.grids.size());
    profile_.grids.push_back({kernel, launch.grid, launch.block});
    profile_.depth = std::max(profile_.depth, added.depth);
    if (launcher.block == nullptr) added.line = line_at(kernel, 0, task.site);
  }
  if (launcher.block == nullptr) return;
  BlockState& block = blocks_[launcher.block->slot];
  WarpState& warp = block.warps[launcher.index / sim::kWarpSize];
  added.line = line_at(block.kernel, 0, task.site);
  if (added.sort == TaskProfile::Sort::kGrid) {
    ++profile_.grids[block.grid].counters.device_launches;
    ++profile_.lines[added.line].counters.device_launches;
    // However many of a block's threads launch, it gets only so many launches out in a given time.
    const double in_turn = card_.launch_call_us + block.launches++ * card_.launch_in_block_us;
    warp.launch_calls = std::max(warp.launch_calls, in_turn * card_.cycles_per_us);
  }
  added.after_work = warp.clock / card_.cycles_per_us;
  added.after_calls = warp.launch_calls / card_.cycles_per_us;
}

void Profiler::on_block_start(const sim::Block& block) {
  if (blocks_.size() <= block.slot) blocks_.resize(block.slot + 1);
  BlockState& state = blocks_[block.slot];
  const std::uint32_t grid = profile_.tasks[log_.index_of(block.task->id)].grid;
  const auto multiprocessors = std::uint64_t(std::clamp(card_.multiprocessors, 1.0, 1024.0));
  state = {.grid = grid,
           .kernel = profile_.grids[grid].kernel,
           .multiprocessor = std::uint32_t((std::uint64_t{grid} + block.index) % multiprocessors),
           .grid_tally = &running_[block.task->id],
           .warps = std::move(state.warps)};
  state.warps.clear();
  state.warps.resize(block.warps.size());
}

void Profiler::on_probe(const sim::Probe& probe) {
  const Stretch& stretch = probed_.stretches[probe.number];
  BlockState& block = blocks_[probe.warp->block->slot];
  WarpState& warp = block.warps[probe.warp->index];
  if (stretch.opens_block) {
    warp.trips = stretch.opens_unrolled ? warp.trips + 1 : 0;
    if (warp.trips % kTripsUnrolled == 1 || warp.trips == 0) {
      warp.block_opened = warp.clock += stretch.branch;
    }
  }
  if (stretch.memory) access_memory(probe, stretch, block, warp);

  // Within a basic block the assembler starts each instruction as soon as its sources are ready.
  double clock = warp.clock;
  for (const TimedStep& step : stretch.steps) {
    const double start =
        std::max(std::max(warp.block_opened, warp.ready[step.sources[0]]),
                 std::max(warp.ready[step.sources[1]], warp.ready[step.sources[2]]));
    warp.ready[step.results[0]] = warp.ready[step.results[1]] = start + step.latency;
    if (step.issue > 0) clock = std::max(clock, start) + step.issue;
  }
  warp.clock = clock;

  const std::uint64_t lanes = sim::count_lanes(probe.lanes);
  Counters& of_grid = profile_.grids[block.grid].counters;
  for (const LineShare& share : stretch.shares) {
    const std::uint32_t index = line_at(block.kernel, share.place, probe.site);
    LineProfile& line = profile_.lines[index];
    for (Counters* counters : {&line.counters, &of_grid}) {
      counters->warp_instructions += share.instructions;
      counters->thread_instructions += share.instructions * lanes;
      counters->flops += share.flops * lanes;
    }
    line.cycles[Need::kArithmetic] += share.cycles;
    line.cycles[Need::kLatency] += share.latency;
    warp.instructions += share.instructions;
    if (&share == stretch.shares.data()) warp.working.vote(index);
  }
  for (std::size_t unit = 0; unit < kUnits; ++unit) {
    block.tally.unit_cycles[unit] += stretch.unit_cycles[unit];
  }
  if (stretch.call != Stretch::Call::kNone) call_runtime(probe, stretch, block, warp);
}

void Profiler::access_memory(const sim::Probe& probe, const Stretch& stretch, BlockState& block,
                             WarpState& warp) {
  const MemoryUse& use = *stretch.memory;
  double& last_store = warp.last_store[use.space == ptx::Space::kShared ? 0 : 1];
  double start = std::max(warp.block_opened, use.follows_stores ? last_store : 0);
  for (const Tracked source : stretch.memory_reads) start = std::max(start, warp.ready[source]);

  const std::uint32_t index = line_at(block.kernel, stretch.memory_place, probe.site);
  LineProfile& line = profile_.lines[index];
  const RequestCost cost =
      memory_.charge({probe, use, start, block.multiprocessor, block.grid, index,
                      profile_.grids[block.grid], *block.grid_tally, line});
  for (const Tracked result : stretch.memory_writes) {
    warp.ready[result] = start + cost.l1 + cost.latency;
  }
  if (use.sort != MemoryUse::Sort::kLoad) last_store = start + cost.l1;
  warp.clock = std::max(warp.clock, start) + std::max(1.0, cost.l1);
  block.tally.l1 += cost.l1;
  line.cycles[Need::kLatency] += cost.l1 + (use.sort == MemoryUse::Sort::kLoad ? cost.latency : 0);

  if (cost.global_loads == 0) return;
  warp.loading.vote(index);
  if (cost.global_loads == sim::kAllLanes) {
    ++warp.loads_of_all;
  } else {
    for (const unsigned lane : sim::EachLane(cost.global_loads)) ++warp.further_loads[lane];
  }
}

void Profiler::call_runtime(const sim::Probe& probe, const Stretch& stretch, BlockState& block,
                            WarpState& warp) {
  using enum Stretch::Call;
  if (stretch.call != kHeap && stretch.call != kPrint) {
    const double time = stretch.call == kLaunch  ? card_.launch_call_us
                        : stretch.call == kEvent ? card_.event_call_us
                                                 : card_.stream_call_us;
    warp.launch_calls += time * card_.cycles_per_us;
    return;
  }
  LineProfile& line = profile_.lines[line_at(block.kernel, stretch.call_place, probe.site)];
  const double cycles =
      (stretch.call == kHeap ? card_.heap_call_us : card_.print_call_us) * card_.cycles_per_us;
  warp.clock += cycles;
  line.cycles[Need::kLatency] += cycles;
  if (stretch.call != kHeap) return;
  const double nanoseconds = sim::count_lanes(probe.lanes) * card_.heap_serial_us * 1000;
  block.grid_tally->queue_at(kHeapPlace, nanoseconds);
  line.cycles[Need::kAtomics] += nanoseconds;
}

void Profiler::on_barrier(const sim::Block& block) {
  std::vector<WarpState>& warps = blocks_[block.slot].warps;
  double clock = 0;
  double launch_calls = 0;
  for (const WarpState& warp : warps) {
    clock = std::max(clock, warp.clock);
    launch_calls = std::max(launch_calls, warp.launch_calls);
  }
  const UnitCost& barrier = card_.of(Unit::kBarrier);
  for (WarpState& warp : warps) {
    warp.at_barriers += clock - warp.clock;
    warp.clock = clock + barrier.latency + barrier.cycles * double(warps.size() - 1);
    warp.launch_calls = launch_calls;
  }
}

void Profiler::on_block_end(const sim::Block& block) {
  BlockState& state = blocks_[block.slot];
  Counters& of_grid = profile_.grids[state.grid].counters;
  for (const WarpState& warp : state.warps) {
    state.grid_tally->add_warp(warp.clock - warp.at_barriers);
    state.tally.instructions += warp.instructions;
    state.tally.latency = std::max(state.tally.latency, warp.clock);
    state.tally.launch_calls = std::max(state.tally.launch_calls, warp.launch_calls);
    const std::uint64_t loads = warp.loads_of_all + std::ranges::max(warp.further_loads);
    raise_to(of_grid.busiest_thread_loads, loads);
    raise_to(of_grid.busiest_warp_instructions, warp.instructions);
    raise_to(profile_.lines[warp.loading.line].counters.busiest_thread_loads, loads);
    raise_to(profile_.lines[warp.working.line].counters.busiest_warp_instructions,
             warp.instructions);
  }
  state.grid_tally->add_block(state.tally);
}

void Profiler::on_exit(const sim::Task& task) {
  const auto running = running_.find(task.id);
  if (running == running_.end()) return;
  const GridTally& tally = running->second;
  GridWork& grid = profile_.grids[profile_.tasks[log_.index_of(task.id)].grid];
  const sim::KernelInfo& kernel = machine_->code.functions[task.launch().kernel].kernel;
  tally.finish(card_, std::uint64_t{kernel.static_shared_bytes} + task.launch().shared_bytes, grid);
  const auto [atomics, line] = tally.busiest_address();
  grid.counters.busiest_address_atomics = atomics;
  raise_to(profile_.lines[line].counters.busiest_address_atomics, atomics);
  running_.erase(running);
}

void Profiler::sum_up() {
  count_serial_launches(profile_);
  for (const LineProfile& line : profile_.lines) {
    profile_.kernels[line.kernel].counters.add(line.counters);
    profile_.kernels[line.kernel].cycles.add(line.cycles);
    profile_.counters.add(line.counters);
  }
  const bool fits_in_l2 = double(memory_.bytes_used()) <= card_.l2_bytes;
  for (GridWork& grid : profile_.grids) {
    ++profile_.kernels[grid.kernel].grids;
    if (fits_in_l2) continue;
    grid.alone[Need::kDram] = double(grid.bytes_moved) / card_.dram_bytes_per_ns / 1000;
    grid.whole_card = std::max(grid.whole_card, grid.alone[Need::kDram]);
  }
}

Profile Profiler::finish(Ending ending) {
  profile_.card = card_.name;
  profile_.ending = ending;
  sum_up();
  if (profile_.ending == Ending::kFinished) {
    profile_.estimate = estimate_time(profile_, card_);
    apportion_time(profile_);
    profile_.savings = find_savings(profile_, card_);
  }
  return std::move(profile_);
}

}  // namespace cdplab::analysis
