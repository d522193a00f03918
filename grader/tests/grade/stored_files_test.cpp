/// @file
/// `stored_by_0.1.0/` holds a handout and an autograder's course as that release wrote them. The
/// marks and hashes here are the ones that it gave.

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "course/course.hpp"
#include "grade/grader.hpp"

namespace cdplab::grade {
namespace {

struct StoredCourse {
  const char* name;
  const char* lab;
  const char* lab_hash;  ///< Progress and class results are kept under it.
  std::size_t cases;
  std::map<std::string, double> scores;  ///< By file in the lab's `solutions/`.
};

const StoredCourse kStoredCourses[] = {
    {"handout",
     "10_quicksort",
     "8f612888876daada108f2c5948a10974b5b6e03f8dce02e7beee59dd5c8f881d",
     10,
     {{"quicksort.cu", 10}, {"wrong/element_left_out.cu", 7.78}, {"wrong/no_depth_limit.cu", 7.9}}},
    {"autograder",
     "08_heap_search",
     "d114d18249536b39587f4c12533b76ad3eafd6a4d8db4839df47d5767b2cc8df",
     7,
     {{"heap_search.cu", 20}, {"wrong/never_freed.cu", 14}, {"wrong/searched_serially.cu", 14}}},
};

class StoredByFirstRelease : public testing::TestWithParam<StoredCourse> {};

TEST_P(StoredByFirstRelease, LoadsAndGradesTheSame) {
  const std::filesystem::path root = CDPLAB_SOURCE_DIR;
  const course::Lab lab =
      course::Course({.root = root / "grader/tests/grade/stored_by_0.1.0" / GetParam().name})
          .load(GetParam().lab);
  EXPECT_EQ(lab.hash, GetParam().lab_hash);
  EXPECT_EQ(lab.cases.size(), GetParam().cases);
  Grader grader({});
  for (const auto& [file, score] : GetParam().scores) {
    const Result result =
        grader.grade(lab, {read_file(root / "solutions" / lab.folder / file), file});
    EXPECT_EQ(result.status, score == lab.points ? Status::kPassed : Status::kFailed) << file;
    EXPECT_DOUBLE_EQ(result.score, score) << file;
  }
}

INSTANTIATE_TEST_SUITE_P(Files, StoredByFirstRelease, testing::ValuesIn(kStoredCourses),
                         [](const auto& row) { return row.param.name; });

}  // namespace
}  // namespace cdplab::grade
