/// @file
/// Comparing and selecting.
#include <cmath>

#include "sim/alu/families.hpp"
#include "sim/alu/relation.hpp"
#include "sim/alu/soft_float.hpp"

namespace cdplab::sim::alu {
namespace {

/// `mode` holds a set of Relations, and above them how the outcome joins a predicate.
enum Joining : std::uint8_t { kJoinAnd, kJoinOr, kJoinXor };
constexpr unsigned kJoiningShift = 4;
constexpr Formats kComparedFormats = kValueFormats | kHalfFormats;

template <class T, unsigned Relations>
Word holds(T a, T b) {
  if constexpr ((Relations & kUnordered) != 0) return holds<T, 15 - Relations>(a, b) ^ 1;
  if constexpr (Relations == kLess) return a < b ? 1 : 0;
  if constexpr (Relations == kEqual) return a == b ? 1 : 0;
  if constexpr (Relations == kGreater) return a > b ? 1 : 0;
  if constexpr (Relations == (kLess | kEqual)) return a <= b ? 1 : 0;
  if constexpr (Relations == (kGreater | kEqual)) return a >= b ? 1 : 0;
  if constexpr (Relations == (kLess | kGreater)) return a < b || a > b ? 1 : 0;
  return relation_of(a, b) != kUnordered ? 1 : 0;
}

/// Narrow integers compare alike in the upper bits of a word, where vectors need not pack them.
template <class T, unsigned Relations>
Word holds_in_words(Word a, Word b) {
  if constexpr (std::is_floating_point_v<T>) {
    return holds<T, Relations>(from_word<T>(a), from_word<T>(b));
  } else {
    using Whole = std::conditional_t<std::is_signed_v<T>, std::int64_t, Word>;
    constexpr unsigned kUnusedBits = 8 * (sizeof(Word) - sizeof(T));
    return holds<Whole, Relations>(Whole(a << kUnusedBits), Whole(b << kUnusedBits));
  }
}

/// The loop for @p relations, which is one more than one of @p Each.
template <class T, unsigned... Each>
Loop comparison_loop(unsigned relations, std::integer_sequence<unsigned, Each...> /*all*/) {
  const Loop loops[] = {fast_loop<holds_in_words<T, Each + 1>>()...};
  return loops[relations - 1];
}

Loop plain_setp_loop(Modifiers m) {
  if (is_float(m.from)) {
    return by_float_type(m.from, [m]<class T>(T) {
      return comparison_loop<T>(m.mode, std::make_integer_sequence<unsigned, 14>{});
    });
  }
  return by_integer_type(m.from, [m]<class T>(T) {
    return comparison_loop<T>(m.mode, std::make_integer_sequence<unsigned, 6>{});
  });
}

/// Of an `f16x2`, this compares the lower halves.
bool comparison_holds(Modifiers m, Word a, Word b) {
  const Format format = is_half(m.from) ? Format::kF16 : m.from;
  const Relation relation = is_float(format)
                                ? relation_of(widen(a, format, m.ftz), widen(b, format, m.ftz))
                                : relation_of(integer_value(a, format), integer_value(b, format));
  return (m.mode & relation) != 0;
}

Word join_outcome(Modifiers m, bool outcome, Word predicate) {
  const Word bit = outcome ? 1 : 0;
  switch (m.mode >> kJoiningShift) {
    case kJoinAnd: return bit & predicate;
    case kJoinOr: return bit | predicate;
    default: return bit ^ predicate;
  }
}

Word set_predicate(Modifiers m, Word a, Word b, Word c) {
  return join_outcome(m, comparison_holds(m, a, b), c);
}

TwoResults set_two_predicates(Modifiers m, Word a, Word b, Word c) {
  const bool first = comparison_holds(m, a, b);
  const bool second = m.from == Format::kF16x2 ? comparison_holds(m, a >> 16, b >> 16) : !first;
  return {join_outcome(m, first, c), join_outcome(m, second, c)};
}

Word set_value(Modifiers m, Word a, Word b, Word c) {
  if (m.from == Format::kF16x2) {
    const Word truth = is_float(m.type) ? narrow(1, Format::kF16) : 0xffff;
    const TwoResults halves = set_two_predicates(m, a, b, c);
    return extend(halves.first * truth | halves.second * truth << 16, m.type);
  }
  const Word truth = is_float(m.type) ? narrow(1, m.type) : extend(~Word{0}, m.type);
  return set_predicate(m, a, b, c) * truth;
}

/// Without a predicate to join, `mode` says "and", which true leaves alone.
template <auto Joined>
auto unjoined(Modifiers m, Word a, Word b) {
  return Joined(m, a, b, 1);
}

std::uint8_t require_relations(Suffixes& suffixes, Format format) {
  // Each name's index is one less than its set of Relations.
  if (is_float(format)) {
    return 1 + suffixes.require_any({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan", "ltu", "equ",
                                     "leu", "gtu", "neu", "geu"});
  }
  if (kBitFormats.has(format)) {
    return suffixes.require_any({"eq", "ne"}) == 0 ? kEqual : kLess | kGreater;
  }
  if (!is_signed(format)) {
    if (const auto index = suffixes.take_any({"lo", "eq", "ls", "hi", "ne", "hs"}))
      return 1 + *index;
  }
  return 1 + suffixes.require_any({"lt", "eq", "le", "gt", "ne", "ge"});
}

Modifiers require_comparison(Suffixes& suffixes) {
  const Format from = suffixes.require_type(kComparedFormats);
  return {.from = from,
          .mode = require_relations(suffixes, from),
          .ftz = is_float(from) && from != Format::kF64 && suffixes.take("ftz")};
}

template <auto Joined>
Operation comparison_operation(Suffixes& suffixes, Modifiers m) {
  const auto joining = suffixes.take_any({"and", "or", "xor"});
  if (!joining) return make_operation(each_lane<unjoined<Joined>>, {m.from, m.from}, m);
  m.mode |= *joining << kJoiningShift;
  return make_operation(each_lane<Joined>, {m.from, m.from, Format::kPred}, m);
}

template <class T>
Word select_by_predicate(Word a, Word b, Word predicate) {
  return to_word(static_cast<T>(predicate != 0 ? a : b));
}

Word select_by_sign(Modifiers m, Word a, Word b, Word c) {
  const bool first =
      is_float(m.from) ? widen(c, m.from, m.ftz) >= 0 : integer_value(c, m.from) >= 0;
  return extend(first ? a : b, m.type);
}

enum FloatClass : std::uint8_t { kFinite, kInfinite, kNumber, kNotANumber, kNormal, kSubnormal };

template <class T>
bool is_in_class(Modifiers m, T a) {
  switch (m.mode) {
    case kFinite: return std::isfinite(a);
    case kInfinite: return std::isinf(a);
    case kNumber: return !std::isnan(a);
    case kNotANumber: return std::isnan(a);
    case kNormal: return std::isnormal(a) || a == 0;
    default: return std::fpclassify(a) == FP_SUBNORMAL;
  }
}

}  // namespace

Operation decode_setp(Suffixes& suffixes) {
  const Modifiers m = require_comparison(suffixes);
  if (suffixes.take_pair_result()) {
    suffixes.require(m.from != Format::kF16);
    Operation operation = comparison_operation<set_two_predicates>(suffixes, m);
    operation.has_second_result = true;
    return operation;
  }
  suffixes.require(m.from != Format::kF16x2);
  Operation operation = comparison_operation<set_predicate>(suffixes, m);
  if (operation.source_count == 2 && !m.ftz && !is_half(m.from)) operation.run = plain_setp_loop(m);
  return operation;
}

Operation decode_set(Suffixes& suffixes) {
  const Format type = suffixes.require_type(kInteger32Formats | kHalfFormats |
                                            Formats::of(Format::kU16, Format::kS16, Format::kF32));
  Modifiers m = require_comparison(suffixes);
  m.type = type;
  if (type == Format::kF16x2) suffixes.require(m.from == type);
  if (type == Format::kU16 || type == Format::kS16) suffixes.require(m.from == Format::kF16);
  if (is_half(m.from)) suffixes.require(type == m.from || !is_float(type));
  return comparison_operation<set_value>(suffixes, m);
}

Operation decode_selp(Suffixes& suffixes) {
  const Format type = suffixes.require_type(kValueFormats);
  const Loop loop =
      by_integer_type(type, []<class T>(T) { return fast_loop<select_by_predicate<T>>(); });
  return make_operation(loop, {type, type, Format::kPred});
}

Operation decode_slct(Suffixes& suffixes) {
  const Format type = suffixes.require_type(kValueFormats);
  const Format from = suffixes.require_type(Formats::of(Format::kS32, Format::kF32));
  return make_operation(
      each_lane<select_by_sign>, {type, type, from},
      {.type = type, .from = from, .ftz = is_float(from) && suffixes.take("ftz")});
}

Operation decode_testp(Suffixes& suffixes) {
  const Format type = suffixes.require_type(kFloatFormats);
  const std::uint8_t mode =
      suffixes.require_any({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  const Loop loop =
      by_float_type(type, []<class T>(T) -> Loop { return each_lane<is_in_class<T>>; });
  return make_operation(loop, {type}, {.mode = mode});
}

}  // namespace cdplab::sim::alu
