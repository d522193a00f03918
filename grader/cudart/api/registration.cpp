// The entry points that nvcc's generated code and the program's glue call.

#include <utility>

#include "cudart/runtime/call.hpp"

namespace cdplab::cudart {
namespace {

// A module's handle is its number, counted from 1.
std::size_t module_of(void** handle) { return address_of(handle) - 1; }

}  // namespace

extern "C" {

void cdplab_register_module(void (*announce)(void**), std::size_t module) {
  announce(static_cast<void**>(pointer_to(module + 1)));
}

void cdplab_unsupported(const char* name) {
  api(
      name, [](Call& /*call*/) { throw Unsupported{}; }, AfterFault::kWorks);
}

void cdplab_removed_call(const char* name, const char* fix) {
  const auto warn = [&](Call& call) {
    call.session().findings().add(
        {.kind = Kind::kLegacyApi,
         .severity = Severity::kWarning,
         .message = std::string(name) + " was removed in CUDA 13",
         .labels = {{call.where(), "nvcc alone refuses this"}},
         .why = "cdplab supplies the old call, so that the program can run as it is.",
         .fix = fix});
  };
  api(name, warn, AfterFault::kWorks);
}

void __cudaRegisterFunction(void** module, const char* host_function, char* /*device_function*/,
                            const char* symbol, ...) {
  const InStage inside(HostThread::Stage::kRuntime);
  Session::get().registry().kernels.insert({host_function, {symbol, module_of(module)}});
}

void __cudaRegisterVar(void** module, char* host_variable, char* /*device_address*/,
                       const char* symbol, ...) {
  const InStage inside(HostThread::Stage::kRuntime);
  Session::get().registry().variables.insert({host_variable, {symbol, module_of(module)}});
}

void __cudaRegisterManagedVar(void** module, void** host_pointer, char* /*device_address*/,
                              const char* symbol, ...) {
  const InStage inside(HostThread::Stage::kRuntime);
  Session::get().registry().managed.push_back({{symbol, module_of(module)}, host_pointer});
}

// Host code calls this before its first use of a managed variable.
char __cudaInitModule(void** /*module*/) {
  api(
      "the first use of a managed variable",
      [](Call& call) { call.session().bind_managed_variables(); }, AfterFault::kWorks);
  return 1;
}

void __cudaUnregisterFatBinary(void** /*module*/) {}

#if CUDART_VERSION >= 12010
// A kernel's handle is the address of its host function.
cudaError_t __cudaGetKernel(cudaKernel_t* kernel, const void* function) {
  *kernel = static_cast<cudaKernel_t>(pointer_to(address_of(function)));
  return cudaSuccess;
}
#endif

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t shared_bytes,
                                     cudaStream_t stream) {
  this_host_thread().configurations.push_back(
      {grid, block, shared_bytes, stream, Session::get().code().current_line()});
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, std::size_t* shared_bytes,
                                       void* stream) {
  HostThread& thread = this_host_thread();
  if (thread.configurations.empty()) {
    return api("a call of a kernel", [](Call& call) {
      call.set_launch_line(call.where());
      throw Refusal{.code = cudaErrorMissingConfiguration,
                    .kind = Kind::kLaunchFailed,
                    .problem = "has no <<<blocks, threads>>>, so the kernel does not run",
                    .fix = "launch through a pointer with <<<...>>> too."};
    });
  }
  LaunchConfiguration& configuration = thread.configurations.back();
  *grid = configuration.grid;
  *block = configuration.block;
  *shared_bytes = configuration.shared_bytes;
  *static_cast<cudaStream_t*>(stream) = configuration.stream;
  thread.launching_at = std::move(configuration.where);
  thread.configurations.pop_back();
  return cudaSuccess;
}

}  // extern "C"

}  // namespace cdplab::cudart
