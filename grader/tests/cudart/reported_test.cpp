// Mistakes of the kinds that people report, each found at a marked line with the marked advice.

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "tests/cudart/runner.hpp"
#include "tests/marks.hpp"

namespace cdplab::cudart::test {
namespace {

std::vector<std::string> reported_mistakes() {
  std::vector<std::string> files = programs_in("reported", ".cu");
  std::erase_if(files, [](const std::string& file) { return file.ends_with(".good.cu"); });
  return files;
}

std::string name_of_file(const testing::TestParamInfo<std::string>& row) {
  return test_name(std::filesystem::path(row.param).stem());
}

class ReportedMistake : public testing::TestWithParam<std::string> {};

TEST_P(ReportedMistake, GetsItsKindAndAdvice) {
  const std::string source = read_file(kPrograms / GetParam());
  const Ran ran = cdplab_run({GetParam()});
  std::vector<Finding> at_marks;
  for (const scratch::Mark& mark : scratch::marks_in(source, "FAULT")) {
    std::istringstream kinds(mark.words);
    for (std::string kind; std::getline(kinds, kind, '|');) {
      std::ranges::copy(ran.found(kind_named(kind).value(), GetParam(), mark.line),
                        std::back_inserter(at_marks));
    }
  }
  ASSERT_FALSE(at_marks.empty()) << ran.err;
  EXPECT_TRUE(std::ranges::any_of(at_marks, [&](const Finding& finding) {
    return scratch::says_what_is_marked(finding, source);
  })) << ran.err;
}

INSTANTIATE_TEST_SUITE_P(Reported, ReportedMistake, testing::ValuesIn(reported_mistakes()),
                         name_of_file);

class ReportedTwin : public testing::TestWithParam<std::string> {};

TEST_P(ReportedTwin, IsNotAccused) {
  const Ran ran = cdplab_run({GetParam()});
  EXPECT_THAT(ran.out, testing::EndsWith("ok\n"));
  EXPECT_FALSE(has_error(ran.findings)) << ran.err;
  EXPECT_EQ(ran.status, 0) << ran.err;
}

INSTANTIATE_TEST_SUITE_P(Reported, ReportedTwin,
                         testing::ValuesIn(programs_in("reported", ".good.cu")), name_of_file);

}  // namespace
}  // namespace cdplab::cudart::test
