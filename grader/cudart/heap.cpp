#include "cudart/heap.hpp"

#include <pthread.h>

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <map>
#include <mutex>
#include <new>

#include "cudart/link.hpp"
#include "cudart/user_code.hpp"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void* __libc_malloc(std::size_t bytes);
void* __libc_calloc(std::size_t count, std::size_t bytes);
void* __libc_realloc(void* block, std::size_t bytes);
void* __libc_memalign(std::size_t alignment, std::size_t bytes);
void __libc_free(void* block);
}
// NOLINTEND(readability-identifier-naming)

namespace cdplab::cudart {
namespace {

template <typename T>
struct UnseenAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming)

  UnseenAllocator() = default;
  template <typename U>
  explicit UnseenAllocator(const UnseenAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) {
    void* memory = __libc_malloc(count * sizeof(T));
    if (memory == nullptr) throw std::bad_alloc();
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, std::size_t /*count*/) { __libc_free(memory); }
  bool operator==(const UnseenAllocator&) const = default;
};

struct HeapBlock {
  std::uint64_t size = 0;
  std::uint64_t line = 0;
};

using HeapBlocks = std::map<std::uint64_t, HeapBlock, std::less<>,
                            UnseenAllocator<std::pair<const std::uint64_t, HeapBlock>>>;

std::mutex heap_lock;

// Never destroyed, since `free` is called to the very end.
HeapBlocks& heap_blocks() {
  alignas(HeapBlocks) static char storage[sizeof(HeapBlocks)];
  static auto* const blocks = new (storage) HeapBlocks;
  return *blocks;
}

// A walk of the stack is slow, so a program that allocates all the time gets only so many.
std::uint64_t allocating_line(const void* caller) {
  static std::atomic<int> walks_left = 20'000;
  thread_local bool is_walking = false;
  const std::uint64_t direct = line_before(caller);
  if (direct != 0 || the_link.control == nullptr || walks_left <= 0 || is_walking) return direct;
  --walks_left;
  is_walking = true;
  const std::uint64_t line = current_line();
  is_walking = false;
  return line;
}

void* remember(void* block, std::size_t bytes, const void* caller) {
  if (block == nullptr) {
    if (bytes != 0 && the_link.is_in_lab) {
      ask({.ask = wire::Ask::kOutOfMemory, .line = current_line()});
    }
    return nullptr;
  }
  const HeapBlock known{bytes, allocating_line(caller)};
  const std::lock_guard held(heap_lock);
  try {
    heap_blocks()[reinterpret_cast<std::uint64_t>(block)] = known;
  } catch (const std::bad_alloc&) {
    return block;  // It only goes unchecked.
  }
  return block;
}

void forget(void* block) {
  if (block == nullptr) return;
  const std::lock_guard held(heap_lock);
  heap_blocks().erase(reinterpret_cast<std::uint64_t>(block));
}

}  // namespace

std::optional<wire::Location> heap_block_at(std::uint64_t address) {
  const std::lock_guard held(heap_lock);
  auto after = heap_blocks().upper_bound(address);
  if (after == heap_blocks().begin()) return std::nullopt;
  const auto& [start, block] = *--after;
  if (address - start > block.size) return std::nullopt;
  return wire::Location{wire::Location::Area::kHeap, start, block.size, block.line};
}

void keep_heap_across_forks() {
  // A lab's `fork` is refused, and the report of that allocates.
  const auto lock = [] { the_link.is_in_lab ? void() : heap_lock.lock(); };
  const auto unlock = [] { the_link.is_in_lab ? void() : heap_lock.unlock(); };
  pthread_atfork(lock, unlock, unlock);
}

}  // namespace cdplab::cudart

extern "C" {

using cdplab::cudart::forget;
using cdplab::cudart::remember;

void* malloc(std::size_t bytes) noexcept {
  return remember(__libc_malloc(bytes), bytes, __builtin_return_address(0));
}

void* calloc(std::size_t count, std::size_t bytes) noexcept {
  return remember(__libc_calloc(count, bytes), count * bytes, __builtin_return_address(0));
}

void* realloc(void* block, std::size_t bytes) noexcept {
  forget(block);
  return remember(__libc_realloc(block, bytes), bytes, __builtin_return_address(0));
}

void* aligned_alloc(std::size_t alignment, std::size_t bytes) noexcept {
  return remember(__libc_memalign(alignment, bytes), bytes, __builtin_return_address(0));
}

int posix_memalign(void** block, std::size_t alignment, std::size_t bytes) noexcept {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  void* made = remember(__libc_memalign(alignment, bytes), bytes, __builtin_return_address(0));
  if (made == nullptr) return ENOMEM;
  *block = made;
  return 0;
}

void free(void* block) noexcept {
  forget(block);
  __libc_free(block);
}

}  // extern "C"
