#include "execute/host/kernels.hpp"

#include <fmt/core.h>

#include <cstring>
#include <utility>

#include "explain/fault_texts.hpp"
#include "model/h100.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute::host {
namespace {

Dim3 shape_from(const dim3& shape) { return {shape.x, shape.y, shape.z}; }

std::string shape_text(const Dim3& shape) {
  if (shape.y == 1 && shape.z == 1) return std::to_string(shape.x);
  return fmt::format("{} x {} x {}", shape.x, shape.y, shape.z);
}

Refusal refused_launch(const sim::KernelLaunch& launch, const sim::KernelInfo& kernel,
                       int shared_limit) {
  // Since CUDA 13 the host calls a bad shape an invalid value.
  Refusal refusal{
      .code = CUDART_VERSION >= 13000 ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration,
      .kind = Kind::kLaunchFailed,
      .problem = fmt::format("is refused, so {} does not run: {} blocks of {} threads", kernel.name,
                             shape_text(launch.grid), shape_text(launch.block))};
  if (launch.grid.volume() == 0 || launch.block.volume() == 0) {
    refusal.why = "a grid needs at least one block, and a block at least one thread.";
    refusal.fix = "round up, as in (n + threads - 1) / threads, and skip the launch if n is 0.";
  } else if (std::int64_t{launch.shared_bytes} > shared_limit) {
    refusal.code = cudaErrorInvalidValue;
    refusal.why = fmt::format("it asks for {} bytes of dynamic shared memory, and may have {}.",
                              launch.shared_bytes, shared_limit);
    refusal.fix = "ask for less, or raise cudaFuncAttributeMaxDynamicSharedMemorySize.";
  } else {
    refusal.why = fmt::format(
        "a block of this kernel holds at most {} threads, at most 64 deep, "
        "and a grid is at most 65,535 blocks high and deep.",
        kernel.most_threads());
    refusal.fix = "use more blocks of fewer threads. The order is <<<blocks, threads>>>.";
  }
  return refusal;
}

void check_registers(Call& call, const sim::KernelLaunch& launch) {
  sim::Machine& machine = call.context().device.machine();
  const sim::Function& kernel = machine.code.functions[launch.kernel];
  const auto objection = machine.registers.objection(kernel, launch.block.volume());
  if (!objection) return;
  const explain::FaultText& text = explain::text_of(sim::Problem::kTooManyRegisters);
  throw Refusal{
      .code = cudaErrorLaunchOutOfResources,
      .kind = text.kind,
      .problem = fmt::format("is refused, so {} does not run: it has {}", kernel.name, *objection),
      .why = std::string(text.why),
      .fix = std::string(text.fix)};
}

void check_fits_at_once(Call& call, const sim::KernelLaunch& launch,
                        const sim::KernelInfo& kernel) {
  const int most = h100::kMultiprocessors *
                   resident_blocks(call, kernel, int(launch.block.volume()), launch.shared_bytes);
  if (launch.grid.volume() <= std::uint64_t(most)) return;
  throw Refusal{.code = cudaErrorCooperativeLaunchTooLarge,
                .kind = Kind::kLaunchFailed,
                .problem = fmt::format("is refused, so {} does not run", kernel.name),
                .why = fmt::format("all blocks of a cooperative grid must run at once, and an H100 "
                                   "holds {} of these.",
                                   most),
                .fix = "launch fewer blocks, and let each loop over the data."};
}

}  // namespace

const sim::KernelInfo& kernel_named(Call& call, const void* function) {
  const auto& kernels = call.session().registry().kernels;
  if (const auto found = kernels.find(function); found != kernels.end()) {
    const DeviceName& name = found->second;
    if (const auto* kernel = call.session().program().kernel(name.symbol, name.module))
      return *kernel;
  }
  throw Refusal{.code = cudaErrorInvalidResourceHandle,
                .problem = "is given a function that is not a kernel",
                .fix = "name a __global__ function."};
}

int dynamic_shared_limit(Call& call, const sim::KernelInfo& kernel) {
  const auto& limits = call.context().dynamic_shared_limits;
  const auto found = limits.find(kernel.id);
  if (found != limits.end()) return found->second;
  return int(sim::kDefaultSharedLimit) - int(kernel.static_shared_bytes);
}

int thread_limit(Call& call, const sim::KernelInfo& kernel) {
  sim::Machine& machine = call.context().device.machine();
  return int(machine.registers.most_threads(machine.code.functions[kernel.id]));
}

int registers_of(Call& call, const sim::KernelInfo& kernel) {
  sim::Machine& machine = call.context().device.machine();
  return machine.registers.registers(machine.code.functions[kernel.id], kernel.most_threads())
      .value_or(h100::kAssumedRegisters);
}

int resident_blocks(Call& call, const sim::KernelInfo& kernel, int threads,
                    std::size_t dynamic_shared_bytes) {
  if (std::cmp_greater(dynamic_shared_bytes, dynamic_shared_limit(call, kernel))) return 0;
  return active_blocks_per_multiprocessor(threads,
                                          kernel.static_shared_bytes + dynamic_shared_bytes);
}

Operation kernel_operation(Call& call, const cudaKernelNodeParams& launch,
                           Cooperation cooperation) {
  const sim::KernelInfo& kernel = kernel_named(call, launch.func);
  if (launch.extra != nullptr) throw Unsupported{"with arguments packed into `extra`"};
  sim::KernelLaunch work{.kernel = kernel.id,
                         .grid = shape_from(launch.gridDim),
                         .block = shape_from(launch.blockDim),
                         .shared_bytes = launch.sharedMemBytes,
                         .arguments = Bytes(kernel.parameter_bytes),
                         .cooperative = cooperation == Cooperation::kWholeGrid};
  const int shared_limit = dynamic_shared_limit(call, kernel);
  if (!call.context().device.accepts(work, shared_limit + int(kernel.static_shared_bytes))) {
    throw refused_launch(work, kernel, shared_limit);
  }
  check_registers(call, work);
  if (work.cooperative) check_fits_at_once(call, work, kernel);

  if (kernel.launches_grids) call.context().launching_kernels.insert(kernel.id);

  require(kernel.parameters.empty() || launch.kernelParams != nullptr);
  std::vector<std::uint32_t> sizes;
  sizes.reserve(kernel.parameters.size());
  for (const auto& parameter : kernel.parameters) sizes.push_back(parameter.size);
  const std::string values = call.session().memory().gather(launch.kernelParams, sizes);
  const char* value = values.data();
  for (const auto& parameter : kernel.parameters) {
    std::memcpy(work.arguments.data() + parameter.offset, value, parameter.size);
    value += parameter.size;
  }
  Operation operation{.type = cudaGraphNodeTypeKernel, .parameters = launch};
  operation.append(std::move(work));
  return operation;
}

}  // namespace cdplab::execute::host
