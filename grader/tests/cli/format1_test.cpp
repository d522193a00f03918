/// @file
/// `format1/` is what release 0.2.0 wrote for `course/` and `term.toml`: a handout in which a
/// student took a hint, passed and packed; a graded class; a question for PrairieLearn; and a
/// report. `autograder/` is its package's course for two of its own labs. The pages have lost their
/// styles and scripts, and `@HERE@` stands for the folder. Never write them anew.

#include <gmock/gmock.h>

#include "base/environment.hpp"
#include "cli/progress.hpp"
#include "grade/grader.hpp"
#include "lms/archive.hpp"
#include "lms/csv.hpp"
#include "report/recognise.hpp"
#include "tests/cli/run_cdplab.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::scratch {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Format1 : public testing::Test {
 protected:
  Format1() {
    fs::copy(CDPLAB_SOURCE_DIR "/grader/tests/cli/format1", path(""), fs::copy_options::recursive);
    for (int mention = 0; mention < 2; ++mention) {
      edit("graded/.state/course.json", "@HERE@", scratch_.path());
    }
  }

  [[nodiscard]] fs::path path(const std::string& name) const { return scratch_.path() / name; }
  [[nodiscard]] std::string read(const std::string& name) const { return read_file(path(name)); }
  void edit(const std::string& name, const std::string& old, const std::string& by) const {
    write_file(path(name), replaced(read(name), old, by));
  }

  [[nodiscard]] Finished run(std::vector<std::string> words) const {
    words.insert(words.begin(), cdplab_program());
    return run_program({.argv = std::move(words),
                        .folder = path(""),
                        .environment = {{"CDPLAB_ROOT", path("course")}, {"CDPLAB_COURSE", ""}}});
  }

  /// Through the handout's own script.
  [[nodiscard]] Finished launch(const std::string& command) const {
    const std::string programs =
        cdplab_program().parent_path().string() + ":" + environment_variable("PATH");
    return run_program({.argv = {"bash", path("handout/cdplab"), command},
                        .folder = path(""),
                        .environment = {{"PATH", programs}}});
  }

  [[nodiscard]] Finished on_class(const std::string& command) const {
    return run({command, "in", "--roster", "gradebook.csv", "--out", "graded"});
  }

  [[nodiscard]] lms::Cells uploaded_cells() const {
    lms::Cells cells;
    for (const lms::Row& row : lms::parse_csv(read("graded/canvas-import.csv"), ',')) {
      if (row.line > 2) cells.push_back(row.cells.at(3));
    }
    return cells;
  }

 private:
  TemporaryFolder scratch_;
};

TEST_F(Format1, AHandoutsProgressAndRecordedResultsStillHold) {
  EXPECT_THAT(launch("list").out, HasSubstr("passed 25/25"));
  EXPECT_THAT(launch("check").out, HasSubstr("PASSED  25/25"));
  EXPECT_EQ(launch("pack").exit.status, 0);
  edit("handout/labs/01_add/add.cu", "+ 1", "+ 2");
  EXPECT_THAT(launch("check").out, HasSubstr("out[0] is 6, and should be 5"));
  EXPECT_THAT(launch("hint").out, HasSubstr("That is every hint"));
}

TEST_F(Format1, AHandoutIsUpdatedWithItsCourseAndLosesNothingOfTheStudents) {
  write_file(path("handout/labs/01_add/README.md"), "My notes.");
  write_file(path("handout/labs/01_add/attempt.cu"), "// Mine.");
  edit("course/labs/01_add/lab.toml", "[4, 5, 6]", "[7, 8, 9]");
  EXPECT_THAT(run({"handout", "handout", "--update"}).err, HasSubstr("Name it with --course"));
  const Finished updated = run({"handout", "handout", "--update", "--course", "term.toml"});
  ASSERT_EQ(updated.exit.status, 0) << updated.err;

  EXPECT_THAT(read("handout/labs/01_add/lab.toml"), HasSubstr("[7, 8, 9]"));
  EXPECT_EQ(read("handout/labs/01_add/README.md"), "My notes.");
  EXPECT_EQ(read("handout/labs/01_add/attempt.cu"), "// Mine.");
  EXPECT_THAT(launch("check").out, HasSubstr("PASSED  25/25"));
  const course::Course course({.root = path("handout")});
  EXPECT_EQ(cli::Progress(course).of(course.load("add")).hints_seen.size(), 1);
}

TEST_F(Format1, AClassIsGradedAgainWithItsCourseMarksAndUploadsRemembered) {
  edit("gradebook.csv", "102,A,", "102,A,33.32");  // As it was uploaded.
  edit("gradebook.csv", "104,A,", "104,A,7.00");
  edit("in/satoken_102_902_add.cu", "+ 2", "+ 1");
  edit("graded/summary.txt", "overrides.", "overrides. My note.");
  const Finished graded = on_class("grade");
  ASSERT_EQ(graded.exit.status, 0) << graded.err;
  EXPECT_THAT(graded.out, HasSubstr("0 were already graded"));
  EXPECT_THAT(uploaded_cells(), ElementsAre("50", "50", "10", "7.00", "0"));
  EXPECT_THAT(read("graded/changes.csv"), HasSubstr("add,16.66,25,the submission changed"));
  std::string kept;
  lms::walk(path("graded/.state/before-upgrade-1.zip"),
            [&](const lms::Entry& entry) { kept += entry.read(entry.size); });
  EXPECT_THAT(kept, HasSubstr("My note."));
}

TEST_F(Format1, AClassKnowsItsAssignmentAndWhatItsOverridesWereFor) {
  ASSERT_EQ(run({"new", "plus", "--from", "add"}).exit.status, 0);
  EXPECT_THAT(run({"grade", "in", "--out", "graded", "--labs", "plus"}).err,
              HasSubstr("its own --out"));
  remove_all(path("course/labs/02_plus"));
  edit("in/brandtivo_103_903_add.cu", "+ 2", "+ 1");
  EXPECT_EQ(on_class("grade").exit.status, 0);
  EXPECT_THAT(read("graded/needs-review.csv"), HasSubstr("stale-override"));
}

TEST_F(Format1, AResultIsReplayedOnAppeal) {
  EXPECT_THAT(run({"appeal", "graded", "101"}).out,
              AllOf(HasSubstr("Recorded: passed, 25 of 25, with cdplab 0.2.0"),
                    HasSubstr("agrees with the recorded result")));
}

TEST_F(Format1, AClassIsMergedAsItWasGraded) {
  const std::string upload = read("graded/canvas-import.csv");
  const std::string page = read("graded/feedback/102/add.html");
  // A new release may also bring a lab that has further cases.
  edit("course/labs/01_add/lab.toml", "[kernel]", "# Revised.\n[kernel]");
  const Finished merged = on_class("merge");
  ASSERT_EQ(merged.exit.status, 0) << merged.err;
  EXPECT_EQ(read("graded/canvas-import.csv"), upload);
  EXPECT_EQ(read("graded/feedback/102/add.html"), page);
  EXPECT_THAT(read("graded/needs-review.csv"), HasSubstr("other-release"));
  EXPECT_THAT(on_class("grade").out, HasSubstr("0 were already graded"));
  EXPECT_THAT(read("graded/needs-review.csv"), Not(HasSubstr("other-release")));
}

TEST_F(Format1, AClassIsNotMergedUnderOtherPointsWeightsOrSeed) {
  const std::string term = read("term.toml");
  for (const auto& [old, by] : {std::pair("= 25", "= 20"), std::pair("safety = 2", "safety = 1"),
                                std::pair("autumn", "x")}) {
    write_file(path("term.toml"), replaced(term, old, by));
    EXPECT_EQ(on_class("merge").exit.status, 3) << by;
    EXPECT_EQ(uploaded_cells().at(0), "") << by;
  }
}

TEST_F(Format1, AResultNeverStandsInForAShardOfThisRelease) {
  ASSERT_EQ(run({"grade", "in", "--roster", "gradebook.csv", "--course", "term.toml", "--shard",
                 "1/5", "--out", "graded/shards/1"})
                .exit.status,
            0);
  EXPECT_EQ(on_class("merge").exit.status, 3);
  EXPECT_THAT(uploaded_cells(), ElementsAre("50", "", "10", "50", "0"));
}

TEST_F(Format1, OutputsMayBeWrittenAgain) {
  EXPECT_TRUE(report::is_report(read("report.json")));
  EXPECT_TRUE(report::is_page(read("graded/feedback/101/add.html")));
  const Finished made = run({"prairielearn", "prairielearn"});
  EXPECT_EQ(made.exit.status, 0) << made.err;
}

TEST_F(Format1, AnAutogradersLabsStillTellRightFromWrong) {
  const course::Course course({.root = path("autograder")});
  grade::Grader grader({});
  for (const auto& [name, wrong] :
       {std::pair("heap_search", "never_freed.cu"), std::pair("quicksort", "no_depth_limit.cu")}) {
    const course::Lab lab = course.load(name);
    const fs::path answers = fs::path(CDPLAB_SOURCE_DIR) / "solutions" / lab.folder;
    EXPECT_EQ(grader.grade(lab, {read_file(answers / (lab.name + ".cu")), "right"}).score, 10);
    EXPECT_EQ(grader.grade(lab, {read_file(answers / "wrong" / wrong), "wrong"}).status,
              grade::Status::kFailed);
  }
}

}  // namespace
}  // namespace cdplab::scratch
