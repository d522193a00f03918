/// @file
/// Loops for the 32-bit sums and products of which indices are made.
///
/// A compiler packs such values out of their 64-bit lanes and back, and with AVX2 that costs more
/// than the arithmetic. These compute in the lanes as they are.
#pragma once

#include <cstring>

#include "sim/alu/loops.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace cdplab::sim::alu {

enum class IndexForm : std::uint8_t { kAdd, kSub, kMul, kMad, kWideMul, kWideMad };

#ifdef __x86_64__
namespace detail {

using FourLanes [[gnu::vector_size(32)]] = Word;

[[gnu::always_inline, CDPLAB_VECTOR_TARGET]] inline FourLanes four_at(const Word* first) {
  FourLanes four;
  std::memcpy(&four, first, sizeof four);
  return four;
}

/// The whole product of each lane's lower halves, taken as @p T.
template <class T>
[[gnu::always_inline, CDPLAB_VECTOR_TARGET]] inline FourLanes product(FourLanes a, FourLanes b) {
  return FourLanes(std::is_signed_v<T> ? _mm256_mul_epi32(__m256i(a), __m256i(b))
                                       : _mm256_mul_epu32(__m256i(a), __m256i(b)));
}

template <class T, IndexForm Form, auto Function>
[[CDPLAB_VECTOR_TARGET]] void unpacked_loop(const Lanes& lanes) {
  using enum IndexForm;
  if (lanes.mask != ~0U) return each_lane<Function>(lanes);
  const auto [a, b, c, unused] = lanes.sources;
  Word* results = lanes.results[0];
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < 32; lane += 4) {
    const FourLanes x = four_at(a + lane);
    const FourLanes y = four_at(b + lane);
    FourLanes result = Form == kAdd ? x + y : Form == kSub ? x - y : product<T>(x, y);
    if (Form == kMad || Form == kWideMad) result += four_at(c + lane);
    // A product with 1 extends the lower half.
    if (Form != kWideMul && Form != kWideMad) result = product<T>(result, FourLanes{1, 1, 1, 1});
    std::memcpy(results + lane, &result, sizeof result);
  }
}

}  // namespace detail
#endif

/// Like fast_loop(), for a @p Function that computes that @p Form on values of type @p T.
template <class T, IndexForm Form, auto Function>
Loop index_loop() {
#ifdef __x86_64__
  if constexpr (sizeof(T) == sizeof(std::uint32_t)) {
    const bool has_vectors = detail::vectors_of_processor() != detail::Vectors::kNone;
    return has_vectors ? detail::unpacked_loop<T, Form, Function> : each_lane<Function>;
  }
#endif
  return fast_loop<Function>();
}

}  // namespace cdplab::sim::alu
