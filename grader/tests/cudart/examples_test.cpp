// The manual's examples do what it says of them.

#include <gmock/gmock.h>

#include <algorithm>

#include "tests/cudart/runner.hpp"

namespace cdplab::cudart::test {
namespace {

using testing::EndsWith;
using testing::StartsWith;

Ran example(const std::string& name, const std::string& argument = "") {
  std::vector<std::string> arguments = {"docs/examples/" + name + ".cu"};
  if (!argument.empty()) arguments.insert(arguments.end(), {"--", argument});
  return cdplab_run(arguments, kRoot);
}

TEST(Examples, CountdownGreetsLevelByLevel) {
  const Ran ran = example("countdown");
  EXPECT_EQ(ran.out,
            "3 to go: greetings from thread 0\n3 to go: greetings from thread 1\n"
            "3 to go: greetings from thread 2\n2 to go: greetings from thread 0\n"
            "2 to go: greetings from thread 1\n1 to go: greetings from thread 0\n"
            "the host is back: no error\n");
  EXPECT_EQ(ran.err, "");
}

TEST(Examples, FamilyOverflowsThePrintfBufferInItsEighthGeneration) {
  int blocks = 0;
  for (int generations = 1; generations <= 8; ++generations) {
    SCOPED_TRACE(generations);
    blocks = 4 * blocks + 2;
    const Ran ran = example("family", std::to_string(generations));
    EXPECT_THAT(ran.out, EndsWith("\n" + std::to_string(blocks) + " blocks ran\n"));
    EXPECT_EQ(std::ranges::count(ran.out, '\n'), blocks + 1);
    EXPECT_EQ(ran.found(Kind::kPrintfOverflow).size(), generations == 8 ? 1 : 0);
    EXPECT_EQ(ran.status, 0) << ran.err;
  }
}

TEST(Examples, ImpatientParentRacesAndTheTailLaunchMendsIt) {
  const Ran wrong = example("impatient");
  EXPECT_EQ(wrong.out, "last: 0\n");
  EXPECT_EQ(wrong.found(Kind::kRace).size(), 1);
  const Ran mended = example("impatient", "tail");
  EXPECT_EQ(mended.out, "last: 49\n");
  EXPECT_EQ(mended.err, "");
}

TEST(Examples, StormLosesMostChildrenUnlessThePoolIsLarger) {
  const Ran wrong = example("storm");
  EXPECT_EQ(wrong.out, "2048 of 16384 children ran, and the host saw: no error\n");
  EXPECT_EQ(wrong.found(Kind::kLaunchFailed).size(), 1);
  EXPECT_EQ(wrong.status, 1);
  const Ran mended = example("storm", "16384");
  EXPECT_THAT(mended.out, StartsWith("16384 of 16384"));
  EXPECT_TRUE(mended.findings.empty()) << mended.err;
}

}  // namespace
}  // namespace cdplab::cudart::test
