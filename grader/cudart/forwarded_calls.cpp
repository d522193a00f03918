// The CUDA runtime's functions. Nearly all only pass their arguments on.

#include "execute/host/api_functions.hpp"

#include <array>
#include <cstring>
#include <utility>

#include "cudart/link.hpp"
#include "cudart/user_code.hpp"
#include "model/error_codes.hpp"

namespace cdplab::cudart {
namespace {

template <typename... Arguments>
std::uint64_t pass_on(const wire::Request& request, const Arguments&... arguments) {
  std::array<char, (sizeof(Arguments) + ... + 1)> packed{};
  std::size_t size = 0;
  ((std::memcpy(&packed[size], &arguments, sizeof(Arguments)), size += sizeof(Arguments)), ...);
  return ask(request, {packed.data(), size});
}

template <std::uint32_t kNumber, typename Function>
struct Forwarder;

template <std::uint32_t kNumber, typename Result, typename... Arguments>
struct Forwarder<kNumber, Result(Arguments...)> {
  static Result call(Arguments... arguments) {
    const std::uint64_t line = calling_line(__builtin_return_address(0));
    return Result(pass_on({.number = kNumber, .line = line}, arguments...));
  }
};

// What `<<<...>>>` says.
struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes = 0;
  cudaStream_t stream = nullptr;
  std::uint64_t line = 0;
};

// A launch's arguments may launch too. One whose arguments throw is never taken off.
constexpr std::size_t kDeepestLaunch = 64;
thread_local std::array<Configuration, kDeepestLaunch> configurations;
thread_local std::size_t open_launches = 0;
thread_local wire::Request next_launch;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,bugprone-macro-parentheses)
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
extern "C" {

// The loader binds each name to the instance for its type, so no signature is written twice.
#define CDPLAB_CALL(name)                                           \
  decltype(name)* find_##name() {                                   \
    return Forwarder<wire::kNumberOf_##name, decltype(name)>::call; \
  }                                                                 \
  decltype(::name) name __attribute__((ifunc("find_" #name)));
#include "execute/host/api_functions.inc"
#undef CDPLAB_CALL

const char* cudaGetErrorName(cudaError_t error) { return cuda_error_name(error); }
const char* cudaGetErrorString(cudaError_t error) { return cuda_error_text(error); }

// A module's handle is its number, counted from 1.
void cdplab_register_module(void (*announce)(void**), std::size_t module) {
  announce(reinterpret_cast<void**>(module + 1));
}

void __cudaUnregisterFatBinary(void** /*module*/) {}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t shared_bytes,
                                     cudaStream_t stream) {
  configurations[open_launches++ % kDeepestLaunch] = {grid, block, shared_bytes, stream,
                                                      calling_line(__builtin_return_address(0))};
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, std::size_t* shared_bytes,
                                       void* stream) {
  if (open_launches == 0) return cdplab_missing_configuration();
  const Configuration& configuration = configurations[--open_launches % kDeepestLaunch];
  *grid = configuration.grid;
  *block = configuration.block;
  *shared_bytes = configuration.shared_bytes;
  *static_cast<cudaStream_t*>(stream) = configuration.stream;
  next_launch = {.ask = wire::Ask::kLaunch, .line = configuration.line};
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                             std::size_t shared_bytes, cudaStream_t stream) {
  wire::Request request = std::exchange(next_launch, {});
  request.number = wire::kLaunchKernel;
  if (request.ask == wire::Ask::kCall) request.line = current_line();
  return cudaError_t(pass_on(request, function, grid, block, arguments, shared_bytes, stream));
}

// A kernel's handle is the address of its host function.
cudaError_t __cudaGetKernel(const void** kernel, const void* function) {
  *kernel = function;
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                               std::size_t shared_bytes, cudaStream_t stream) {
  return cudaLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming,bugprone-macro-parentheses)

}  // namespace cdplab::cudart
