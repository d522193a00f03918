/// @file
/// A run that takes the interpreter's shortcuts equals one that does every operation.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "sim/tracer.hpp"
#include "tests/analysis/probe.hpp"

namespace cdplab {
namespace {

/// No shortcut is taken while a tracer watches.
struct IdleTracer : sim::Tracer {
  void before(const sim::Cursor& /*cursor*/, const sim::Op& /*op*/) override {}
  void after(const sim::Cursor& /*cursor*/, const sim::Op& /*op*/) override {}
};

class RandomArithmetic {
 public:
  explicit RandomArithmetic(unsigned seed) : random_(seed) {}

  /// Variables of each width and sign, one of them unset in some lanes, in a loop with branches.
  std::string kernel_body() {
    std::string body =
        "__shared__ int tile[64]; if (t < 60) tile[t] = t * 7; __syncthreads();"
        "int i = t - 20, j; unsigned u = t * 2654435761u; long long w = -t;"
        "unsigned long long z = t; short s = t * 3000; if (t != 5) j = t;"
        "for (int lap = 0; lap < 3; ++lap) {";
    for (int line = 0; line < 12; ++line) {
      if (draw(4) == 0) body += fmt::format("if ({} & 2) ", pick({"i", "u", "t"}));
      body += fmt::format("{} = {};", pick({"i", "u", "w", "z", "s"}), expression(3));
    }
    return body + "} p[t] = i ^ u ^ s ^ w ^ w >> 32; p[t + 64] = z ^ z >> 32;";
  }

 private:
  unsigned draw(unsigned below) { return random_() % below; }
  std::string pick(const std::vector<std::string>& choices) {
    return choices[draw(choices.size())];
  }

  std::string expression(int depth) {
    if (depth == 0) return draw(60) == 0 ? "j" : pick({"i", "u", "w", "z", "s", "t", "lap", "3"});
    const std::string left = expression(depth - 1);
    const std::string right = expression(int(draw(depth)));
    const std::string wide = pick({"(long long)(int)", "(unsigned long long)(unsigned)"});
    switch (draw(6)) {
      case 0: return fmt::format("({} + ({}({}) << {}))", right, wide, left, 27 + draw(7));
      case 1: return fmt::format("({}({}) * {} + {})", wide, left, large_constant(), right);
      case 2: return fmt::format("(tile[({}) & 31] + {})", left, right);
      case 3: return fmt::format("({} * {} + {})", left, right, expression(0));
      default: return fmt::format("({} {} {})", left, pick({"+", "-", "^", "<", "*"}), right);
    }
  }

  std::string large_constant() { return pick({"12", "-12LL", "2147483647", "2147483649LL"}); }

  std::mt19937 random_;
};

std::vector<std::string> messages_of(const Run& run) {
  std::vector<std::string> messages;
  messages.reserve(run.findings.size());
  for (const Finding& finding : run.findings) messages.push_back(finding.message);
  return messages;
}

TEST(Shortcuts, ChangeNoValueFindingOrCountOfSteps) {
  int with_findings = 0;
  constexpr int kPrograms = 30;
  for (int seed = 0; seed < kPrograms; ++seed) {
    const std::string body = RandomArithmetic(seed).kernel_body();
    SCOPED_TRACE(body);
    const probe::Kernel kernel(body);
    const Job job = kernel.job({}, {41});
    const sim::Schedule schedule = sim::schedule_named("children-last");
    IdleTracer tracer;
    const cdplab::Run quick = execute::simulate(kernel.program(), job, schedule);
    const cdplab::Run whole =
        execute::simulate(kernel.program(), job, schedule, {.observers = {&tracer}});
    EXPECT_EQ(quick.arrays.at(0).bytes, whole.arrays.at(0).bytes);
    EXPECT_EQ(messages_of(quick), messages_of(whole));
    EXPECT_EQ(quick.work.steps, whole.work.steps);
    EXPECT_EQ(quick.work.instructions, whole.work.instructions);
    with_findings += int(!whole.findings.empty());
  }
  EXPECT_GT(with_findings, 0);
  EXPECT_LT(with_findings, kPrograms);
}

}  // namespace
}  // namespace cdplab
