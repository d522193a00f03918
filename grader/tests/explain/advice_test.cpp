// An answer with one mistake gets at most two errors, and the first points at the cause.

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "course/course.hpp"
#include "grade/grader.hpp"
#include "report/terminal.hpp"
#include "tests/marks.hpp"

namespace cdplab::explain {
namespace {

const std::filesystem::path kAnswers = CDPLAB_SOURCE_DIR "/grader/tests/explain/advice";

/// Each is `LAB/NAME.cu`.
std::vector<std::string> answers() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(kAnswers)) {
    if (entry.is_regular_file()) names.push_back(entry.path().lexically_relative(kAnswers));
  }
  std::ranges::sort(names);
  return names;
}

class OneMistake : public testing::TestWithParam<std::string> {};

TEST_P(OneMistake, IsToldOnceAtItsCause) {
  const std::filesystem::path name = GetParam();
  const std::string source = read_file(kAnswers / name);
  const course::Lab lab =
      course::Course({.root = CDPLAB_SOURCE_DIR}).load(name.parent_path().string());
  const grade::Result result =
      grade::Grader({}).grade(lab, {source, "answer.cu"}, {.cases = grade::Cases::kPublic});
  SCOPED_TRACE(report::format_result(result, {}));

  ASSERT_EQ(result.status, grade::Status::kFailed);
  EXPECT_LE(std::ranges::count(result.findings, Severity::kError, &Finding::severity), 2);
  const Finding& first = result.findings.at(0);
  EXPECT_EQ(places_of(first).at(0).where.line, scratch::marks_in(source, "CAUSE").at(0).line);
  EXPECT_TRUE(scratch::says_what_is_marked(first, source));
}

INSTANTIATE_TEST_SUITE_P(Advice, OneMistake, testing::ValuesIn(answers()), [](const auto& row) {
  return std::filesystem::path(row.param).stem().string();
});

}  // namespace
}  // namespace cdplab::explain
