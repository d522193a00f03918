// In first_release/, cdplab 0.1.0 wrote `graded` with `grade in --roster gradebook.csv`, and
// `sharded` with two shards. Their pages are cut to a line, and files that no command reads are
// left out. Never write them again with a later release.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/files.hpp"
#include "base/process.hpp"
#include "lms/csv.hpp"
#include "support.hpp"

namespace cdplab::cohort {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class FirstRelease : public testing::Test {
 protected:
  void SetUp() override {
    fs::copy(CDPLAB_SOURCE_DIR "/grader/tests/cohort/first_release", scratch_.path(),
             fs::copy_options::recursive);
  }

  [[nodiscard]] fs::path path(const std::string& name) const { return scratch_.path() / name; }

  Finished run(std::vector<std::string> argv) const {
    argv.insert(argv.begin(), built_program());
    return run_program(
        {.argv = std::move(argv),
         .folder = scratch_.path(),
         .environment = {{"CDPLAB_ROOT", path("course")}, {"XDG_CACHE_HOME", path("cache")}}});
  }

  Finished grade(const std::string& out) const {
    return run({"grade", "in", "--roster", "gradebook.csv", "--out", out, "--gpu=off"});
  }

  Finished merge(const std::string& out) const {
    return run({"merge", "in", "--roster", "gradebook.csv", "--out", out});
  }

  [[nodiscard]] lms::Cells uploaded_cells(const std::string& out) const {
    lms::Cells cells;
    for (const lms::Row& row : lms::parse_csv(read_file(path(out) / "canvas-import.csv"), ',')) {
      if (row.line > 2) cells.push_back(row.cells.at(3));
    }
    return cells;
  }

 private:
  TemporaryFolder scratch_;
};

TEST_F(FirstRelease, IsGradedAgainWithItsMarksAndUploadsRemembered) {
  // 12 is the mark that 0.1.0 uploaded, and 7 was entered by hand.
  write_file(path("gradebook.csv"),
             "Student,ID,Section,Bump (7)\nPoints Possible,,,20.00\n"
             "Zoë,101,A,20.00\nKen,102,A,12.00\nIvo,103,A,7.00\n");
  write_file(path("in/satoken_102_902_bump.cu"), read_file(path("in/retizoe_101_901_bump.cu")));
  const Finished graded = grade("graded");
  ASSERT_EQ(graded.exit.status, 0) << graded.err;
  EXPECT_THAT(graded.out, HasSubstr("0 were already graded"));
  EXPECT_THAT(uploaded_cells("graded"), ElementsAre("20", "20", "7.00"));
  const std::vector<lms::Row> changes = lms::parse_csv(read_file(path("graded/changes.csv")), ',');
  ASSERT_EQ(changes.size(), 2);
  EXPECT_THAT(changes[1].cells,
              ElementsAre("102", "Ken", "bump", "6", "10", HasSubstr("the submission changed")));
}

TEST_F(FirstRelease, IsReplayedOnAppeal) {
  const Finished appeal = run({"appeal", "graded", "102"});
  EXPECT_EQ(appeal.exit.status, 0) << appeal.err;
  EXPECT_THAT(appeal.out, AllOf(HasSubstr("Recorded: failed, 6 of 10, with cdplab 0.1.0"),
                                HasSubstr("agrees with the recorded result")));
}

TEST_F(FirstRelease, IsMergedAsItWasGraded) {
  // A new release may also bring a lab that has further cases.
  const fs::path lab = path("course/labs/01_bump/lab.toml");
  write_file(lab, read_file(lab) + "# Revised.\n");
  for (const std::string out : {"sharded", "graded"}) {
    const Finished merged = merge(out);
    ASSERT_EQ(merged.exit.status, 0) << merged.err;
    EXPECT_THAT(uploaded_cells(out), ElementsAre("20", "12", "0"));
    EXPECT_THAT(read_file(path(out) / "needs-review.csv"), HasSubstr("other-release"));
    EXPECT_EQ(read_file(path(out) / "feedback/102/bump.html"), "<p>The page of 0.1.0\n");
  }
  EXPECT_THAT(grade("sharded").out, HasSubstr("0 were already graded"));
  EXPECT_THAT(read_file(path("sharded/needs-review.csv")), Not(HasSubstr("other-release")));
}

TEST_F(FirstRelease, IsNotMergedUnderOtherPointsWeightsOrSeed) {
  for (const std::string line : {"points = 20", "weights = { safety = 1 }", "seed = 'another'"}) {
    write_file(path("course/course.toml"), "format = 1\n" + line);
    EXPECT_EQ(merge("sharded").exit.status, 3) << line;
    EXPECT_THAT(uploaded_cells("sharded"), ElementsAre("", "", "")) << line;
  }
}

TEST_F(FirstRelease, NeverStandsInForAShardOfThisRelease) {
  ASSERT_EQ(run({"grade", "in", "--roster", "gradebook.csv", "--shard", "2/2", "--out",
                 "sharded/shards/2", "--gpu=off"})
                .exit.status,
            0);
  EXPECT_EQ(merge("sharded").exit.status, 3);
  EXPECT_THAT(uploaded_cells("sharded"), ElementsAre("", "12", ""));
}

}  // namespace
}  // namespace cdplab::cohort
