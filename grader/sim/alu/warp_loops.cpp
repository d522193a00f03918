#include "sim/alu/warp_loops.hpp"

#ifdef __x86_64__
#define CDPLAB_FOR_EACH_WIDTH gnu::target_clones("avx512f", "avx2", "default")
#else
#define CDPLAB_FOR_EACH_WIDTH
#endif

namespace cdplab::sim::alu {

[[CDPLAB_FOR_EACH_WIDTH]] void rebase_lanes(std::uint64_t* to, const std::uint64_t* from,
                                            const Rebase& rebase, std::uint32_t mask) {
  const Rebase of = rebase;
  if (mask == ~0U) {
#pragma omp simd
    for (std::uint64_t lane = 0; lane < 32; ++lane) to[lane] = of(from[lane]);
    return;
  }
#pragma omp simd
  for (std::uint64_t lane = 0; lane < 32; ++lane) {
    const std::uint64_t chosen = 0 - (std::uint64_t{mask} >> lane & 1);
    to[lane] = (of(from[lane]) & chosen) | (to[lane] & ~chosen);
  }
}

[[CDPLAB_FOR_EACH_WIDTH]] std::uint32_t true_lanes(const std::uint64_t* predicates) {
  std::uint64_t lanes = 0;
#pragma omp simd reduction(| : lanes)
  for (std::uint64_t lane = 0; lane < 32; ++lane) lanes |= (predicates[lane] & 1) << lane;
  return std::uint32_t(lanes);
}

[[CDPLAB_FOR_EACH_WIDTH]] std::uint32_t lanes_within(const std::uint64_t* addresses,
                                                     std::uint64_t start, std::uint64_t last,
                                                     std::uint64_t alignment) {
  // The top bit is set for an address that lies before the start, or past the last.
  const auto beyond = [=](std::uint64_t address) {
    return (address - start) | (start + last - address);
  };
  std::uint64_t any_beyond = 0;
  std::uint64_t any_bits = 0;
#pragma omp simd reduction(| : any_beyond, any_bits)
  for (std::uint64_t lane = 0; lane < 32; ++lane) {
    any_beyond |= beyond(addresses[lane]);
    any_bits |= addresses[lane];
  }
  if (any_beyond >> 63 == 0 && (any_bits & (alignment - 1)) == 0) return ~0U;

  std::uint64_t outside = 0;
#pragma omp simd reduction(| : outside)
  for (std::uint64_t lane = 0; lane < 32; ++lane) {
    const std::uint64_t misfit = addresses[lane] & (alignment - 1);
    outside |= (beyond(addresses[lane]) | (0 - misfit)) >> 63 << lane;
  }
  return ~std::uint32_t(outside);
}

[[CDPLAB_FOR_EACH_WIDTH]] void find_distances(std::int32_t* distances,
                                              const std::uint64_t* addresses, std::uint64_t origin,
                                              std::uint32_t mask) {
#pragma omp simd
  for (std::uint32_t lane = 0; lane < 32; ++lane) {
    const std::uint32_t chosen = 0 - (mask >> lane & 1);
    distances[lane] = std::int32_t(std::uint32_t(addresses[lane] - origin) & chosen);
  }
}

}  // namespace cdplab::sim::alu
