/// @file
/// Logs the host's accesses to memory that the device can reach, and notices a host that polls.
#pragma once

#include <atomic>
#include <cstdint>

#include "cudart/link.hpp"

namespace cdplab::cudart {

enum AccessSort : std::uint8_t {
  kPlainRead = 0,
  kPlainWrite = 1,
  kStrongRead = 2,
  kStrongWrite = 3
};

/// The addresses whose accesses need a closer look: the shared memory or, at times, all.
struct Window {
  std::atomic<std::uint64_t> start;
  std::atomic<std::uint64_t> bytes;
};
[[gnu::visibility("hidden")]] extern Window examined;

/// Call it before each of the simulator's orders, which may let the program's code run.
void update_examined_window();

/// As wire::Do::kWatch.
void watch(std::uint64_t start, std::uint64_t bytes);

void examine_access(std::uint64_t address, std::uint64_t bytes, AccessSort sort,
                    const void* caller);

/// Comes before every access of host code, so the usual case must cost next to nothing.
[[gnu::always_inline]] inline void note_access(const volatile void* pointer, std::uint64_t bytes,
                                               AccessSort sort, const void* caller) {
  const auto address = reinterpret_cast<std::uint64_t>(pointer);
  if (address - examined.start.load(std::memory_order_relaxed) <
      examined.bytes.load(std::memory_order_relaxed)) [[unlikely]] {
    examine_access(address, bytes, sort, caller);
  }
}

}  // namespace cdplab::cudart

/// In a function that the user's code calls.
#define CDPLAB_NOTE(pointer, bytes, sort) \
  cdplab::cudart::note_access(pointer, bytes, cdplab::cudart::sort, __builtin_return_address(0))
