/// @file
/// Inline PTX reaches the simulator unchecked by any assembler, so it may be anything at all.

#include "tests/analysis/inline_ptx.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "tests/analysis/random_ptx.hpp"

namespace cdplab::inline_ptx {
namespace {

using testing::HasSubstr;

struct Attempt {
  const char* name;
  std::string body;
  const char* message;  ///< Part of that of some finding.
  std::string before;
  std::uint32_t threads = 32;
};

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) {
    std::string copy = text;
    for (std::size_t at = 0; (at = copy.find('#')) != copy.npos;)
      copy.replace(at, 1, std::to_string(i));
    all += copy;
  }
  return all;
}

std::string for_ever(const std::string& body) { return "L0: " + body + " bra L0;"; }

std::string launch_of(const std::string& kernel, const std::string& block) {
  return call("__cudaCDP2LaunchDevice", {kernel, "0", "0x100000001", block, "0", "0"});
}

constexpr const char* kThroughPointer = "through a pointer";
constexpr const char* kOutsideLocal = "outside a local";

std::vector<Attempt> attempts_on_the_host() {
  return {
      {"Load", "ld.u64 %x2, [%host]; st.u64 [%array], %x2;", kThroughPointer},
      {"Store", "st.global.u64 [%host], 1;", kThroughPointer},
      {"Atomic", "atom.exch.b64 %x2, [%host], 1;", kThroughPointer},
      {"LoadAsConstant", "ld.const.u64 %x2, [%host]; st.u64 [%array], %x2;", kThroughPointer},
      {"OneLaneOfMany", "setp.eq.u32 %x3, %t, 9; selp.b64 %x2, %host, %array, %x3; st.u8 [%x2], 1;",
       kThroughPointer},
      {"PastManagedMemory", "st.u64 [%managed+40], 1;", "there are only elements 0 to 3"},
      {"PastTheFrame", "st.u64 [%SP+64], 1;", kOutsideLocal},
      {"BeforeTheFrame", "st.u64 [depot+-8], 1;", kOutsideLocal},
      {"PastTheArguments", "ld.param.u64 %x2, [host+8];", kOutsideLocal},
      {"PastALaunchBuffer", call("__cudaCDP2GetParameterBuffer", {"8", "8"}) + "st.u64 [%x2+8], 1;",
       kOutsideLocal},
      {"AsFormat", call("vprintf", {"%host", "0"}), kThroughPointer},
      {"AsString", "st.u64 [%local], %host;" + call("vprintf", {"%format", "%local"}),
       kThroughPointer},
      {"AsArguments", call("vprintf", {"%format", "%host"}), kThroughPointer},
      {"AsAssertion", call("__assertfail", {"%host"}), kThroughPointer},
      {"AsResult", call("__cudaCDP2Malloc", {"%host", "8"}), kThroughPointer},
      {"CopyFrom", call("__cudaCDP2MemcpyAsync", {"%array", "%host", "16", "4", "0"}),
       kThroughPointer},
      {"CopyTo", call("__cudaCDP2MemcpyAsync", {"%host", "%array", "16", "4", "0"}),
       kThroughPointer},
      {"FillOfALaterRow",
       "sub.s64 %x3, %host, %array;" +
           call("__cudaCDP2Memset2DAsync", {"%array", "%x3", "1", "8", "2", "0"}),
       kThroughPointer},
      {"FillOfAConstant", call("__cudaCDP2MemsetAsync", {"%format", "1", "8", "0"}),
       "may only read"},
      {"Free", call("free", {"%host"}), "did not return"},
      {"Call", call("%host", {}), "not a device function"},
      {"Launch", launch_of("%host", "0x100000001"), "not a kernel"},
      {"BranchPastATable", "table: .branchtargets L0; brx.idx 1, table;", "not a device function"},
      {"LaunchBoundsAboveTheCards", launch_of("wide", "0x4000000040"), "the limit is 1024",
       ".entry wide .maxntid 4096 { bar.sync 0; }"},
      {"VectorOf256", "mov.b64 %x2, {" + repeated("1, ", 255) + "1};", "does not support"},
  };
}

constexpr const char* kCostly = "still running after 20000 steps";
constexpr const char* kEndless = "a loop never ends";

std::vector<Attempt> attempts_on_the_limits() {
  const std::string count = "add.s64 %x1, %x1, 1;";
  return {
      {"Loop", for_ever(count), kEndless},
      {"LoopThroughATable", "table: .branchtargets L0; L0:" + count + "brx.idx 0, table;",
       kEndless},
      {"LargeHeapBlocks", for_ever(call("malloc", {"4000000"}) + call("free", {"%x2"})), kCostly,
       "", 1},
      {"LargeLaunchBuffers",
       for_ever(call("__cudaCDP2GetParameterBuffer", {"8", "32000"}) +
                call("__cudaCDP2LaunchDeviceV2", {"%x2", "0"})),
       kCostly},
      {"ManyRegisters", for_ever(count + "call wide;"), kCostly,
       ".func wide { .reg .b64 %r<9000>; ret;" + repeated("mov.b64 _, %r#;", 9000) + "}"},
      {"ManyArguments",
       for_ever(count + "{ .param .b8 a; call narrow, (" + repeated("a, ", 999) + "a); }"), kCostly,
       ".func narrow { }"},
      {"HugeFrame", "call huge;", "needs more than 8 MiB",
       ".func huge { .local .b8 all[500000]; }"},
      {"PointerIntoAFarCaller",
       "{ .param .b64 a; .param .b64 n; st.param.b64 [a], %local; st.param.b64 [n], 150; call "
       "down, (a, n); }",
       kEndless,
       ".func down(.param .b64 to, .param .b64 left) { .reg .b64 %a, %n, %p; ld.param.b64 %a, "
       "[to]; ld.param.b64 %n, [left]; sub.s64 %n, %n, 1; setp.eq.s64 %p, %n, 0; @%p bra L0;"
       "{ .param .b64 a; .param .b64 n; st.param.b64 [a], %a; st.param.b64 [n], %n; call down, (a, "
       "n); } L0: add.s64 %n, %n, 1; st.u64 [%a], %n; bra L0; }"},
      {"PollWithALargeFrame",
       ".local .b8 large[100000];" + for_ever(count + "ld.volatile.u32 %x2, [%array];"),
       "never comes"},
      {"RepeatedMistakes", for_ever(count + "ld.u32 %x2, [%array+512];"), kEndless},
      {"LongSearchesForOrder",
       "st.u32 [%array], %t; mad.lo.s64 %x3, %t, 4, %array;" +
           for_ever("bar.warp.sync -1; atom.add.u32 %x2, [%array], 1;"),
       kEndless, "", 64},
      {"LongFormat",
       call("malloc", {"60000"}) + "mov.u64 %x3, %x2;" +
           "L1: add.s64 %x4, %x3, %x0; st.v4.u64 [%x4], {-1, -1, -1, -1}; add.s64 %x0, %x0, 32; "
           "setp.lt.u64 %x5, %x0, 60000; @%x5 bra L1;" +
           call("vprintf", {"%x3", "0"}),
       kCostly, "", 1},
      {"RowsWithoutEnd", call("__cudaCDP2Memset2DAsync", {"%array", "0", "1", "8", "-1", "0"}),
       "20000 steps", "", 1},
      {"GridWithoutEnd",
       call("__cudaCDP2LaunchDevice", {"none", "0", "0xffff7fffffff", "0x100000001", "0", "0"}),
       "20000 steps", ".entry none { }", 1},
  };
}

class InlinePtx : public testing::TestWithParam<Attempt> {};

TEST_P(InlinePtx, IsStoppedWithAReason) {
  const Attempt& row = GetParam();
  const auto run = run_module(module_round(row.body, row.before), {.threads = row.threads});
  ASSERT_TRUE(run.has_value());
  EXPECT_THAT(run->findings,
              testing::Contains(testing::Field(&Finding::message, HasSubstr(row.message))))
      << (run->findings.empty() ? "nothing" : run->findings.back().message);
}

const auto kAttemptName = [](const auto& row) { return std::string(row.param.name); };
INSTANTIATE_TEST_SUITE_P(Host, InlinePtx, testing::ValuesIn(attempts_on_the_host()), kAttemptName);
INSTANTIATE_TEST_SUITE_P(Limits, InlinePtx, testing::ValuesIn(attempts_on_the_limits()),
                         kAttemptName);

TEST(InlinePtxFindings, OfOneSortAreBounded) {
  const auto run =
      run_module(module_round(repeated("\n.loc 1 1# 1\nld.u32 %x2, [%array+512];", 300)));
  ASSERT_TRUE(run.has_value());
  ASSERT_EQ(run->findings.size(), 200);
  EXPECT_EQ(run->findings.back().repeats, 100);
}

TEST(InlinePtxText, CannotAskForMoreMemoryThanItsLengthSuggests) {
  const std::string table = "table: .branchtargets " + repeated("L0, ", 999) + "L0;";
  EXPECT_TRUE(run_module(module_round(table + repeated("brx.idx 0, table;", 2))).has_value());
  EXPECT_FALSE(run_module(module_round(table + repeated("brx.idx 0, table;", 99))).has_value());
}

TEST(RandomInlinePtx, StaysInsideTheDeviceAndItsLimits) {
  std::map<Ending, int> endings;
  for (std::uint32_t seed = 0; seed < 600; ++seed) {
    RandomPtx random(seed);
    std::string body;
    for (std::uint32_t line = 0; line <= seed % 8; ++line) body += random.line() + "\n";
    SCOPED_TRACE(body);
    const auto run = run_module(module_round(body), setting_number(seed));
    ASSERT_TRUE(run.has_value());
    ++endings[run->ending];
  }
  EXPECT_GT(endings[Ending::kFinished], 100);
  EXPECT_GT(endings[Ending::kStopped], 100);
}

}  // namespace
}  // namespace cdplab::inline_ptx
