// What the host compiler's ThreadSanitizer pass calls.

#include <cstddef>
#include <cstdint>

#include "cudart/accesses.hpp"

// NOLINTBEGIN(readability-identifier-naming,bugprone-macro-parentheses)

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

}  // extern "C"

// NOLINTEND(readability-identifier-naming,bugprone-macro-parentheses)
