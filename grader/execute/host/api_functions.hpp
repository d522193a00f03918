/// @file
/// Declares every function in api_functions.inc. Both processes define them: one to ask, one to
/// answer.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

// Those of nvcc's generated code take further arguments, which are not needed.
cudaError_t __cudaRegisterFunction(void** module, const char* host_function, char* device_function,
                                   const char* symbol);
cudaError_t __cudaRegisterVar(void** module, char* host_variable, char* device_address,
                              const char* symbol);
cudaError_t __cudaRegisterManagedVar(void** module, void** host_pointer, char* device_address,
                                     const char* symbol);
char __cudaInitModule(void** module);

cudaError_t cdplab_missing_configuration();
cudaError_t cdplab_removed_call(const char* name, const char* fix);
cudaError_t cdplab_unsupported(const char* name);

cudaError_t cudaProfilerStart();
cudaError_t cudaProfilerStop();
#if CUDART_VERSION >= 13000
cudaError_t cudaThreadSynchronize();
cudaError_t cudaThreadExit();
#endif

}  // extern "C"
// NOLINTEND(readability-identifier-naming)

namespace cdplab::wire {

/// `cudaLaunchKernel` is not in the list, since it may or may not stand for a `<<<...>>>`.
enum CallNumber : std::uint32_t {
  kLaunchKernel,
#define CDPLAB_CALL(name) kNumberOf_##name,
#include "execute/host/api_functions.inc"
#undef CDPLAB_CALL
};

}  // namespace cdplab::wire
