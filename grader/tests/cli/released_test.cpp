/// @file
/// `released/handout` is what 0.1.0 wrote for the scratch course, after a student had asked it for
/// a hint and then passed. Never write it anew.

#include <gmock/gmock.h>

#include "base/environment.hpp"
#include "cli/progress.hpp"
#include "tests/cli/run_cdplab.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::scratch {
namespace {

using testing::HasSubstr;

class Released : public testing::Test {
 protected:
  Released() {
    std::filesystem::copy(CDPLAB_SOURCE_DIR "/grader/tests/cli/released/handout", handout_,
                          std::filesystem::copy_options::recursive);
  }

  /// Through the handout's own script.
  [[nodiscard]] Finished launch(const std::string& command) const {
    const std::string path =
        cdplab_program().parent_path().string() + ":" + environment_variable("PATH");
    return run_program(
        {.argv = {"bash", handout_ / "cdplab", command}, .environment = {{"PATH", path}}});
  }

  [[nodiscard]] std::size_t hints_seen() const {
    const course::Course course({.root = handout_});
    return cli::Progress(course).of(course.load("add")).hints_seen.size();
  }

  ScratchCourse course_;
  std::filesystem::path handout_ = course_.root() / "old";
};

TEST_F(Released, ItsProgressAndRecordedResultsStillHold) {
  EXPECT_THAT(launch("list").out, HasSubstr("passed 10/10"));
  EXPECT_THAT(launch("check").out, HasSubstr("PASSED  10/10"));
  write_file(handout_ / "labs/01_add/add.cu", replaced(kScratchSolution, "+ 1", "+ 2"));
  EXPECT_THAT(launch("check").out, HasSubstr("out[0] is 6, and should be 5"));
  EXPECT_THAT(launch("hint").out, HasSubstr("That is every hint"));
}

TEST_F(Released, AnUpdateRenewsItAndLosesNothingOfTheStudents) {
  const std::string old_launcher = read_file(handout_ / "cdplab");
  write_file(handout_ / "labs/01_add/README.md", "My notes.");
  write_file(handout_ / "labs/01_add/attempt.cu", "// Mine.");
  course_.edit_manifest("[4, 5, 6]", "[7, 8, 9]");
  const Finished updated = run_cdplab(course_.root(), {"handout", "old", "--update"});
  ASSERT_EQ(updated.exit.status, 0) << updated.err;

  EXPECT_NE(read_file(handout_ / "cdplab"), old_launcher);
  EXPECT_THAT(read_file(handout_ / "labs/01_add/lab.toml"), HasSubstr("[7, 8, 9]"));
  EXPECT_EQ(read_file(handout_ / "labs/01_add/add.cu"), kScratchSolution);
  EXPECT_EQ(read_file(handout_ / "labs/01_add/README.md"), "My notes.");
  EXPECT_EQ(read_file(handout_ / "labs/01_add/attempt.cu"), "// Mine.");
  EXPECT_THAT(launch("check").out, HasSubstr("PASSED  10/10"));
  EXPECT_EQ(hints_seen(), 1);
}

}  // namespace
}  // namespace cdplab::scratch
