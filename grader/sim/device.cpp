#include "sim/device.hpp"

#include <algorithm>
#include <utility>

#include "sim/deliveries.hpp"
#include "sim/machine.hpp"
#include "sim/runtime/graphs.hpp"
#include "sim/runtime/launch_shape.hpp"

namespace cdplab::sim {
namespace {

Extent extent_of(const Region& region) {
  MemoryKind kind = MemoryKind::kDevice;
  switch (region.kind) {
    case RegionKind::kMapped: kind = MemoryKind::kMapped; break;
    case RegionKind::kVariable: kind = MemoryKind::kVariable; break;
    case RegionKind::kConstant: kind = MemoryKind::kConstant; break;
    case RegionKind::kHeap: kind = MemoryKind::kHeap; break;
    default: break;
  }
  return {region.start, region.size, kind};
}

/// The part of a range that lies in a region with undefined bits. No region if there is none.
struct Tracked {
  Region* region = nullptr;
  std::size_t offset = 0;
  std::size_t bytes = 0;
};

Tracked tracked_part(Machine& machine, Address address, std::size_t bytes) {
  Region* region = machine.memory.find(address);
  if (region == nullptr || region->written == nullptr || !region->holds(address, 0)) return {};
  const std::size_t offset = address - region->start;
  return {region, offset, std::min(bytes, region->size - offset)};
}

}  // namespace

Device::Device(const Program& program, const Schedule& schedule, const WorkLimits& work_limits,
               std::vector<Observer*> observers, HostMemory* host)
    : machine_(std::make_unique<Machine>(program.code(), schedule, work_limits,
                                         std::move(observers), host)) {}

Device::~Device() = default;

DeviceLimits& Device::limits() { return machine_->limits; }

Address Device::allocate(std::size_t bytes, std::string name, std::size_t element_bytes) {
  Region* region = machine_->memory.allocate(RegionKind::kDevice, bytes, false);
  if (region == nullptr) return 0;
  region->name = std::move(name);
  region->element_bytes = element_bytes;
  return region->start;
}

void Device::map(Address start, std::uint8_t* data, std::size_t bytes, std::string name) {
  Region* region = machine_->memory.map(start, data, bytes);
  if (region == nullptr) throw std::bad_alloc();
  region->name = std::move(name);
}

void Device::start_unset(Address start) { machine_->memory.find(start)->start_unset(); }

void Device::host_writes(Address address, std::size_t bytes) {
  const Tracked part = tracked_part(*machine_, address, bytes);
  if (part.region != nullptr) part.region->mark_written(part.offset, part.bytes);
}

bool Device::is_defined(Address address, std::size_t bytes) const {
  const Tracked part = tracked_part(*machine_, address, bytes);
  return part.region == nullptr || part.region->is_defined(part.offset, part.bytes);
}

void Device::host_reads(Address address, std::size_t bytes, const SourceLocation& where) {
  const Tracked part = tracked_part(*machine_, address, bytes);
  if (part.region == nullptr || ending() != Ending::kFinished) return;
  check_delivery(*machine_, Delivery::kRead, *part.region, part.offset, part.bytes,
                 machine_->add_site(where));
}

void Device::check_output(Address start) {
  const Region& region = *machine_->memory.find(start);
  if (ending() == Ending::kFinished)
    check_delivery(*machine_, Delivery::kOutput, region, 0, region.size, 0);
}

bool Device::release(Address start) {
  Region* region = machine_->memory.find(start);
  if (region == nullptr || !region->is_live || region->start != start) return false;
  const bool is_variable = region->id < machine_->code.globals.size();
  if (is_variable || (region->kind != RegionKind::kDevice && region->kind != RegionKind::kMapped)) {
    return false;
  }
  machine_->notify(&Observer::on_free, *region, Thread{});
  region->release();
  return true;
}

std::optional<Extent> Device::extent(Address address) const {
  const Region* region = std::as_const(machine_->memory).find(address);
  if (region == nullptr || !region->is_live || !region->holds(address, 0)) return std::nullopt;
  return extent_of(*region);
}

std::optional<Extent> Device::variable(std::string_view symbol, std::size_t module) const {
  const Symbol* found = machine_->code.find(symbol, module);
  if (found == nullptr || found->sort != Symbol::Sort::kGlobal) return std::nullopt;
  return extent_of(machine_->memory.regions()[found->index]);
}

StreamId Device::create_stream() {
  return machine_->tasks.add_stream(StreamKind::kHost, kHostTask);
}

bool Device::accepts(const KernelLaunch& launch, std::size_t shared_limit) const {
  const KernelInfo& kernel = machine_->code.functions[launch.kernel].kernel;
  return !objection_to(launch, kernel, shared_limit);
}

TaskId Device::enqueue(StreamId stream, Work work, std::span<const TaskId> after,
                       const SourceLocation& called_at) {
  Task task{.parent = &machine_->tasks.host(),
            .work = std::move(work),
            .site = machine_->add_site(called_at),
            .stream = stream,
            .after = {after.begin(), after.end()}};
  if (const auto* launch = std::get_if<GraphLaunch>(&task.work)) {
    task.graph_run.graph = find_graph(*machine_, launch->graph)->graph;
  }
  ++machine_->clock;
  return machine_->tasks.enqueue(std::move(task));
}

GraphHandle Device::add_graph(Graph graph) {
  machine_->runtime.graphs.push_back({std::make_shared<Graph>(std::move(graph))});
  return in_window(Window::kGraph, machine_->runtime.graphs.size() - 1);
}

void Device::replace_graph(GraphHandle handle, Graph graph) {
  find_graph(*machine_, handle)->graph = std::make_shared<Graph>(std::move(graph));
}

void Device::wait(TaskId task) {
  machine_->run_until(task);
  if (ending() == Ending::kFinished && task != kHostTask) {
    machine_->notify(&Observer::on_host_wait, task);
  }
}

void Device::wait_all() {
  machine_->run_until(kHostTask);
  if (ending() == Ending::kFinished) machine_->notify(&Observer::on_idle);
}

std::string Device::flush_output() {
  machine_->notify(&Observer::on_flush);
  machine_->runtime.printf_bytes_used = 0;
  return std::exchange(machine_->runtime.output, {});
}

Ending Device::ending() const { return machine_->ending; }

int Device::error() const { return machine_->error; }

}  // namespace cdplab::sim
