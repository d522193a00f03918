/// @file
/// Checks directed rounding against the host's own, on more operands than the card was asked.
#include "sim/alu/soft_float.hpp"

#include <gtest/gtest.h>

#include <cfenv>
#include <cmath>

#include "answers.hpp"

namespace cdplab::sim::alu::testing {
namespace {

constexpr unsigned kRoundingSeeds = 8;

struct Direction {
  const char* suffix;
  int host_mode;
};

/// Volatile, so that the compiler keeps the arithmetic between the changes of mode.
template <class T>
T on_host(std::string_view name, int mode, const volatile T (&x)[3]) {
  volatile T result = 0;
  std::fesetround(mode);
  if (name == "add") result = x[0] + x[1];
  if (name == "mul") result = x[0] * x[1];
  if (name == "div") result = x[0] / x[1];
  if (name == "sqrt") result = std::sqrt(x[0]);
  if (name == "fma") result = std::fma(x[0], x[1], x[2]);
  std::fesetround(FE_TONEAREST);
  return result;
}

template <class T>
void expect_hosts_answers(const Form& form, int mode, const Operands& operands) {
  const Column simulated = simulated_answers(form, operands)[0];
  const std::string name = form.family();
  for (std::size_t i = 0; i < kCases; ++i) {
    const volatile T sources[] = {from_word<T>(operands[0][i]), from_word<T>(operands[1][i]),
                                  from_word<T>(operands[2][i])};
    const T expected = on_host(name, mode, sources);
    const bool agree = std::isnan(expected) ? std::isnan(from_word<T>(simulated[i]))
                                            : to_word(expected) == simulated[i];
    ASSERT_TRUE(agree) << form.name << ", case " << i;
  }
}

TEST(SoftFloat, RoundsInEachDirectionAsTheHostDoes) {
  for (const std::string name : {"add", "mul", "div", "sqrt", "fma"}) {
    for (const Direction direction :
         {Direction{".rz", FE_TOWARDZERO}, {".rm", FE_DOWNWARD}, {".rp", FE_UPWARD}}) {
      const Form single = form_named(name + direction.suffix + ".f32").value();
      const Form twice = form_named(name + direction.suffix + ".f64").value();
      for (unsigned seed = 1; seed <= kRoundingSeeds; ++seed) {
        expect_hosts_answers<float>(single, direction.host_mode, operands_for(single, seed));
        expect_hosts_answers<double>(twice, direction.host_mode, operands_for(twice, seed));
      }
    }
  }
}

TEST(SoftFloat, FmaKeepsWhatACancellationLeaves) {
  const double almost_one = 1 - 0x1p-53;
  EXPECT_EQ(rounded_fma(almost_one, almost_one, -(1 - 0x1p-52), {Format::kF64, Rounding::kZero}),
            to_word(0x1p-106));
}

TEST(SoftFloat, EveryHalfSurvivesWideningAndNarrowing) {
  for (Word bits = 0; bits <= 0xffff; ++bits) {
    const bool is_nan = (bits & 0x7fff) > 0x7c00;
    ASSERT_EQ(narrow(widen(bits, Format::kF16), Format::kF16), is_nan ? kNan16 : bits);
  }
}

}  // namespace
}  // namespace cdplab::sim::alu::testing
