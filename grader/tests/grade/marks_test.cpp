// Marks are paid for the work done.

#include <gmock/gmock.h>

#include "authoring/idle_answers.hpp"
#include "base/errors.hpp"
#include "grade/grader.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::grade {
namespace {

class Payment : public testing::Test {
 protected:
  Result grade(const std::string& source) {
    return grader_.grade(course_.lab(), {source, "add.cu"});
  }
  void drop_launch_rule() {
    course_.edit_manifest("[[check]]\nuse = \"launch-count\"\ncompare = \"at-most\"\n", "");
  }
  double best_for_idling() {
    double best = 0;
    for (const auto& idle : authoring::idle_answers(course_.lab()))
      best = std::max(best, grade(idle.source).score);
    return best;
  }

  scratch::ScratchCourse course_;

 private:
  Grader grader_{{}};
};

TEST_F(Payment, ACriterionThatNoCheckFeedsHasNoMarks) {
  drop_launch_rule();
  course_.edit_manifest("[kernel]", "weights = { result = 60, safety = 20 }\n[kernel]");
  EXPECT_THAT(grade(scratch::kScratchSolution).criteria,
              testing::ElementsAre(testing::FieldsAre("result", 7.5, 7.5, 3),
                                   testing::FieldsAre("safety", 2.5, 2.5, 3)));
  course_.edit_manifest("result = 60, safety = 20", "result = 0, safety = 0");
  EXPECT_THROW(grade(scratch::kScratchSolution), InputError);
}

TEST_F(Payment, ARaceThatSpoilsEveryCaseKeepsThreeTenths) {
  drop_launch_rule();
  course_.edit_manifest("[[case]]\nname = \"none\"\narguments = { n = 0, in = [], out = [] }", "");
  const std::string racy =
      scratch::replaced(scratch::kScratchSolution, "+ 1;", "+ 1; out[0] = -in[threadIdx.x];");
  const Result result = grade(racy);
  EXPECT_THAT(result.cases.at(0).failed_criteria, testing::ElementsAre("result", "safety"));
  EXPECT_DOUBLE_EQ(result.score, 3);
}

TEST_F(Payment, IdlingEarnsMarksOnlyWhereNothingThatTheSolutionDoesIsChecked) {
  EXPECT_LE(best_for_idling(), 1);
  course_.edit_manifest("arrays = [\"out\"]", "arrays = [\"in\"]");
  EXPECT_GT(best_for_idling(), 1);
}

class Junk : public testing::TestWithParam<const char*> {};

TEST_P(Junk, EarnsATenthAtMost) {
  const course::Lab lab = course::Course({.root = CDPLAB_SOURCE_DIR}).load(GetParam());
  const std::string source =
      read_file(std::string(CDPLAB_SOURCE_DIR "/grader/tests/grade/junk/") + GetParam() + ".cu");
  const Result result = Grader({}).grade(lab, {source, "junk.cu"});
  EXPECT_EQ(result.ran_on.size(), 1);
  EXPECT_LE(result.score, result.max_score / 10);
}

INSTANTIATE_TEST_SUITE_P(OurLabs, Junk, testing::Values("tail_sum", "sparse_rows"));

}  // namespace
}  // namespace cdplab::grade
