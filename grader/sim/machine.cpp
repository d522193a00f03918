#include "sim/machine.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "model/h100.hpp"
#include "sim/alu/environment.hpp"
#include "sim/exec/interpreter.hpp"
#include "sim/hangs.hpp"
#include "sim/runtime/graphs.hpp"
#include "sim/tracer.hpp"
#include "sim/transfers.hpp"

namespace cdplab::sim {
namespace {

/// Blocks start while fewer threads and bytes than these are in use, or when the others stall.
constexpr std::size_t kComfortableThreads = 8192;
constexpr std::size_t kComfortableBytes = std::size_t{16} << 20;
/// What an H100 holds at once.
constexpr std::size_t kMostResidentThreads = std::size_t{2048} * h100::kMultiprocessors;

}  // namespace

Machine::Machine(const Code& program, Schedule order, const WorkLimits& allowed,
                 std::vector<Observer*> observers, HostMemory* host_memory)
    : code(program),
      schedule(std::move(order)),
      work_limits(allowed),
      sites(program.sites),
      host(host_memory),
      observers_(std::move(observers)) {
  for (Observer* observer : observers_) {
    if (auto* found = dynamic_cast<Tracer*>(observer)) tracer = found;
  }
  notify(&Observer::on_attach, *this);
  load_variables();
}

void Machine::load_variables() {
  std::vector<Region*> regions;
  for (const GlobalVariable& variable : code.globals) {
    const RegionKind kind = variable.is_constant ? RegionKind::kConstant : RegionKind::kVariable;
    memory_in_use += variable.size;
    // Past the limit the first block stops the run, so the variable needs no room.
    const std::size_t size = memory_in_use > work_limits.memory_bytes ? 0 : variable.size;
    const bool is_shared = variable.is_managed && host != nullptr;
    const HostMemory::Shared shared = is_shared ? host->share(size) : HostMemory::Shared();
    if (is_shared && shared.data == nullptr) throw std::bad_alloc();
    Region* region =
        is_shared ? memory.map(shared.start, shared.data, size) : memory.allocate(kind, size, true);
    if (region == nullptr) throw std::bad_alloc();
    region->name = variable.name;
    std::copy_n(variable.initial.begin(), std::min(size, variable.initial.size()), region->data);
    regions.push_back(region);
  }
  for (std::size_t i = 0; i < regions.size(); ++i) {
    for (const auto& [where, to_function, target] : code.globals[i].pointers) {
      const Address address =
          (to_function ? in_window(Window::kFunction, target) : regions[target]->start) +
          where.addend;
      for (unsigned byte = 0; byte < where.bytes && regions[i]->size > 0; ++byte) {
        regions[i]->data[where.offset + byte] =
            std::uint8_t(address >> 8 * (where.first_byte + byte));
      }
    }
  }
}

Site Machine::add_site(const SourceLocation& location) {
  if (location.file.empty()) return 0;
  const auto known =
      std::find(sites.begin() + std::ptrdiff_t(code.sites.size()), sites.end(), location);
  if (known != sites.end()) return Site(known - sites.begin());
  sites.push_back(location);
  return Site(sites.size() - 1);
}

void Machine::stop(const Fault& fault, CudaError code_for_host) {
  const bool is_ours =
      fault.problem == Problem::kUnsupported || fault.problem == Problem::kTooMuchWork;
  ending = is_ours ? Ending::kUnsupported : Ending::kStopped;
  error = code_for_host;
  notify(&Observer::on_fault, fault);
  throw Stopped{};
}

void Machine::run_until(TaskId task) {
  const alu::DefaultFloatEnvironment environment;
  try {
    if (ending == Ending::kFinished) take_turns_until(task);
  } catch (const Stopped&) {
    return notify(&Observer::on_pause);  // `ending` and `error` say why.
  }
  notify(&Observer::on_pause);
}

void Machine::run_ahead() {
  is_awaited_ = false;
  run_until(kHostTask);
  is_awaited_ = true;
}

void Machine::take_turns_until(TaskId task) {
  try {
    while (task == kHostTask ? tasks.open_tasks() > 0 : !tasks.is_complete(task)) take_turn();
  } catch (const std::bad_alloc&) {
    budget.give_up("more memory than this machine gives");
  }
  // Observers skip their checks once the effort is spent, so such a run must not count as whole.
  if (effort.is_exhausted()) budget.give_up("too long a search for races");
  if (budget.has_given_up()) budget.conclude();
}

void Machine::run_instead(TaskId grid, Schedule other, std::vector<Observer*> observers,
                          std::uint64_t last_step) {
  schedule = std::move(other);
  observers_ = std::move(observers);
  try {
    notify(&Observer::on_start, tasks.open_task(grid));
    start_block(tasks.open_task(grid));
    while (!tasks.is_complete(grid) && clock <= last_step) take_turn();
  } catch (const Stopped&) {
    return;
  }
}

bool Machine::has_room() const {
  if (progress.is_stalled(scheduler.queued_warps())) {
    return resident_threads_ < kMostResidentThreads;
  }
  return resident_threads_ < kComfortableThreads && frames.bytes_in_use() < kComfortableBytes;
}

void Machine::tick() {
  ticked_at_ = clock;
  notify(&Observer::on_tick);
  observers_bytes_ = 0;
  for (const Observer* observer : observers_) observers_bytes_ += observer->bytes_kept();
}

void Machine::take_turn() {
  constexpr std::uint64_t kStepsBetweenTicks = 4096;
  if (clock > ticked_at_ + kStepsBetweenTicks) tick();
  const Scheduler::Turn turn = scheduler.next(has_room());
  if (turn.warp != nullptr) return run_warp(*turn.warp);
  if (turn.task == nullptr) {
    stop({.problem = Problem::kUnsupported, .detail = "work that waits for itself"},
         kErrorLaunchTimeout);
  }
  Task& task = *turn.task;
  budget.begin_turn(task, nullptr);
  ++clock;
  budget.admit(task);
  progress.note_change();
  if (task.blocks_started == 0) notify(&Observer::on_start, task);
  std::holds_alternative<KernelLaunch>(task.work) ? start_block(task) : start_work(task);
}

void Machine::start_work(Task& task) {
  if (const auto* copy = std::get_if<Copy>(&task.work)) run_copy(*this, task, *copy);
  if (const auto* fill = std::get_if<Fill>(&task.work)) run_fill(*this, task, *fill);
  if (const auto* call = std::get_if<HostCall>(&task.work)) (*call)();
  if (std::holds_alternative<GraphLaunch>(task.work)) start_graph(*this, task);
  ++clock;
  check_limits(task.launcher, task.site);
  budget.end_turn();
  tasks.exit(task);
}

void Machine::start_grid(Task& task) {
  // The host empties the buffer before each of its launches.
  if (task.launcher.task == kHostTask) runtime.printf_bytes_used = 0;
  if (task.launch().cooperative) {
    constexpr std::size_t kWorkspaceBytes = 32;
    const Region* workspace = memory.allocate(RegionKind::kDevice, kWorkspaceBytes, true);
    if (workspace == nullptr) throw std::bad_alloc();
    task.workspace = workspace->start;
  }
}

void Machine::start_block(Task& task) {
  const KernelLaunch& launch = task.launch();
  const Function& kernel = code.functions[launch.kernel];
  if (task.blocks_started == 0) start_grid(task);

  Block& block = blocks.take();
  const std::uint64_t number = task.blocks_started++;
  block.task = &task;
  block.index = std::uint32_t(schedule.reversed ? launch.grid.volume() - 1 - number : number);
  block.serial = next_block_serial_++;
  block.threads = block.live_threads = std::uint32_t(launch.block.volume());
  block.warps.resize((block.threads + kWarpSize - 1) / kWarpSize);
  ++task.blocks_live;
  resident_threads_ += block.threads;
  if (task.blocks_started < launch.grid.volume()) scheduler.resume(task);
  notify(&Observer::on_block_start, block);

  for (std::uint32_t i = 0; i < block.warps.size(); ++i) {
    const auto index = std::uint32_t(schedule.reversed ? i : block.warps.size() - 1 - i);
    const std::uint32_t width = std::min(kWarpSize, block.threads - index * kWarpSize);
    Warp& warp = block.warps[index];
    warp = {.block = &block,
            .index = index,
            .width = width,
            .first_serial = std::exchange(next_thread_serial_, next_thread_serial_ + width),
            .live = LaneMask(low_bits(width)),
            .strands = std::move(warp.strands)};
    scheduler.prepare(warp);
    warp.may_part = warp.may_part && !code.asks_active_mask;
    check_limits({task.id, block.index, 0}, task.site != 0 ? task.site : kernel.ops[0].site,
                 FramePool::footprint(kernel, width));
    warp.strands = {{warp.live, &enter_frame(*this, kernel, warp, warp.live), kernel.ops.data()}};
    scheduler.run_soon(warp);
  }
  budget.end_turn();
}

void Machine::run_warp(Warp& warp) {
  budget.begin_turn(*warp.block->task, &warp);
  const Flow flow = interpret(*this, warp);
  budget.end_turn();
  if (flow == Flow::kRequeued) return;
  if (flow == Flow::kPause) return scheduler.run_soon(warp);
  if (flow == Flow::kSwitch) return scheduler.run_late(warp);
  if (flow == Flow::kYield) {
    budget.favours(warp) ? scheduler.run_soon(warp) : scheduler.run_late(warp);
    budget.spend(progress.note_yield(warp));
    const bool nothing_can_start =
        !scheduler.has_tasks() || resident_threads_ >= kMostResidentThreads;
    if (nothing_can_start &&
        progress.is_hopeless(scheduler.queued_warps(), work_limits.steps / 4)) {
      stop(describe_spin(*this), kErrorLaunchTimeout);
    }
    return;
  }
  warp.is_queued = false;
  Block& block = *warp.block;
  if (block.live_threads == 0) return end_block(block);
  if (std::ranges::none_of(block.warps, &Warp::is_queued)) {
    stop(describe_stuck_block(block), kErrorLaunchTimeout);
  }
}

void Machine::end_block(Block& block) {
  Task& task = *block.task;
  notify(&Observer::on_block_end, block);
  for (const auto& region : block.shared) memory_in_use -= region == nullptr ? 0 : 2 * region->size;
  resident_threads_ -= block.threads;
  blocks.give_back(block);
  if (--task.blocks_live == 0 && task.blocks_started == task.launch().grid.volume()) {
    ++clock;
    tasks.exit(task);
  }
}

}  // namespace cdplab::sim
