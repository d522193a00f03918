/// @file
/// What callers rely on besides the answers: lanes, operand descriptions and refusals.
#include "sim/alu/operation.hpp"

#include <gtest/gtest.h>

#include <cfenv>

#include "answers.hpp"
#include "sim/alu/atomic.hpp"

namespace cdplab::sim::alu::testing {
namespace {

using Family = ptx::Type::Family;
using Warp = std::array<std::uint64_t, 32>;

constexpr std::uint64_t kUntouched = 0x5a5a5a5a5a5a5a5a;

/// Runs one warp's worth of cases with the result written over the first source.
Warp run_in_place(const Form& form, std::size_t first, std::uint32_t mask) {
  const Operation operation = find_operation(form.opcode, form.pair_result).value();
  const Operands& operands = operands_for(form);
  Warp both{};
  Warp second{};
  Warp table{};
  table.fill(form.table.value_or(0));
  for (unsigned i = 0; i < 32; ++i)
    both[i] = (mask >> i & 1) != 0 ? operands[0][first + i] : kUntouched;
  operation.run({.sources = {both.data(), &operands[1][first], &operands[2][first],
                             form.table ? table.data() : &operands[3][first]},
                 .results = {both.data(), second.data()},
                 .mask = mask,
                 .modifiers = operation.modifiers});
  return both;
}

TEST(Lanes, EveryMaskGivesTheWholeWarpsAnswersAndLeavesOtherLanesAlone) {
  for (const Form& form : all_forms()) {
    if (form.is_atomic()) continue;
    const Column expected = simulated_answers(form, operands_for(form))[0];
    for (const std::size_t first : {0, 2048, 4064}) {
      for (const std::uint32_t mask : {1U, 0x80000000U, 0x7fffffffU, 0x00a5f002U, ~0U}) {
        Warp wanted{};
        for (unsigned i = 0; i < 32; ++i)
          wanted[i] = (mask >> i & 1) != 0 ? expected[first + i] : kUntouched;
        ASSERT_EQ(run_in_place(form, first, mask), wanted) << form.name << " under " << mask;
      }
    }
  }
}

TEST(Lanes, PartialWarpsAgreeWithWholeOnesOnEveryCase) {
  constexpr std::uint32_t kParts[] = {1, ~1U};
  for (const Form& form : all_forms()) {
    const Operands& operands = operands_for(form);
    EXPECT_TRUE(simulated_answers(form, operands, kParts) == simulated_answers(form, operands))
        << form.name;
  }
}

TEST(Lanes, DirectedRoundingLeavesTheHostsModeAlone) {
  const Form form = form_named("fma.rm.f64").value();
  EXPECT_NE(simulated_answers(form, operands_for(form))[0], Column{});
  EXPECT_EQ(std::fegetround(), FE_TONEAREST);
}

TEST(FindOperation, SaysHowToReadEachSource) {
  const Operation mad = find_operation("mad.wide.s32").value();
  EXPECT_EQ(mad.source_count, 3U);
  EXPECT_EQ(mad.source_types[1], (ptx::Type{Family::kSigned, 32}));
  EXPECT_EQ(mad.source_types[2], (ptx::Type{Family::kSigned, 64}));
  EXPECT_EQ(find_operation("cvt.rzi.s32.f64").value().source_types[0],
            (ptx::Type{Family::kFloat, 64}));
  EXPECT_EQ(find_operation("shl.b64").value().source_types[1], (ptx::Type{Family::kUnsigned, 32}));
  EXPECT_EQ(find_operation("selp.f32").value().source_types[2].family, Family::kPredicate);
}

TEST(FindOperation, TakesFlagsInAnyOrder) {
  EXPECT_EQ(find_operation("fma.ftz.sat.rz.f32").value().modifiers,
            find_operation("fma.rz.ftz.sat.f32").value().modifiers);
}

TEST(FindOperation, RefusesWhatItDoesNotSimulate) {
  for (const char* opcode : {"",
                             ".",
                             "add",
                             "add.",
                             "add..s32",
                             "add.s32.",
                             "ADD.S32",
                             "add.s32.s32",
                             "add.rn.rz.f32",
                             "add.ftz.ftz.f32",
                             "add.bf16",
                             "add.s8",
                             "mul.s32",
                             "mul.wide.s64",
                             "fma.f32",
                             "div.f32",
                             "cvt.s32.f32",
                             "cvt.f32.s32",
                             "cvt.f32.f64",
                             "cvt.rn.relu.f16.f32",
                             "max.NaN.f32",
                             "setp.s32",
                             "setp.lt.b32",
                             "sin.f32",
                             "sin.approx.f64",
                             "ld.global.u32",
                             "vadd4.u32"}) {
    EXPECT_FALSE(find_operation(opcode).has_value()) << opcode;
  }
  EXPECT_FALSE(find_operation("add.s32", true).has_value());
}

TEST(FindAtomic, RefusesWhatItDoesNotSimulate) {
  EXPECT_EQ(find_atomic("add", "bf16"), nullptr);
  EXPECT_EQ(find_atomic("min", "f32"), nullptr);
  EXPECT_EQ(find_atomic("inc", "u64"), nullptr);
  EXPECT_EQ(find_atomic("cas", "b128"), nullptr);
}

}  // namespace
}  // namespace cdplab::sim::alu::testing
