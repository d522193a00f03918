// Allocating, freeing and asking about memory.

#include <algorithm>
#include <cstddef>
#include <utility>

#include "execute/host/call_text.hpp"
#include "execute/host/host_buffers.hpp"
#include "execute/host/transfers.hpp"
#include "model/h100.hpp"
#include "sim/address.hpp"

namespace cdplab::execute::host {
namespace {

std::size_t pitch_for(std::size_t width) {
  constexpr std::size_t kAlignment = 512;
  return (width + kAlignment - 1) / kAlignment * kAlignment;
}

void allocate_block(Call& call, void** pointer, Block::Sort sort, std::size_t bytes,
                    unsigned flags = 0, std::size_t pitch = 0) {
  void*& answer = out(pointer);
  if (bytes == 0) return;
  const SourceLocation& where = call.where();
  answer = call.context().memory.add({.sort = sort,
                                      .size = bytes,
                                      .flags = flags,
                                      .pitch = pitch,
                                      .name = allocated_name(call.source(), where.line),
                                      .allocated_at = where});
}

cudaError_t allocate_now(const char* name, void** pointer, Block::Sort sort, std::size_t bytes,
                         unsigned flags = 0) {
  return api(name, [&](Call& call) {
    call.forbid_in_capture();
    allocate_block(call, pointer, sort, bytes, flags);
  });
}

// As on a GPU, this waits for all work, which may still use the block.
void free_now(Call& call, void* pointer) {
  call.forbid_in_capture();
  call.context().memory.mark_freed(address_of(pointer), call.where());
  call.wait_all();
}

cudaError_t free_block(const char* name, void* pointer, bool pinned) {
  return api(name, [&](Call& call) {
    if (pointer == nullptr) return;
    call.context().memory.check_free(address_of(pointer), pinned);
    free_now(call, pointer);
  });
}

const Block* live_block(Call& call, const void* pointer) {
  const Block* block = call.context().memory.find(address_of(pointer));
  return block == nullptr || block->is_freed ? nullptr : block;
}

const Block& host_block(Call& call, const void* pointer) {
  const Block* block = live_block(call, pointer);
  require(block != nullptr && block->sort != Block::Sort::kDevice);
  return *block;
}

cudaMemoryType memory_type(Call& call, const void* pointer) {
  if (const Block* block = live_block(call, pointer)) {
    if (block->sort == Block::Sort::kDevice) return cudaMemoryTypeDevice;
    return block->sort == Block::Sort::kManaged ? cudaMemoryTypeManaged : cudaMemoryTypeHost;
  }
  const auto extent = call.context().device.extent(address_of(pointer));
  if (!extent || address_of(pointer) == extent->start + extent->size)
    return cudaMemoryTypeUnregistered;
  return extent->kind == sim::MemoryKind::kMapped ? cudaMemoryTypeManaged : cudaMemoryTypeDevice;
}

// Where managed pages live changes only their speed.
cudaError_t take_hint(const char* name, const void* pointer) {
  return api(name,
             [&](Call& call) { require(memory_type(call, pointer) == cudaMemoryTypeManaged); });
}

}  // namespace

extern "C" {

cudaError_t cudaMalloc(void** pointer, size_t bytes) {
  return allocate_now(__func__, pointer, Block::Sort::kDevice, bytes);
}

cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  return allocate_now(__func__, pointer, Block::Sort::kManaged, bytes, flags);
}

cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  return allocate_now(__func__, pointer, Block::Sort::kPinned, bytes);
}

cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags) {
  return allocate_now(__func__, pointer, Block::Sort::kPinned, bytes, flags);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return api(__func__, [&](Call& call) {
    call.forbid_in_capture();
    require(
        width <= h100::kMemoryBytes && height <= h100::kMemoryBytes / std::max<size_t>(width, 1),
        cudaErrorMemoryAllocation);
    const std::size_t row = out(pitch) = pitch_for(width);
    allocate_block(call, pointer, Block::Sort::kDevice, row * height, 0, row);
  });
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* array, cudaExtent extent) {
  const cudaError_t error = api(__func__, [&](Call& /*call*/) {
    out(array) = {.xsize = extent.width, .ysize = extent.height};
  });
  if (error != cudaSuccess) return error;
  return cudaMallocPitch(
      static_cast<void**>(pointer_to(address_of(array) + offsetof(cudaPitchedPtr, ptr))),
      static_cast<size_t*>(pointer_to(address_of(array) + offsetof(cudaPitchedPtr, pitch))),
      extent.width, extent.height * extent.depth);
}

cudaError_t cudaFree(void* pointer) { return free_block(__func__, pointer, false); }

cudaError_t cudaFreeHost(void* pointer) { return free_block(__func__, pointer, true); }

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
  return api(__func__, [&](Call& call) {
    std::ignore = call.stream(stream);
    allocate_block(call, pointer, Block::Sort::kDevice, bytes);
  });
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, size_t bytes, cudaMemPool_t /*pool*/,
                                    cudaStream_t stream) {
  return cudaMallocAsync(pointer, bytes, stream);
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return api(__func__, [&](Call& call) {
    if (pointer == nullptr) return;
    Allocations& memory = call.context().memory;
    memory.check_free(address_of(pointer), false);
    // A graph keeps its blocks for all its launches.
    if (!call.stream(stream).capture) memory.mark_freed(address_of(pointer), call.where());
  });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return api(__func__, [&](Call& /*call*/) {
    static auto* const the_pool = new_handle<cudaMemPool_t>();
    require_device(device);
    out(pool) = the_pool;
  });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return cudaDeviceGetDefaultMemPool(pool, device);
}

// The pool keeps nothing back, so there is nothing to tune or trim.
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t /*pool*/, cudaMemPoolAttr /*attribute*/,
                                    void* /*value*/) {
  return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t /*pool*/, size_t /*bytes*/) { return cudaSuccess; }

cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned flags) {
  return api(__func__, [&](Call& call) {
    require(pointer != nullptr && bytes != 0);
    const void* last = pointer_to(address_of(pointer) + bytes - 1);
    require(live_block(call, pointer) == nullptr && live_block(call, last) == nullptr,
            cudaErrorHostMemoryAlreadyRegistered);
    const sim::Address start = address_of(pointer);
    const auto buffer = host_buffer_at(call.session(), start, bytes);
    SharedMemory& shared = call.session().shared();
    const bool is_shared = shared.overlaps(start, bytes);
    require(buffer && sim::window_of(start) == sim::Window::kHost &&
            (!is_shared || shared.data(start, bytes) != nullptr));
    // It would hide a block or a managed variable that the simulator may still be using.
    require(!call.context().memory.overlaps(start, bytes) &&
                memory_type(call, pointer) == cudaMemoryTypeUnregistered,
            cudaErrorHostMemoryAlreadyRegistered);
    if (!is_shared) call.session().order({wire::Do::kWatch, start, bytes});
    call.context().memory.add({.sort = Block::Sort::kRegistered,
                               .start = start,
                               .size = bytes,
                               .flags = flags,
                               .allocated_at = call.where()});
  });
}

cudaError_t cudaHostUnregister(void* pointer) {
  return api(__func__, [&](Call& call) {
    const Block* block = live_block(call, pointer);
    require(block != nullptr && block->sort == Block::Sort::kRegistered,
            cudaErrorHostMemoryNotRegistered);
    require(block->start == address_of(pointer));
    free_now(call, pointer);
  });
}

cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned /*flags*/) {
  return api(__func__, [&](Call& call) {
    host_block(call, on_host);
    out(on_device) = on_host;
  });
}

cudaError_t cudaHostGetFlags(unsigned* flags, void* pointer) {
  return api(__func__, [&](Call& call) {
    out(flags) = host_block(call, pointer).flags | cudaHostAllocMapped;
  });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
  return api(__func__, [&](Call& call) {
    const cudaMemoryType type = memory_type(call, pointer);
    void* same = pointer_to(address_of(pointer));
    const bool is_cudas = type != cudaMemoryTypeUnregistered;
    out(attributes) = {.type = type,
                       .device = is_cudas ? 0 : cudaInvalidDeviceId,
                       .devicePointer = is_cudas ? same : nullptr,
                       .hostPointer = type == cudaMemoryTypeDevice ? nullptr : same};
  });
}

cudaError_t cudaMemGetInfo(size_t* free, size_t* total) {
  return api(__func__, [&](Call& call) {
    if (free != nullptr) out(free) = h100::kFreeMemoryBytes - call.context().memory.device_bytes();
    if (total != nullptr) out(total) = h100::kMemoryBytes;
  });
}

cudaError_t cudaGetSymbolAddress(void** pointer, const void* symbol) {
  return api(__func__,
             [&](Call& call) { out(pointer) = pointer_to(symbol_extent(call, symbol).start); });
}

cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  return api(__func__, [&](Call& call) { out(bytes) = symbol_extent(call, symbol).size; });
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t /*stream*/, void* pointer, size_t /*bytes*/,
                                     unsigned /*flags*/) {
  return take_hint(__func__, pointer);
}

#if CUDART_VERSION >= 13000
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t /*bytes*/, cudaMemLocation /*place*/,
                                 unsigned /*flags*/, cudaStream_t /*stream*/) {
  return take_hint(__func__, pointer);
}

cudaError_t cudaMemAdvise(const void* pointer, size_t /*bytes*/, cudaMemoryAdvise /*advice*/,
                          cudaMemLocation /*place*/) {
  return take_hint(__func__, pointer);
}
#else
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t /*bytes*/, int /*device*/,
                                 cudaStream_t /*stream*/) {
  return take_hint(__func__, pointer);
}

cudaError_t cudaMemAdvise(const void* pointer, size_t /*bytes*/, cudaMemoryAdvise /*advice*/,
                          int /*device*/) {
  return take_hint(__func__, pointer);
}
#endif

}  // extern "C"
}  // namespace cdplab::execute::host
