#include <gmock/gmock.h>

#include <set>

#include "base/environment.hpp"
#include "grade/grader.hpp"
#include "tests/cli/run_cdplab.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::scratch {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

class Instructor : public testing::Test {
 protected:
  Finished cdplab(const std::vector<std::string>& words) {
    return run_cdplab(course_.root(), words);
  }
  std::string verify_fails() {
    const Finished verified = cdplab({"verify", "--gpu=off"});
    EXPECT_EQ(verified.exit.status, 1);
    return verified.out;
  }

  ScratchCourse course_;
  fs::path handout_ = course_.root() / "out";
};

TEST_F(Instructor, VerifyChecksThePristineSkeletonNotTheStudentsFile) {
  course_.write("labs/01_add/add.cu", kScratchSolution);
  EXPECT_EQ(cdplab({"verify", "--gpu=off"}).exit.status, 0);
  course_.write("labs/01_add/add.skeleton", std::string(kScratchSolution) + "// TODO\n");
  EXPECT_THAT(verify_fails(), HasSubstr("should fail a public case and score 0"));
}

TEST_F(Instructor, VerifyWantsAPublicCaseAndTheStatedReasonForEachWrongAnswer) {
  course_.write("solutions/01_add/wrong/a.cu", replaced(kScratchSolution, "+ 1", "+ 1 + *in / 99"));
  course_.write("solutions/01_add/wrong/b.cu",
                "// expect: race\n" + replaced(kScratchSolution, "+ 1", "+ 2"));
  course_.write("solutions/01_add/wrong/c.cu", "typo");
  course_.write("solutions/01_add/right/d.cu", kScratchSkeleton);
  EXPECT_THAT(verify_fails(),
              testing::AllOf(HasSubstr("a.cu should fail a public case"),
                             HasSubstr("b.cu should fail with race"),
                             HasSubstr("c.cu does not compile"), HasSubstr("d.cu should pass")));
}

TEST_F(Instructor, MutateWantsAPublicCaseOrAReasonForEachSurvivor) {
  // Only the hidden case has five elements, and none has more.
  course_.write("solutions/01_add/add.cu",
                "__global__ void add(const int* in, int* out, int n) {\n"
                "  n = min(n, 5);\n"
                "  while (n--) *out++ = *in++;\n"
                "}\n");
  const auto mutate_with = [&](const std::string& names) {
    course_.write("solutions/01_add/mutants.toml",
                  "format = 1\n[[equivalent]]\nwhy = 'n is small'\nmutants = [" + names + "]\n");
    remove_all(course_.root() / "kept");
    const Finished mutated = cdplab({"mutate", "--out", "kept"});
    return std::to_string(mutated.exit.status) + "\n" + mutated.out;
  };
  const std::string survivors = "'n = min(n, [[5 => 6]]);', '[[n = min(n, 5); => nothing]]'";
  EXPECT_THAT(mutate_with("'n = [[min => max]](n, 5);', 'gone'"),
              testing::AllOf(testing::StartsWith("1\nFAILED"), HasSubstr("line 2 survives"),
                             HasSubstr("line 2 is listed in mutants.toml, but fails"),
                             HasSubstr("the solution does not have:\n      gone\n")));
  EXPECT_THAT(mutate_with(survivors),
              testing::AllOf(testing::StartsWith("1\n"), HasSubstr("fails only a hidden case"),
                             HasSubstr("[[5 => 4]]"), Not(HasSubstr("survives"))));
  EXPECT_THAT(read_file(course_.root() / "kept/add_1.cu"), HasSubstr(" 4 "));

  course_.edit_manifest(
      "[[hint]]",
      "[[case]]\nname = 'five'\n"
      "arguments = { n = 5, in = [1, 2, 3, 4, 5], out = [0, 0, 0, 0, 0] }\n[[hint]]");
  EXPECT_THAT(mutate_with(survivors),
              testing::AllOf(testing::StartsWith("0\nok"), HasSubstr("killed, 2 equivalent")));
}

TEST_F(Instructor, MutateRefusesASolutionThatFails) {
  course_.write("solutions/01_add/add.cu",
                replaced(kScratchSolution, "out[threadIdx.x]", "out[9]"));
  const Finished mutated = cdplab({"mutate"});
  EXPECT_EQ(mutated.exit.status, 2);
  EXPECT_THAT(mutated.err, HasSubstr("no solution that passes"));
}

TEST_F(Instructor, ANewLabVerifiesAtOnceAndOverwritesNothing) {
  const std::vector<std::string> words = {"new", "plus", "--from", "add", "--course", "own"};
  ASSERT_EQ(cdplab(words).exit.status, 0);
  EXPECT_THAT(read_file(course_.root() / "own/labs/02_plus/lab.toml"), HasSubstr("\"Plus\""));
  EXPECT_EQ(cdplab({"--course", "own", "verify", "plus", "--gpu=off"}).exit.status, 0);
  EXPECT_THAT(cdplab(words).err, HasSubstr("02_plus already"));
  EXPECT_EQ(cdplab({"new", "../up", "--from", "add"}).exit.status, 2);
}

TEST_F(Instructor, AHandoutHasTheSkeletonAndNothingSecret) {
  course_.write("course.toml", "format = 1\nseed = \"autumn\"\npoints = 25\n");
  course_.write("labs/01_add/add.cu", kScratchSolution);
  course_.write("labs/01_add/attempt.cu", kScratchSolution);
  course_.write("labs/01_add/README.md", "![A picture.](picture.svg)\r\n");
  course_.write("labs/01_add/picture.svg", "<svg/>");
  ASSERT_EQ(cdplab({"handout", "out"}).exit.status, 0);
  for (const auto& entry : fs::recursive_directory_iterator(handout_)) {
    if (!entry.is_regular_file()) continue;
    for (const char* secret : {"autumn", "secret", "threadIdx", "\r"}) {
      EXPECT_THAT(read_file(entry.path()), Not(HasSubstr(secret))) << entry.path();
    }
  }
  EXPECT_TRUE(exists(handout_ / "labs/01_add/picture.svg"));

  write_file(handout_ / "labs/01_add/add.cu", kScratchSolution);
  const std::string path =
      cdplab_program().parent_path().string() + ":" + environment_variable("PATH");
  const Finished checked = run_program({.argv = {handout_ / "cdplab", "check"},
                                        .environment = {{"PATH", handout_.string() + ":" + path}}});
  EXPECT_THAT(checked.out, HasSubstr("PASSED  25/25")) << checked.err;
}

TEST_F(Instructor, AnUpdateCorrectsAndAddsLabsAndLeavesStudentsFiles) {
  ASSERT_EQ(cdplab({"new", "plus", "--from", "add"}).exit.status, 0);
  ASSERT_EQ(cdplab({"handout", "out", "--labs", "add"}).exit.status, 0);
  EXPECT_EQ(cdplab({"handout", "out"}).exit.status, 2);
  write_file(handout_ / "labs/01_add/add.cu", kScratchSolution);
  write_file(handout_ / "labs/01_add/README.md", "My notes.");

  course_.edit_manifest("[4, 5, 6]", "[7, 8, 9]");
  course_.write("labs/01_add/README.md", "Corrected.");
  ASSERT_EQ(cdplab({"handout", "out", "--update"}).exit.status, 0);
  EXPECT_FALSE(exists(handout_ / "labs/02_plus"));
  ASSERT_EQ(cdplab({"handout", "out", "--update", "--labs", "plus"}).exit.status, 0);

  EXPECT_EQ(read_file(handout_ / "labs/01_add/add.cu"), kScratchSolution);
  EXPECT_EQ(read_file(handout_ / "labs/01_add/README.md"), "My notes.");
  EXPECT_THAT(read_file(handout_ / "labs/01_add/lab.toml"), HasSubstr("[7, 8, 9]"));
  EXPECT_EQ(run_cdplab(handout_, {"check", "add"}).exit.status, 0);
  EXPECT_EQ(run_cdplab(handout_, {"check", "plus"}).exit.status, 1);
}

TEST(OurHandout, NoFileOfTheHandoutPassesAnyLab) {
  const TemporaryFolder folder;
  const Finished written = run_cdplab(CDPLAB_SOURCE_DIR, {"handout", folder.path()});
  ASSERT_EQ(written.exit.status, 0) << written.err;
  EXPECT_FALSE(exists(folder.path() / "solutions"));
  EXPECT_FALSE(exists(folder.path() / "grader/tests"));

  grade::Grader grader({.cache = user_cache_folder()});
  const std::vector<course::Lab> labs = course::Course({.root = folder.path()}).load_all();
  std::set<std::string> texts;
  std::size_t tried = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    const std::string text = entry.is_regular_file() ? read_file(entry.path()) : "";
    const bool is_new = texts.insert(text).second;
    for (const course::Lab& lab : labs) {
      // Only a file that defines the entry kernel could pass.
      if (text.find("void " + lab.kernel + "(") == std::string::npos) continue;
      ++tried;
      if (!is_new) continue;
      EXPECT_EQ(grader.grade(lab, {text, "file"}, {.stop_at_failure = true}).status,
                grade::Status::kFailed)
          << entry.path();
    }
  }
  EXPECT_GE(tried, 2 * labs.size());
}

TEST(OurHandout, AHandoutCarriesEveryFileThatItsBuildNames) {
  const TemporaryFolder folder;
  ASSERT_EQ(run_cdplab(CDPLAB_SOURCE_DIR, {"handout", folder.path(), "--labs", "3"}).exit.status,
            0);
  const Finished configured =
      run_program({.argv = {"meson", "setup", "build"}, .folder = folder.path()});
  EXPECT_EQ(configured.exit.status, 0) << configured.out;
  const Finished planned =
      run_program({.argv = {"ninja", "-n"}, .folder = folder.path() / "build"});
  EXPECT_EQ(planned.exit.status, 0) << planned.err;
}

TEST(OurHandout, AHandoutLinksOnlyToItsOwnLessons) {
  const TemporaryFolder folder;
  ASSERT_EQ(run_cdplab(CDPLAB_SOURCE_DIR, {"handout", folder.path(), "--labs", "1,2"}).exit.status,
            0);
  const std::string start = read_file(folder.path() / "docs/index.md");
  EXPECT_THAT(start, HasSubstr("](../labs/02_recursive_print/README.md)"));
  EXPECT_THAT(start, HasSubstr("| 03 parent_child |"));
}

TEST(UsualLab, ANewLabFromItVerifies) {
  const TemporaryFolder folder;
  ASSERT_EQ(run_cdplab(CDPLAB_SOURCE_DIR, {"new", "mine", "--course", folder.path()}).exit.status,
            0);
  const Finished verified =
      run_cdplab(CDPLAB_SOURCE_DIR, {"verify", "mine", "--gpu=off", "--course", folder.path()});
  EXPECT_EQ(verified.exit.status, 0) << verified.out;
}

}  // namespace
}  // namespace cdplab::scratch
