/// @file
/// Storage for registers, aligned so that no vector of the processor straddles two cache lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

namespace cdplab::sim {

template <class T>
struct LineAligned {
  using value_type = T;  // NOLINT(readability-identifier-naming)
  static constexpr std::align_val_t kLine{64};

  [[nodiscard]] T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), kLine));
  }
  void deallocate(T* block, std::size_t /*count*/) { ::operator delete(block, kLine); }
  bool operator==(const LineAligned&) const = default;
};

using LaneWords = std::vector<std::uint64_t, LineAligned<std::uint64_t>>;

}  // namespace cdplab::sim
