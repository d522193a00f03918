// The device as a whole: errors, limits, choice, synchronisation and reset.

#include <algorithm>
#include <utility>

#include "execute/host/call.hpp"
#include "sim/machine.hpp"

namespace cdplab::execute::host {
namespace {

constexpr std::size_t kLargestStack = std::size_t{512} << 10;
constexpr std::size_t kSmallestPrintfBuffer = std::size_t{512} << 10;
constexpr std::size_t kSmallestHeap = std::size_t{4} << 20;
constexpr std::size_t kSmallestPool = 32;

cudaError_t last_error(bool clears) {
  Session& session = Session::get();
  HostThread& thread = session.thread();
  session.findings().notice_refusals(thread.id);
  const cudaError_t last =
      clears ? std::exchange(thread.last_error, cudaSuccess) : thread.last_error;
  return sticky_error(session) == cudaSuccess ? last : sticky_error(session);
}

void explain_sync_depth(Call& call) {
  call.session().findings().add(
      {.kind = Kind::kLegacyApi,
       .severity = Severity::kWarning,
       .message = "the sync-depth limit no longer exists",
       .labels = {{call.where(), "this gives cudaErrorUnsupportedLimit"}},
       .why = "it reserved room for kernels that wait for their children with "
              "cudaDeviceSynchronize(). Since CUDA 12 a kernel cannot wait. The error also becomes "
              "the last error, so a later cudaGetLastError() reports it.",
       .fix = "delete this call. Move whatever followed a cudaDeviceSynchronize() in a kernel into "
              "a kernel of its own, and launch that into cudaStreamTailLaunch. See "
              "docs/concepts/porting.md."});
  throw Refusal{.code = cudaErrorUnsupportedLimit, .is_explained = true};
}

std::size_t& limit_named(Call& call, cudaLimit limit) {
  Context& context = call.context();
  DeviceLimits& limits = context.device.limits();
  if (limit == cudaLimitStackSize) return limits.stack_bytes;
  if (limit == cudaLimitPrintfFifoSize) return limits.printf_bytes;
  if (limit == cudaLimitMallocHeapSize) return limits.heap_bytes;
  if (limit == cudaLimitDevRuntimePendingLaunchCount) return limits.pending_launches;
  if (limit == cudaLimitDevRuntimeSyncDepth) explain_sync_depth(call);
  require(context.cache_limits.contains(limit), cudaErrorUnsupportedLimit);
  return context.cache_limits[limit];
}

void check_heap_is_unused(const sim::Device& device) {
  const auto& regions = device.machine().memory.regions();
  if (std::ranges::find(regions, sim::RegionKind::kHeap, &sim::Region::kind) == regions.end())
    return;
  throw Refusal{.problem = "cannot resize the heap after a kernel has used it",
                .why = "the heap gets its size once, for the first kernel that calls malloc.",
                .fix = "set the limit before the first launch."};
}

// What an H100 makes of the wish.
std::size_t granted(const sim::Device& device, cudaLimit limit, std::size_t value) {
  switch (limit) {
    case cudaLimitStackSize: require(value <= kLargestStack); return (value + 15) / 16 * 16;
    case cudaLimitPrintfFifoSize: return std::max(value, kSmallestPrintfBuffer);
    case cudaLimitMallocHeapSize:
      check_heap_is_unused(device);
      return std::max(value, kSmallestHeap);
    case cudaLimitDevRuntimePendingLaunchCount: return std::max(value, kSmallestPool);
    default: return value;
  }
}

// The device has to last to the end of the case, so only what the answer allocated goes.
void reset_in_lab(Call& call) {
  Allocations& memory = call.context().memory;
  for (const Block* block : memory.live_blocks()) {
    if (block->is_borrowed) {
      throw Refusal{.kind = Kind::kInvalidFree,
                    .problem = "frees " + block->name + ", which belongs to the caller",
                    .why = "a reset frees all device memory, the function's arguments too.",
                    .fix = "delete this call. Free what this function allocates with cudaFree."};
    }
    memory.mark_freed(block->start, call.where());
  }
  call.wait_all();
}

// For a call that asks nothing of the device itself.
cudaError_t answer(const char* name, const std::function<void()>& body) {
  return api(
      name, [&](Call& /*call*/) { body(); }, AfterFault::kWorks);
}

}  // namespace

extern "C" {

cudaError_t cudaGetLastError() { return last_error(true); }
cudaError_t cudaPeekAtLastError() { return last_error(false); }

cudaError_t cudaDeviceSynchronize() {
  return api(__func__, [](Call& call) {
    for (const auto& capture : call.context().captures) {
      Call::spoil(*capture, cudaErrorStreamCaptureUnsupported);
    }
    call.wait_all();
  });
}

cudaError_t cudaDeviceReset() {
  return api(
      __func__,
      [](Call& call) {
        call.session().is_lab() ? reset_in_lab(call) : call.session().reset_device();
      },
      AfterFault::kWorks);
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return api(__func__, [&](Call& call) { out(value) = limit_named(call, limit); });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return api(__func__, [&](Call& call) {
    std::size_t& current = limit_named(call, limit);
    const std::size_t wanted = granted(call.context().device, limit, value);
    // Work that is already queued keeps the old limit.
    if (!call.context().queue.is_idle()) call.wait_all();
    current = wanted;
  });
}

cudaError_t cudaGetDeviceCount(int* count) {
  return answer(__func__, [&] { out(count) = 1; });
}

cudaError_t cudaGetDevice(int* device) {
  return answer(__func__, [&] { out(device) = 0; });
}

cudaError_t cudaSetDevice(int device) {
  return answer(__func__, [&] { require_device(device); });
}

cudaError_t cudaInitDevice(int device, unsigned /*device_flags*/, unsigned /*flags*/) {
  return answer(__func__, [&] { require_device(device); });
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wishes*/) {
  return answer(__func__, [&] { out(device) = 0; });
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return answer(__func__, [&] {
    require_device(device);
    require_device(peer);
    out(can) = 0;
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
  return answer(__func__, [] { require(false, cudaErrorInvalidDevice); });
}

cudaError_t cudaDriverGetVersion(int* version) {
  return answer(__func__, [&] { out(version) = CUDART_VERSION; });
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  return answer(__func__, [&] { out(version) = CUDART_VERSION; });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return api(__func__, [&](Call& call) { call.context().device_flags = flags; });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return api(__func__,
             [&](Call& call) { out(flags) = call.context().device_flags | cudaDeviceMapHost; });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return api(__func__, [&](Call& call) { call.context().cache_config = config; });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* config) {
  return api(__func__, [&](Call& call) { out(config) = call.context().cache_config; });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
  return answer(__func__, [&] { out(config) = cudaSharedMemBankSizeFourByte; });
}

// These tune or measure hardware, and have no effect that a program can see.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*config*/) { return cudaSuccess; }
cudaError_t cudaCtxResetPersistingL2Cache() { return cudaSuccess; }
cudaError_t cudaProfilerStart() { return cudaSuccess; }
cudaError_t cudaProfilerStop() { return cudaSuccess; }

}  // extern "C"
}  // namespace cdplab::execute::host
