/// @file
/// Integer arithmetic. Whatever may overflow is computed on unsigned words, which wrap.
#include "sim/alu/families.hpp"
#include "sim/alu/index_loops.hpp"

namespace cdplab::sim::alu {
namespace {

template <class T>
T wrapping_add(Word a, Word b) {
  return static_cast<T>(a + b);
}

template <class T>
T wrapping_sub(Word a, Word b) {
  return static_cast<T>(a - b);
}

template <class T>
T wrapping_neg(Word a) {
  return static_cast<T>(0 - a);
}

template <class T>
T wrapping_abs(T a) {
  return a < T{1} ? wrapping_neg<T>(to_word(a)) : a;
}

/// The narrowest unsigned type that holds a @p T and is not promoted to `int`.
template <class T>
using Wrapping = std::conditional_t<sizeof(T) <= 4, std::uint32_t, Word>;

template <class T>
T mad_lo(Wrapping<T> a, Wrapping<T> b, Wrapping<T> c) {
  return static_cast<T>(a * b + c);
}

template <class T>
T mul_lo(Wrapping<T> a, Wrapping<T> b) {
  return static_cast<T>(a * b);
}

/// The product of two narrow values fits, and is extended as they were.
template <class T>
Word mul_wide(T a, T b) {
  return to_word(a) * to_word(b);
}

Word mul_hi(Modifiers m, Word a, Word b) { return high_product(a, b, m.type); }

Word add_perhaps_saturating(Modifiers m, Word a, Word b) {
  if (!m.sat) return extend(a + b, m.type);
  return saturate(integer_value(a, m.type) + integer_value(b, m.type), m.type);
}

Word saturating_sub(std::int32_t a, std::int32_t b) {
  return saturate(SignedWide{a} - b, Format::kS32);
}

Word mad_hi(Modifiers m, Word a, Word b, Word c) {
  return add_perhaps_saturating(m, mul_hi(m, a, b), c);
}

template <class T>
Word mad_wide(T a, T b, Word c) {
  using Short = std::conditional_t<std::is_signed_v<T>, std::int32_t, std::uint32_t>;
  const Word sum = mul_wide(a, b) + c;
  return sizeof(T) == sizeof(std::uint16_t) ? to_word(static_cast<Short>(sum)) : sum;
}

enum ProductPart : std::uint8_t { kLowPart, kHighPart, kWholeProduct };

Word mul24(Modifiers m, Word a, Word b) {
  const Word product = extend(a, 24, is_signed(m.type)) * extend(b, 24, is_signed(m.type));
  return extend(m.mode == kHighPart ? product >> 16 : product, m.type);
}

Word mad24(Modifiers m, Word a, Word b, Word c) {
  return add_perhaps_saturating(m, mul24(m, a, b), c);
}

/// A double holds the quotient of narrower integers closely enough to cut it, and has vectors.
template <class T>
T quotient_of(T a, T b) {
  if constexpr (sizeof(T) == sizeof(Word)) return a / b;
  return static_cast<T>(static_cast<double>(a) / static_cast<double>(b));
}

template <class T>
T integer_quotient(T a, T b) {
  const bool negates = std::is_signed_v<T> && b == static_cast<T>(-1);
  const T quotient = quotient_of<T>(a, b == 0 || negates ? T{1} : b);
  return b == 0 ? static_cast<T>(-1) : negates ? wrapping_neg<T>(to_word(a)) : quotient;
}

template <class T>
T integer_remainder(T a, T b) {
  const T whole = mul_lo<T>(Wrapping<T>(integer_quotient(a, b)), Wrapping<T>(b));
  return b == 0 ? static_cast<T>(-1) : wrapping_sub<T>(to_word(a), to_word(whole));
}

template <class T>
T integer_min(T a, T b) {
  return a < b ? a : b;
}

template <class T>
T integer_max(T a, T b) {
  return a < b ? b : a;
}

Word sum_of_absolute_difference(Modifiers m, Word a, Word b, Word c) {
  const bool a_is_less = integer_value(a, m.type) < integer_value(b, m.type);
  return extend(c + (a_is_less ? b - a : a - b), m.type);
}

}  // namespace

Operation decode_integer_sum(Suffixes& suffixes) {
  if (suffixes.has("cc")) return decode_with_carry(suffixes);
  const Format type = suffixes.require_type(kIntegerFormats);
  const bool adds = suffixes.name() == "add";
  if (type == Format::kS32 && suffixes.take("sat")) {
    return make_operation(adds ? each_lane<add_perhaps_saturating> : each_lane<saturating_sub>,
                          {type, type}, {.type = type, .sat = true});
  }
  const Loop loop = by_integer_type(type, [adds]<class T>(T) {
    return adds ? index_loop<T, IndexForm::kAdd, wrapping_add<T>>()
                : index_loop<T, IndexForm::kSub, wrapping_sub<T>>();
  });
  return make_operation(loop, {type, type});
}

Operation decode_integer_mul(Suffixes& suffixes) {
  const Format type = suffixes.require_type(kIntegerFormats);
  const std::uint8_t part = suffixes.require_any({"lo", "hi", "wide"});
  suffixes.require(part != kWholeProduct || width(type) < 64);
  if (part == kHighPart) return make_operation(each_lane<mul_hi>, {type, type}, {.type = type});
  const Loop loop = by_integer_type(type, [part]<class T>(T) {
    return part == kLowPart ? index_loop<T, IndexForm::kMul, mul_lo<T>>()
                            : index_loop<T, IndexForm::kWideMul, mul_wide<T>>();
  });
  return make_operation(loop, {type, type});
}

Operation decode_integer_mad(Suffixes& suffixes) {
  if (suffixes.has("cc")) return decode_with_carry(suffixes);
  const Format type = suffixes.require_type(kIntegerFormats);
  const std::uint8_t part = suffixes.require_any({"lo", "hi", "wide"});
  if (part == kHighPart) {
    return make_operation(each_lane<mad_hi>, {type, type, type},
                          {.type = type, .sat = type == Format::kS32 && suffixes.take("sat")});
  }
  if (part == kWholeProduct) {
    suffixes.require(width(type) < 64);
    const Loop loop = by_integer_type(
        type, []<class T>(T) { return index_loop<T, IndexForm::kWideMad, mad_wide<T>>(); });
    return make_operation(loop, {type, type, doubled(type)});
  }
  return make_operation(
      by_integer_type(type, []<class T>(T) { return index_loop<T, IndexForm::kMad, mad_lo<T>>(); }),
      {type, type, type});
}

Operation decode_mul24(Suffixes& suffixes) {
  const Format type = suffixes.require_type(kInteger32Formats);
  Modifiers m{.type = type, .mode = suffixes.require_any({"lo", "hi"})};
  if (suffixes.name() == "mul24") return make_operation(each_lane<mul24>, {type, type}, m);
  m.sat = type == Format::kS32 && m.mode == kHighPart && suffixes.take("sat");
  return make_operation(each_lane<mad24>, {type, type, type}, m);
}

Operation decode_integer_division(Suffixes& suffixes) {
  const Format type = suffixes.require_type(kIntegerFormats);
  const bool divides = suffixes.name() == "div";
  const Loop loop = by_integer_type(type, [divides]<class T>(T) -> Loop {
    return divides ? fast_loop<integer_quotient<T>>() : fast_loop<integer_remainder<T>>();
  });
  return make_operation(loop, {type, type});
}

Operation decode_integer_sign(Suffixes& suffixes) {
  const Format type = suffixes.require_type(kSignedFormats);
  const bool negates = suffixes.name() == "neg";
  const Loop loop = by_integer_type(type, [negates]<class T>(T) {
    using Signed = std::make_signed_t<T>;
    return negates ? fast_loop<wrapping_neg<Signed>>() : fast_loop<wrapping_abs<Signed>>();
  });
  return make_operation(loop, {type});
}

Operation decode_integer_extreme(Suffixes& suffixes) {
  const Format type = suffixes.require_type(kIntegerFormats);
  const bool least = suffixes.name() == "min";
  const Loop loop = by_integer_type(type, [least]<class T>(T) {
    return least ? fast_loop<integer_min<T>>() : fast_loop<integer_max<T>>();
  });
  return make_operation(loop, {type, type});
}

Operation decode_sad(Suffixes& suffixes) {
  const Format type = suffixes.require_type(kIntegerFormats);
  return make_operation(each_lane<sum_of_absolute_difference>, {type, type, type}, {.type = type});
}

}  // namespace cdplab::sim::alu
