/// @file
/// Launches from device code.

#include <fmt/core.h>

#include <array>
#include <utility>

#include "sim/runtime/call.hpp"
#include "sim/runtime/launch_shape.hpp"
#include "sim/runtime/streams.hpp"

namespace cdplab::sim {
namespace {

constexpr std::size_t kMostArgumentBytes = 32'764;

Address open_buffer(Machine& machine, LaunchBuffer buffer, std::size_t bytes) {
  RuntimeState& runtime = machine.runtime;
  if (runtime.spare_launch_buffers.empty()) {
    runtime.spare_launch_buffers.push_back(std::uint32_t(runtime.launch_buffers.size()));
    runtime.launch_buffers.emplace_back();
  }
  const std::uint32_t index = runtime.spare_launch_buffers.back();
  runtime.spare_launch_buffers.pop_back();
  buffer.is_open = true;
  buffer.launch.arguments.resize(bytes);
  buffer.written.resize(bytes);
  machine.memory_in_use += sizeof buffer + 2 * bytes;
  machine.budget.spend_on_bytes(2 * bytes);
  runtime.launch_buffers[index] = std::move(buffer);
  return in_window(Window::kLaunchBuffer, Address{index} << 32);
}

/// An empty buffer if the address is not that of an open one.
LaunchBuffer close_buffer(Machine& machine, Address address) {
  RuntimeState& runtime = machine.runtime;
  const std::uint64_t index = without_window(address) >> 32;
  if (window_of(address) != Window::kLaunchBuffer || index >= runtime.launch_buffers.size() ||
      !runtime.launch_buffers[index].is_open) {
    return {};
  }
  runtime.spare_launch_buffers.push_back(std::uint32_t(index));
  machine.memory_in_use -= sizeof(LaunchBuffer) + 2 * runtime.launch_buffers[index].written.size();
  return std::exchange(runtime.launch_buffers[index], {});
}

void read_shape(const Call& call, std::size_t first_argument, KernelLaunch& launch) {
  launch.grid = call.argument<Dim3>(first_argument);
  launch.block = call.argument<Dim3>(first_argument + 1);
  launch.shared_bytes = call.argument<std::uint32_t>(first_argument + 2);
}

CudaError try_launch(const Call& call, LaunchBuffer buffer, std::uint64_t stream_handle) {
  Machine& machine = call.machine;
  const Function* kernel = call.kernel_at(buffer.kernel);
  if (kernel == nullptr) return call.refuse(kErrorInvalidDeviceFunction, Problem::kNotAKernel, {});
  if (const auto objection = objection_to(buffer.launch, kernel->kernel, kDefaultSharedLimit)) {
    return call.refuse(kErrorInvalidConfiguration, Problem::kBadShape,
                       fmt::format("{} is refused: it has {}", kernel->name, *objection));
  }
  if (const auto objection = machine.registers.objection(*kernel, buffer.launch.block.volume())) {
    return call.refuse(kErrorInvalidConfiguration, Problem::kTooManyRegisters,
                       fmt::format("{} is refused: it has {}", kernel->name, *objection));
  }
  if (kernel->ops.empty()) {
    machine.stop(call.fault(Problem::kUnsupported, fmt::format("a launch of `{}`", kernel->name)),
                 kErrorNotSupported);
  }
  if (machine.tasks.launch_slots_held() >= machine.limits.pending_launches) {
    return call.refuse(kErrorLaunchPendingCountExceeded, Problem::kLaunchPoolFull,
                       fmt::format("{} is refused: {} launches are pending already", kernel->name,
                                   machine.limits.pending_launches));
  }
  const StreamId stream = resolve_stream(call, stream_handle);
  if (stream == kNoStream) return kErrorInvalidResourceHandle;
  buffer.launch.kernel = kernel->id;
  buffer.launch.arguments.resize(kernel->kernel.parameter_bytes);
  buffer.written.resize(kernel->kernel.parameter_bytes);
  machine.budget.spend_on_bytes(2 * buffer.written.size());
  call.enqueue({.work = std::move(buffer.launch),
                .arguments_written = std::move(buffer.written),
                .argument_origins = std::move(buffer.origins),
                .stream = stream,
                .holds_launch_slot = true});
  return kSuccess;
}

std::uint64_t launch_buffer(const Call& call, LaunchBuffer buffer, std::uint64_t stream_handle) {
  const CudaError code = try_launch(call, std::move(buffer), stream_handle);
  if (code != kSuccess) ++call.machine.work.refused_launches;
  return code;
}

/// A launch is refused only in the second call, so that its arguments are evaluated, as on a GPU.
std::uint64_t prepare_launch(const Call& call) {
  LaunchBuffer buffer{.kernel = call.argument(0)};
  read_shape(call, 1, buffer.launch);
  const Function* kernel = call.kernel_at(buffer.kernel);
  return open_buffer(call.machine, std::move(buffer),
                     kernel == nullptr ? kMostArgumentBytes : kernel->kernel.parameter_bytes);
}

std::uint64_t launch_prepared(const Call& call) {
  return launch_buffer(call, close_buffer(call.machine, call.argument(0)), call.argument(1));
}

std::uint64_t reserve_arguments(const Call& call) {
  const std::uint64_t bytes = call.argument(1);
  return bytes > kMostArgumentBytes ? 0 : open_buffer(call.machine, {}, bytes);
}

std::uint64_t launch_by_hand(const Call& call) {
  LaunchBuffer buffer = close_buffer(call.machine, call.argument(1));
  buffer.kernel = call.argument(0);
  read_shape(call, 2, buffer.launch);
  const std::uint64_t stream = call.argument(5);
  if (stream != kTail && stream != kFireAndForget)
    return launch_buffer(call, std::move(buffer), stream);
  ++call.machine.work.refused_launches;
  return call.refuse(kErrorInvalidValue, Problem::kSpecialStreamByHand,
                     stream == kTail ? "cudaStreamTailLaunch" : "cudaStreamFireAndForget");
}

}  // namespace

std::span<const RuntimeFunction> launch_functions() {
  static constexpr auto kFunctions = std::to_array<RuntimeFunction>({
      {"cudaGetParameterBufferV2", prepare_launch},
      {"cudaLaunchDeviceV2", launch_prepared, true},
      {"cudaGetParameterBuffer", reserve_arguments},
      {"cudaLaunchDevice", launch_by_hand, true},
  });
  return kFunctions;
}

}  // namespace cdplab::sim
