#include "operands.hpp"

#include <map>
#include <mutex>
#include <random>

namespace cdplab::sim::alu::testing {
namespace {

using Word = std::uint64_t;
using Random = std::mt19937_64;  // The standard fixes its output, but not a distribution's.

enum class Kind { kPredicate, kInteger, kFloat, kHalves };

struct Source {
  Kind kind;
  unsigned bits;
  auto operator<=>(const Source&) const = default;
};

unsigned fraction_bits(unsigned bits) {
  if (bits == 16) return 10;
  return bits == 32 ? 23 : 52;
}

std::vector<Word> integer_edges(unsigned bits) {
  const Word top = Word{1} << (bits - 1);
  std::vector<Word> edges = {0,
                             1,
                             2,
                             3,
                             7,
                             8,
                             15,
                             16,
                             17,
                             24,
                             31,
                             32,
                             33,
                             63,
                             64,
                             65,
                             127,
                             128,
                             255,
                             256,
                             257,
                             2049,
                             0x7fff,
                             0x8000,
                             top,
                             -top + 1,
                             top - 1,
                             0xffff,
                             0x10000,
                             0x800000,
                             0x1000001,
                             0x7f80ff01,
                             0xffffffff,
                             0x100000000,
                             0x20000000000001,
                             0x8000008000000001};
  for (const Word small : {1, 2, 7, 32, 128, 129, 32768, 32769}) edges.push_back(-small);
  return edges;
}

std::vector<Word> float_edges(unsigned bits) {
  const unsigned fraction = fraction_bits(bits);
  const Word unit = Word{1} << fraction;  // The smallest normal number.
  const Word sign = Word{1} << (bits - 1);
  const Word infinity = sign - unit;
  const Word one = infinity >> 1 & infinity;
  const Word quiet = unit / 2;
  std::vector<Word> edges;
  for (const Word magnitude : {Word{0},
                               Word{1},
                               quiet,
                               unit - 1,
                               unit,
                               unit + 1,
                               one - unit,
                               one - 1,
                               one,
                               one + 1,
                               one + quiet,
                               one + unit,
                               one + unit + quiet / 2,
                               one + unit + quiet,
                               one - (fraction + 1) * unit,
                               one + 7 * unit,
                               one + 15 * unit,
                               one + 31 * unit,
                               one + 63 * unit,
                               infinity - 2 * unit,
                               infinity - 1,
                               infinity,
                               infinity + quiet}) {
    edges.push_back(magnitude);
    edges.push_back(magnitude ^ sign);
  }
  edges.insert(edges.end(), {infinity + 1, sign - 1, sign + infinity + quiet / 2 + 0x55,
                             infinity + quiet + quiet / 8 + 0x23});
  return edges;
}

std::vector<Word> edges_of(Source source) {
  if (source.kind == Kind::kPredicate) return {0, 1};
  if (source.kind == Kind::kInteger) return integer_edges(source.bits);
  if (source.kind == Kind::kFloat) return float_edges(source.bits);
  const std::vector<Word> halves = float_edges(16);
  std::vector<Word> pairs;
  pairs.reserve(halves.size());
  for (std::size_t i = 0; i < halves.size(); ++i) {
    pairs.push_back((halves[i] & 0xffff) | halves[(7 * i + 3) % halves.size()] << 16);
  }
  return pairs;
}

/// Often with a long run of zeros or ones at the bottom, which makes ties and carries.
Word random_pattern(Random& random, unsigned bits) {
  const Word low = (Word{1} << random() % bits) - 1;
  const Word value = random();
  switch (random() % 4) {
    case 0: return value & ~low;
    case 1: return value | low;
    default: return value;
  }
}

Word random_integer(Random& random, unsigned bits) {
  const Word value = random_pattern(random, bits);
  switch (random() % 4) {
    case 0: return value % 72 - 4;
    case 1: return static_cast<Word>(static_cast<std::int64_t>(value) >> random() % 64);
    default: return value;
  }
}

Word random_float(Random& random, unsigned bits) {
  const unsigned fraction = fraction_bits(bits);
  const int bias = (1 << (bits - fraction - 2)) - 1;
  // Exponents near 1, in the integers' ranges, at the ends of each format, and anywhere.
  const std::pair<int, int> ranges[] = {{-2, 5},    {-8, 16},   {0, 66},       {-27, 15},
                                        {-152, 30}, {-bias, 3}, {bias - 2, 3}, {-bias, 2 * bias}};
  const auto [lowest, count] = ranges[random() % std::size(ranges)];
  const Word sign_and_exponent =
      (lowest + bias + random() % count) ^ (random() % 2 * (2 * bias + 2));
  return sign_and_exponent << fraction |
         (random_pattern(random, fraction) & ((Word{1} << fraction) - 1));
}

Word random_value(Random& random, Source source) {
  if (source.kind == Kind::kPredicate) return random() % 2;
  if (source.kind == Kind::kInteger) return random_integer(random, source.bits);
  if (source.kind == Kind::kFloat) return random_float(random, source.bits);
  const Word low = random_float(random, 16) & 0xffff;
  return low | random_float(random, 16) << 16;
}

Word with_junk_above(Word value, Source source, Random& random) {
  if (source.kind == Kind::kPredicate || source.bits == 64) return value;
  return (value & ((Word{1} << source.bits) - 1)) | random() << source.bits;
}

Operands generate(const std::vector<Source>& sources, unsigned seed) {
  Operands operands{};
  Random random(sources.size() + operands.size() * seed);
  const std::size_t firsts = edges_of(sources[0]).size();
  const std::size_t crossed = firsts * (sources.size() > 1 ? edges_of(sources[1]).size() : 1);
  for (std::size_t s = 0; s < sources.size(); ++s) {
    const std::vector<Word> edges = edges_of(sources[s]);
    for (std::size_t i = 0; i < kCases; ++i) {
      Word value = random_value(random, sources[s]);
      if (i < crossed && s < 2) {
        value = edges[s == 0 ? i % firsts : i / firsts];
      } else if (i < crossed || (sources.size() > 1 && random() % 4 == 0)) {
        value = edges[random() % edges.size()];
      }
      operands[s][i] = with_junk_above(value, sources[s], random);
    }
  }
  return operands;
}

Kind kind_of(const Form& form, ptx::Type type) {
  if (type.family == ptx::Type::Family::kPredicate) return Kind::kPredicate;
  if (form.opcode.ends_with("f16x2")) return Kind::kHalves;
  return type.family == ptx::Type::Family::kFloat ? Kind::kFloat : Kind::kInteger;
}

}  // namespace

const Operands& operands_for(const Form& form, unsigned seed) {
  static std::mutex mutex;
  static std::map<std::pair<std::vector<Source>, unsigned>, Operands> cache;
  std::vector<Source> sources;
  sources.reserve(form.sources.size());
  for (const ptx::Type type : form.sources) sources.push_back({kind_of(form, type), type.bits});
  const std::scoped_lock lock(mutex);
  const std::pair key(sources, seed);
  if (!cache.contains(key)) cache.emplace(key, generate(sources, seed));
  return cache.at(key);
}

}  // namespace cdplab::sim::alu::testing
