// Launches, function attributes and occupancy.

#include <algorithm>
#include <limits>

#include "execute/host/kernels.hpp"
#include "model/h100.hpp"

namespace cdplab::execute::host {
namespace {

void launch_kernel(Call& call, const cudaLaunchConfig_t& config, const void* function,
                   void** arguments, Cooperation cooperation) {
  const std::size_t most_shared = std::numeric_limits<int>::max();
  const cudaKernelNodeParams launch{
      .func = pointer_to(address_of(function)),
      .gridDim = config.gridDim,
      .blockDim = config.blockDim,
      .sharedMemBytes = unsigned(std::min(config.dynamicSmemBytes, most_shared)),
      .kernelParams = arguments};
  call.submit(call.stream(config.stream), kernel_operation(call, launch, cooperation));
}

}  // namespace

extern "C" {

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t stream) {
  return api(__func__, [&](Call& call) {
    launch_kernel(call, {grid, block, shared_bytes, stream}, function, arguments,
                  Cooperation::kNone);
  });
}

cudaError_t cudaLaunchCooperativeKernel(const void* function, dim3 grid, dim3 block,
                                        void** arguments, size_t shared_bytes,
                                        cudaStream_t stream) {
  return api(__func__, [&](Call& call) {
    launch_kernel(call, {grid, block, shared_bytes, stream}, function, arguments,
                  Cooperation::kWholeGrid);
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* function,
                                void** arguments) {
  return api("cudaLaunchKernelEx", [&](Call& call) {
    Cooperation cooperation = Cooperation::kNone;
    const cudaLaunchConfig_t given = in(config);
    // The other attributes are hints, or permit an overlap that need not happen.
    for (const cudaLaunchAttribute& attribute : in(given.attrs, given.numAttrs)) {
      if (attribute.id == cudaLaunchAttributeCooperative && attribute.val.cooperative != 0) {
        cooperation = Cooperation::kWholeGrid;
      }
      if (attribute.id == cudaLaunchAttributeClusterDimension) throw Unsupported{"with clusters"};
    }
    launch_kernel(call, given, function, arguments, cooperation);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
  return api(__func__, [&](Call& call) {
    const sim::KernelInfo& kernel = kernel_named(call, function);
    out(attributes) = {.sharedSizeBytes = kernel.static_shared_bytes,
                       .maxThreadsPerBlock = thread_limit(call, kernel),
                       .numRegs = registers_of(call, kernel),
                       .ptxVersion = call.session().host().architecture,
                       .binaryVersion = 90,
                       .maxDynamicSharedSizeBytes = dynamic_shared_limit(call, kernel),
                       .preferredShmemCarveout = -1};
  });
}

cudaError_t cudaFuncSetAttribute(const void* function, cudaFuncAttribute attribute, int value) {
  return api(__func__, [&](Call& call) {
    const sim::KernelInfo& kernel = kernel_named(call, function);
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
    require(value >= 0 && value <= h100::kSharedBytesByOptIn - int(kernel.static_shared_bytes));
    call.context().dynamic_shared_limits[kernel.id] = value;
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* function, cudaFuncCache /*config*/) {
  return api(__func__, [&](Call& call) { std::ignore = kernel_named(call, function); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* function, cudaSharedMemConfig /*config*/) {
  return api(__func__, [&](Call& call) { std::ignore = kernel_named(call, function); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* function,
                                                          int threads, size_t shared_bytes) {
  return api(__func__, [&](Call& call) {
    require(threads > 0);
    out(blocks) = resident_blocks(call, kernel_named(call, function), threads, shared_bytes);
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks,
                                                                   const void* function,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned /*flags*/) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads, shared_bytes);
}

}  // extern "C"
}  // namespace cdplab::execute::host
