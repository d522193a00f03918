/// @file
/// The device heap, and the copies and fills that device code queues.

#include <fmt/core.h>

#include <array>
#include <new>
#include <utility>

#include "sim/runtime/call.hpp"
#include "sim/runtime/streams.hpp"

namespace cdplab::sim {
namespace {

Address allocate_on_heap(const Call& call, std::uint64_t bytes) {
  Machine& machine = call.machine;
  const std::size_t heap = machine.limits.heap_bytes;
  if (!machine.runtime.heap.take(bytes, heap)) {
    ++machine.runtime.heap_refusals;
    machine.report(
        call.fault(Problem::kHeapFull,
                   fmt::format("{} bytes, while blocks and the allocator's waste take {} of its {}",
                               bytes, machine.runtime.heap.taken(), heap)));
    return 0;
  }
  Region* region = machine.memory.allocate(RegionKind::kHeap, bytes, false);
  if (region == nullptr) throw std::bad_alloc();
  region->allocated_at = call.site();
  machine.memory_in_use += sizeof(Region);
  machine.budget.spend_on_bytes(2 * bytes);
  ++machine.work.heap_allocations;
  machine.progress.note_change();
  return region->start;
}

std::uint64_t heap_malloc(const Call& call) { return allocate_on_heap(call, call.argument(0)); }

std::uint64_t heap_cuda_malloc(const Call& call) {
  const Address address = allocate_on_heap(call, call.argument(1));
  if (address == 0) return call.state().last_error = kErrorMemoryAllocation;
  call.write(call.argument(0), sizeof address, address);
  return kSuccess;
}

std::uint64_t heap_free(const Call& call) {
  const Address address = call.argument(0);
  if (address == 0) return kSuccess;
  Region* region = call.machine.memory.find(address);
  const bool is_block =
      region != nullptr && region->kind == RegionKind::kHeap && region->start == address;
  if (!is_block || !region->is_live) {
    Fault fault = call.fault(is_block ? Problem::kDoubleFree : Problem::kNotHeapBlock);
    fault.region = region;
    call.machine.report(fault);
    return kErrorInvalidValue;
  }
  region->freed_at = call.site();
  call.machine.announce(&Observer::on_free, *region, call.thread());
  call.machine.runtime.heap.give_back(region->size);
  call.machine.progress.note_change();
  region->release();
  return kSuccess;
}

bool is_private(Address address) {
  return window_of(address) == Window::kLocal || window_of(address) == Window::kShared;
}

CudaError refuse_private(const Call& call, const char* what) {
  return call.refuse(kErrorInvalidValue, Problem::kRefusedCall,
                     fmt::format("{} is refused: it runs later, as a grid of its own, which cannot "
                                 "reach local or shared memory",
                                 what));
}

std::uint64_t queue_transfer(const Call& call, Work work, std::uint64_t stream_handle) {
  const StreamId stream = resolve_stream(call, stream_handle);
  if (stream == kNoStream) return kErrorInvalidResourceHandle;
  call.enqueue({.work = std::move(work), .stream = stream});
  return kSuccess;
}

/// @param kind_argument The stream follows it.
std::uint64_t queue_copy(const Call& call, const Copy& copy, std::size_t kind_argument) {
  constexpr int kDeviceToDevice = 3;
  constexpr int kDefault = 4;
  const int kind = call.argument<int>(kind_argument);
  if (kind != kDeviceToDevice && kind != kDefault) {
    return call.refuse(kErrorInvalidMemcpyDirection, Problem::kRefusedCall,
                       "a copy is refused: device code can copy only from device to device");
  }
  if (is_private(copy.to) || is_private(copy.from)) return refuse_private(call, "a copy");
  return queue_transfer(call, copy, call.argument(kind_argument + 1));
}

std::uint64_t queue_fill(const Call& call, const Fill& fill, std::size_t stream_argument) {
  if (is_private(fill.to)) return refuse_private(call, "a fill");
  return queue_transfer(call, fill, call.argument(stream_argument));
}

std::uint64_t copy_bytes(const Call& call) {
  return queue_copy(call, {call.argument(0), call.argument(1), call.argument(2)}, 3);
}

std::uint64_t copy_rows(const Call& call) {
  return queue_copy(call,
                    {.to = call.argument(0),
                     .from = call.argument(2),
                     .bytes = call.argument(4),
                     .rows = call.argument(5),
                     .to_pitch = call.argument(1),
                     .from_pitch = call.argument(3)},
                    6);
}

std::uint64_t fill_bytes(const Call& call) {
  return queue_fill(
      call,
      {.to = call.argument(0), .value = call.argument<std::uint32_t>(1), .bytes = call.argument(2)},
      3);
}

std::uint64_t fill_rows(const Call& call) {
  return queue_fill(call,
                    {.to = call.argument(0),
                     .value = call.argument<std::uint32_t>(2),
                     .bytes = call.argument(3),
                     .rows = call.argument(4),
                     .pitch = call.argument(1)},
                    5);
}

}  // namespace

std::span<const RuntimeFunction> memory_functions() {
  static constexpr auto kFunctions = std::to_array<RuntimeFunction>({
      {"malloc", heap_malloc},
      {"free", heap_free},
      {"cudaMalloc", heap_cuda_malloc},
      {"cudaFree", heap_free},
      {"cudaMemcpyAsync", copy_bytes, true},
      {"cudaMemcpy2DAsync", copy_rows, true},
      {"cudaMemsetAsync", fill_bytes, true},
      {"cudaMemset2DAsync", fill_rows, true},
  });
  return kFunctions;
}

}  // namespace cdplab::sim
