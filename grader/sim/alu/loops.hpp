/// @file
/// Turns a function of one lane's values into a loop over a warp.
///
/// The function takes its sources as the C++ types that it wants, perhaps after a Modifiers, and
/// the type that it returns decides how the result is extended.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <utility>

#include "sim/alu/format.hpp"
#include "sim/alu/operation.hpp"

namespace cdplab::sim::alu {

using Loop = void (*)(const Lanes&);

/// What a function returns to write both results.
struct TwoResults {
  Word first;
  Word second;
};

namespace detail {

template <auto Function, class Signature = decltype(Function)>
struct OneLane;

template <auto Function, class Result, class... Sources>
struct OneLane<Function, Result (*)(Sources...)> {
  using Indices = std::index_sequence_for<Sources...>;

  template <std::size_t... I>
  [[gnu::always_inline]] static Result compute(const Lanes& lanes, std::size_t lane,
                                               std::index_sequence<I...> /*sources*/) {
    return Function(from_word<Sources>(lanes.sources[I][lane])...);
  }
};

template <auto Function, class Result, class... Sources>
struct OneLane<Function, Result (*)(Modifiers, Sources...)> {
  using Indices = std::index_sequence_for<Sources...>;

  template <std::size_t... I>
  [[gnu::always_inline]] static Result compute(const Lanes& lanes, std::size_t lane,
                                               std::index_sequence<I...> /*sources*/) {
    return Function(std::bit_cast<Modifiers>(lanes.modifiers),
                    from_word<Sources>(lanes.sources[I][lane])...);
  }
};

template <auto Function>
[[gnu::always_inline]] inline void run_lane(const Lanes& lanes, std::size_t lane) {
  using Lane = OneLane<Function>;
  const auto result = Lane::compute(lanes, lane, typename Lane::Indices{});
  if constexpr (std::is_same_v<decltype(result), const TwoResults>) {
    lanes.results[0][lane] = result.first;
    lanes.results[1][lane] = result.second;
  } else {
    lanes.results[0][lane] = to_word(result);
  }
}

#ifdef __x86_64__
#define CDPLAB_VECTOR_TARGET gnu::target("avx2,fma,bmi,bmi2")
#define CDPLAB_WIDE_TARGET gnu::target("avx512f,avx512dq,avx512vl,avx512bw,fma,bmi,bmi2")
#else
#define CDPLAB_VECTOR_TARGET
#define CDPLAB_WIDE_TARGET
#endif

/// Which of those two targets this processor can run.
enum class Vectors : std::uint8_t { kNone, kNarrow, kWide };
Vectors vectors_of_processor();

template <auto Function>
[[gnu::always_inline]] inline void run_lanes(const Lanes& lanes) {
  if (lanes.mask == ~0U) {
    // A result is a whole source or apart from it, so lanes never depend on each other.
#pragma omp simd
    for (std::size_t lane = 0; lane < 32; ++lane) run_lane<Function>(lanes, lane);
    return;
  }
  for (std::uint32_t mask = lanes.mask; mask != 0; mask &= mask - 1)
    run_lane<Function>(lanes, std::countr_zero(mask));
}

template <auto Function>
[[gnu::flatten, CDPLAB_VECTOR_TARGET]] void vector_loop(const Lanes& lanes) {
  run_lanes<Function>(lanes);
}

template <auto Function>
[[gnu::flatten, CDPLAB_WIDE_TARGET]] void wide_loop(const Lanes& lanes) {
  run_lanes<Function>(lanes);
}

}  // namespace detail

/// The plain loop, which is small and quick to compile.
template <auto Function>
void each_lane(const Lanes& lanes) {
  for (std::uint32_t mask = lanes.mask; mask != 0; mask &= mask - 1) {
    detail::run_lane<Function>(lanes, std::countr_zero(mask));
  }
}

/// The loop for a common instruction, with a path for a full warp.
template <auto Function>
Loop fast_loop() {
  const detail::Vectors vectors = detail::vectors_of_processor();
  if (vectors == detail::Vectors::kWide) return detail::wide_loop<Function>;
  return vectors == detail::Vectors::kNarrow ? detail::vector_loop<Function> : each_lane<Function>;
}

/// Calls @p choose with a zero of the C++ type for @p format, of 16 bits or more. Bit formats
/// and floats count as unsigned.
template <class Choose>
Loop by_integer_type(Format format, Choose choose) {
  const bool sign = is_signed(format);
  if (width(format) == 16) return sign ? choose(std::int16_t{}) : choose(std::uint16_t{});
  if (width(format) == 32) return sign ? choose(std::int32_t{}) : choose(std::uint32_t{});
  return sign ? choose(std::int64_t{}) : choose(std::uint64_t{});
}

/// Likewise for `f32` and `f64`.
template <class Choose>
Loop by_float_type(Format format, Choose choose) {
  return format == Format::kF32 ? choose(float{}) : choose(double{});
}

[[nodiscard]] Operation make_operation(Loop loop, std::initializer_list<Format> sources,
                                       Modifiers modifiers = {});

}  // namespace cdplab::sim::alu
