// What the host compiler's ThreadSanitizer pass calls, and the C library's functions over ranges.

#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstring>

#include "cudart/accesses.hpp"

// NOLINTBEGIN(readability-identifier-naming,bugprone-macro-parentheses)

#define CDPLAB_NOTE(pointer, bytes, sort) \
  cdplab::cudart::note_access(pointer, bytes, cdplab::cudart::sort, __builtin_return_address(0))

#define CDPLAB_ACCESSES(bytes)                                                        \
  void __tsan_read##bytes(void* at) { CDPLAB_NOTE(at, bytes, kPlainRead); }           \
  void __tsan_write##bytes(void* at) { CDPLAB_NOTE(at, bytes, kPlainWrite); }         \
  void __tsan_volatile_read##bytes(void* at) { CDPLAB_NOTE(at, bytes, kStrongRead); } \
  void __tsan_volatile_write##bytes(void* at) { CDPLAB_NOTE(at, bytes, kStrongWrite); }

// The pass leaves the atomic operation itself to us. The strongest order serves for every other.
#define CDPLAB_UPDATE(bits, T, name, builtin)                     \
  T __tsan_atomic##bits##_##name(T* at, T value, int /*order*/) { \
    CDPLAB_NOTE(at, sizeof(T), kStrongRead);                      \
    CDPLAB_NOTE(at, sizeof(T), kStrongWrite);                     \
    return builtin(at, value, __ATOMIC_SEQ_CST);                  \
  }

#define CDPLAB_SWAP(bits, T, name)                                                               \
  bool __tsan_atomic##bits##_##name(T* at, T* expected, T value, int /*order*/, int /*other*/) { \
    CDPLAB_NOTE(at, sizeof(T), kStrongRead);                                                     \
    const bool is_swapped = __atomic_compare_exchange_n(at, expected, value, false,              \
                                                        __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);     \
    if (is_swapped) CDPLAB_NOTE(at, sizeof(T), kStrongWrite);                                    \
    return is_swapped;                                                                           \
  }

#define CDPLAB_ATOMICS(bits, T)                                     \
  T __tsan_atomic##bits##_load(T* at, int /*order*/) {              \
    CDPLAB_NOTE(at, sizeof(T), kStrongRead);                        \
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);                   \
  }                                                                 \
  void __tsan_atomic##bits##_store(T* at, T value, int /*order*/) { \
    CDPLAB_NOTE(at, sizeof(T), kStrongWrite);                       \
    __atomic_store_n(at, value, __ATOMIC_SEQ_CST);                  \
  }                                                                 \
  CDPLAB_UPDATE(bits, T, exchange, __atomic_exchange_n)             \
  CDPLAB_UPDATE(bits, T, fetch_add, __atomic_fetch_add)             \
  CDPLAB_UPDATE(bits, T, fetch_sub, __atomic_fetch_sub)             \
  CDPLAB_UPDATE(bits, T, fetch_and, __atomic_fetch_and)             \
  CDPLAB_UPDATE(bits, T, fetch_or, __atomic_fetch_or)               \
  CDPLAB_UPDATE(bits, T, fetch_xor, __atomic_fetch_xor)             \
  CDPLAB_UPDATE(bits, T, fetch_nand, __atomic_fetch_nand)           \
  CDPLAB_SWAP(bits, T, compare_exchange_strong)                     \
  CDPLAB_SWAP(bits, T, compare_exchange_weak)

extern "C" {

CDPLAB_ACCESSES(1)
CDPLAB_ACCESSES(2)
CDPLAB_ACCESSES(4)
CDPLAB_ACCESSES(8)
CDPLAB_ACCESSES(16)
CDPLAB_ATOMICS(8, std::uint8_t)
CDPLAB_ATOMICS(16, std::uint16_t)
CDPLAB_ATOMICS(32, std::uint32_t)
CDPLAB_ATOMICS(64, std::uint64_t)

void __tsan_init() {}
void __tsan_read_range(void* at, std::size_t bytes) { CDPLAB_NOTE(at, bytes, kPlainRead); }
void __tsan_write_range(void* at, std::size_t bytes) { CDPLAB_NOTE(at, bytes, kPlainWrite); }
void __tsan_vptr_update(void** at, void* /*table*/) { CDPLAB_NOTE(at, sizeof *at, kPlainWrite); }
void __tsan_atomic_thread_fence(int /*order*/) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int /*order*/) {}

void* __wrap_memmove(void* to, const void* from, std::size_t bytes) {
  CDPLAB_NOTE(from, bytes, kPlainRead);
  CDPLAB_NOTE(to, bytes, kPlainWrite);
  return std::memmove(to, from, bytes);
}

[[gnu::alias("__wrap_memmove")]] void* __wrap_memcpy(void* to, const void* from, std::size_t bytes);

void* __wrap_memset(void* to, int value, std::size_t bytes) {
  CDPLAB_NOTE(to, bytes, kPlainWrite);
  return std::memset(to, value, bytes);
}

int __wrap_memcmp(const void* left, const void* right, std::size_t bytes) {
  CDPLAB_NOTE(left, bytes, kPlainRead);
  CDPLAB_NOTE(right, bytes, kPlainRead);
  return std::memcmp(left, right, bytes);
}

std::size_t __wrap_fread(void* to, std::size_t size, std::size_t count, std::FILE* file) {
  const std::size_t done = std::fread(to, size, count, file);
  CDPLAB_NOTE(to, size * done, kPlainWrite);
  return done;
}

std::size_t __wrap_fwrite(const void* from, std::size_t size, std::size_t count, std::FILE* file) {
  CDPLAB_NOTE(from, size * count, kPlainRead);
  return std::fwrite(from, size, count, file);
}

ssize_t __wrap_read(int file, void* to, std::size_t bytes) {
  const ssize_t done = read(file, to, bytes);
  if (done > 0) CDPLAB_NOTE(to, done, kPlainWrite);
  return done;
}

ssize_t __wrap_write(int file, const void* from, std::size_t bytes) {
  CDPLAB_NOTE(from, bytes, kPlainRead);
  return write(file, from, bytes);
}

}  // extern "C"

// NOLINTEND(readability-identifier-naming,bugprone-macro-parentheses)
