/// @file
/// Kernels as the host names them, and the launches that CUDA refuses.
#pragma once

#include "execute/host/call.hpp"

namespace cdplab::execute::host {

/// Refuses a function that is no kernel.
[[nodiscard]] const sim::KernelInfo& kernel_named(Call& call, const void* function);

/// What a launch may ask for, besides the kernel's static shared memory.
[[nodiscard]] int dynamic_shared_limit(Call& call, const sim::KernelInfo& kernel);

[[nodiscard]] int thread_limit(Call& call, const sim::KernelInfo& kernel);
[[nodiscard]] int registers_of(Call& call, const sim::KernelInfo& kernel);

[[nodiscard]] int resident_blocks(Call& call, const sim::KernelInfo& kernel, int threads,
                                  std::size_t dynamic_shared_bytes);

enum class Cooperation { kNone, kWholeGrid };

/// Checks the launch and copies its arguments.
[[nodiscard]] Operation kernel_operation(Call& call, const cudaKernelNodeParams& launch,
                                         Cooperation cooperation = Cooperation::kNone);

}  // namespace cdplab::execute::host
