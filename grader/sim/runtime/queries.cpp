/// @file
/// The calls that ask about errors, the device and its limits.

#include <algorithm>
#include <array>
#include <utility>

#include "model/error_codes.hpp"
#include "model/h100.hpp"
#include "sim/runtime/call.hpp"

namespace cdplab::sim {
namespace {

std::uint64_t peek_at_error(const Call& call) {
  call.machine.notify(&Observer::on_error_read, call.thread().id());
  return std::uint64_t(call.state().last_error);
}

std::uint64_t take_error(const Call& call) {
  const std::uint64_t error = peek_at_error(call);
  call.state().last_error = kSuccess;
  return error;
}

template <const char* (*kDescribe)(int)>
std::uint64_t describe_error(const Call& call) {
  const std::string text = kDescribe(call.argument<int>(0));
  Address& address = call.machine.runtime.constant_texts[text];
  if (address == 0) {
    Region* region = call.machine.memory.allocate(RegionKind::kConstant, text.size() + 1, true);
    if (region == nullptr) throw std::bad_alloc();
    std::ranges::copy(text, region->data);
    address = region->start;
  }
  return address;
}

template <int kAnswer>
std::uint64_t answer(const Call& call) {
  call.write(call.argument(0), sizeof(int), kAnswer);
  return kSuccess;
}

std::uint64_t get_attribute(const Call& call) {
  if (call.argument<int>(2) != 0) {
    return call.refuse(kErrorInvalidDevice, Problem::kRefusedCall,
                       "cudaDeviceGetAttribute is refused: there is only device 0");
  }
  const std::optional<int> value = device_attribute(call.argument<int>(1));
  if (!value) {
    call.machine.stop(call.fault(Problem::kUnsupported, "this attribute of the device"),
                      kErrorNotSupported);
  }
  call.write(call.argument(0), sizeof(int), std::uint64_t(*value));
  return kSuccess;
}

std::uint64_t get_limit(const Call& call) {
  using Limit = std::size_t DeviceLimits::*;
  constexpr std::array<Limit, 5> kByCudaLimit = {
      &DeviceLimits::stack_bytes, &DeviceLimits::printf_bytes, &DeviceLimits::heap_bytes, nullptr,
      &DeviceLimits::pending_launches};
  const auto which = call.argument<unsigned>(1);
  if (which >= kByCudaLimit.size() || kByCudaLimit[which] == nullptr) {
    return call.refuse(kErrorUnsupportedLimit, Problem::kRefusedCall,
                       "cudaDeviceGetLimit is refused: CUDA 12 and later have no such limit");
  }
  call.write(call.argument(0), sizeof(std::size_t), call.machine.limits.*kByCudaLimit[which]);
  return kSuccess;
}

/// The kernel that the second argument names, or null after refusing the call.
const Function* kernel_asked_about(const Call& call) {
  const Function* kernel = call.kernel_at(call.argument(1));
  if (kernel == nullptr) {
    call.refuse(kErrorInvalidDeviceFunction, Problem::kRefusedCall,
                "a question about a kernel is refused: the function is not one");
  }
  return kernel;
}

/// Sets the members of `cudaFuncAttributes` that all versions of CUDA 12 have.
std::uint64_t get_kernel_attributes(const Call& call) {
  const Function* function = kernel_asked_about(call);
  if (function == nullptr) return kErrorInvalidDeviceFunction;
  const KernelInfo& kernel = function->kernel;
  Address next = call.argument(0);
  const auto append = [&](unsigned bytes, std::initializer_list<std::uint64_t> values) {
    for (const std::uint64_t value : values)
      call.write(std::exchange(next, next + bytes), bytes, value);
  };
  append(sizeof(std::size_t), {kernel.static_shared_bytes, /*constant*/ 0, /*local*/ 0});
  RegisterNeeds& needs = call.machine.registers;
  const std::uint32_t threads = needs.most_threads(*function);
  const int registers = needs.registers(*function, threads).value_or(h100::kAssumedRegisters);
  append(sizeof(int), {threads, std::uint64_t(registers),
                       /*PTX version*/ 75, /*binary version*/ 90, /*cache mode*/ 0,
                       kDefaultSharedLimit - kernel.static_shared_bytes, /*carve-out*/ ~0U});
  return kSuccess;
}

std::uint64_t get_occupancy(const Call& call) {
  const Function* function = kernel_asked_about(call);
  if (function == nullptr) return kErrorInvalidDeviceFunction;
  const int blocks = active_blocks_per_multiprocessor(
      call.argument<int>(2), call.argument(3) + function->kernel.static_shared_bytes);
  call.write(call.argument(0), sizeof blocks, std::uint64_t(blocks));
  return kSuccess;
}

}  // namespace

std::span<const RuntimeFunction> query_functions() {
  constexpr int kRuntimeVersion = 13'000;
  constexpr int kFourByteBanks = 1;
  static constexpr auto kFunctions = std::to_array<RuntimeFunction>({
      {"cudaGetLastError", take_error},
      {"cudaPeekAtLastError", peek_at_error},
      {"cudaGetErrorName", describe_error<cuda_error_name>},
      {"cudaGetErrorString", describe_error<cuda_error_text>},
      {"cudaGetDevice", answer<0>},
      {"cudaGetDeviceCount", answer<1>},
      {"cudaRuntimeGetVersion", answer<kRuntimeVersion>},
      {"cudaDeviceGetCacheConfig", answer<0>},
      {"cudaDeviceGetSharedMemConfig", answer<kFourByteBanks>},
      {"cudaDeviceGetAttribute", get_attribute},
      {"cudaFuncGetAttributes", get_kernel_attributes},
      {"cudaDeviceGetLimit", get_limit},
      {"cudaOccupancyMaxActiveBlocksPerMultiprocessor", get_occupancy},
      {"cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags", get_occupancy},
  });
  return kFunctions;
}

}  // namespace cdplab::sim
