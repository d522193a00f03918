/// @file
/// What `meson install` leaves, moved to another folder and used by somebody who cannot write in
/// it. Every folder's name has a space and an accent.

#include <gmock/gmock.h>
#include <grp.h>

#include <memory>

#include "base/environment.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "compile/toolkit.hpp"
#include "tests/cli/run_cdplab.hpp"

namespace cdplab::scratch {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

/// Root would ignore the modes.
void become_ordinary_user() {
  constexpr uid_t kNobody = 65534;
  if (geteuid() != 0) return;
  if (setgroups(0, nullptr) != 0 || setgid(kNobody) != 0 || setuid(kNobody) != 0) {
    throw CannotJudge("cannot become nobody");
  }
}

class Installed : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    top = std::make_unique<TemporaryFolder>();
    const char* script = R"sh(
      meson install -C "$0" --no-rebuild --quiet --destdir "$PWD/stage" &&
        program=$(find stage -path '*/bin/cdplab') && mv "${program%/bin/cdplab}" "$1" &&
        chmod -R a+rX,a-w "$1" && chmod a+rx .)sh";
    const fs::path build = cdplab_program().parent_path().parent_path().parent_path();
    const Finished installed =
        run_program({.argv = {"sh", "-c", script, build, prefix()}, .folder = top->path()});
    ASSERT_TRUE(installed.exit.succeeded()) << installed.out << installed.err;
  }

  static void TearDownTestSuite() {
    (void)run_program({.argv = {"chmod", "-R", "u+w", top->path()}});
    top.reset();
  }

  void SetUp() override {
    for (const fs::path& folder : {home_, home_ / "témp files"}) {
      create_directories(folder);
      permissions(folder, fs::perms::all);
    }
    if (!shell("test -x \"$CDPLAB_CUDA/bin/nvcc\" -a -x \"$NVCC_CCBIN\"").exit.succeeded()) {
      GTEST_SKIP() << "only root can reach the compilers";
    }
  }

  static fs::path prefix() { return canonical(top->path()) / "my préfix"; }

  /// `$solution` answers parent_child.
  [[nodiscard]] Finished shell(const std::string& script) const {
    const compile::Toolkit toolkit = compile::find_toolkit();
    return run_program(
        {.argv = {"bash", "-ec", script},
         .folder = home_,
         .environment = {{"PATH", (prefix() / "bin").string() + ":/usr/bin:/bin"},
                         {"HOME", home_},
                         {"TMPDIR", home_ / "témp files"},
                         {"CDPLAB_CUDA", toolkit.root},
                         {"NVCC_CCBIN", toolkit.host_compiler},
                         {"LD_LIBRARY_PATH", environment_variable("LD_LIBRARY_PATH")},
                         {"solution",
                          prefix() / "share/cdplab/solutions/03_parent_child/parent_child.cu"}},
         .inherit_environment = false,
         .prepare = become_ordinary_user});
  }

  /// Both streams of a script that must end with this status.
  std::string output_of(const std::string& script, int status = 0) const {
    const Finished finished = shell("exec 2>&1\n" + script);
    EXPECT_EQ(finished.exit.status, status) << script << "\n" << finished.out;
    EXPECT_THAT(finished.out, Not(HasSubstr(CDPLAB_SOURCE_DIR "/docs")));
    return finished.out;
  }

  static inline std::unique_ptr<TemporaryFolder> top;
  fs::path home_ = canonical(top->path()) /
                   testing::UnitTest::GetInstance()->current_test_info()->name() += " Zoë";
};

TEST_F(Installed, AStudentWorksInTheFolderThatInitLaysOut) {
  EXPECT_THAT(output_of("cdplab init 'my lâbs' --labs 1,3"),
              HasSubstr("cd 'my lâbs'\n  cdplab check"));
  EXPECT_FALSE(exists(home_ / "my lâbs/grader"));
  EXPECT_FALSE(exists(home_ / "my lâbs/solutions"));
  const std::string there = "cd 'my lâbs'\n";
  EXPECT_THAT(output_of(there + "cdplab check 3", 1),
              testing::ContainsRegex("run:[ \n]+cdplab[ \n]+hint"));
  EXPECT_THAT(output_of(there + "PATH=/usr/bin:/bin ./cdplab list"),
              HasSubstr("run ./cdplab check"));
  EXPECT_THAT(output_of(there + "cdplab hint 3"), HasSubstr("Hint 1"));

  const std::string in_lab = "cd 'my lâbs/labs/03_parent_child'\n";
  EXPECT_THAT(
      output_of(in_lab + "cat \"$solution\" >parent_child.cu; cdplab check 3 --html p.html"),
      HasSubstr("PASSED  10/10"));
  EXPECT_THAT(output_of(there + "./cdplab init . --update --labs 2; cdplab list"),
              HasSubstr("1 of 3 passed"));
  EXPECT_THAT(output_of(there + "cdplab pack; cdplab reset 3; cat .cdplab/backups/*"),
              testing::ContainsRegex("Hand in submission.zip.*<<<"));
}

TEST_F(Installed, OutsideAFolderOfLabsItSaysWhatToDo) {
  for (const char* command : {"list", "hint", "reset 1"}) {
    EXPECT_THAT(output_of(std::string("cdplab ") + command), HasSubstr("with: cdplab init"));
  }
  const std::string checked = output_of("cdplab check", 1);
  EXPECT_THAT(checked, HasSubstr("with: cdplab init"));
  EXPECT_THAT(checked, Not(HasSubstr("progress is not kept")));
  EXPECT_THAT(output_of("cdplab check --file \"$solution\""), Not(HasSubstr("cdplab init")));
  EXPECT_THAT(output_of("cdplab new mine", 2), HasSubstr("cdplab new mine --course DIR"));
}

TEST_F(Installed, RunsAWholeProgram) {
  write_file(home_ / "racé 1.cu",
             "__device__ int x;\n__global__ void k() { x = threadIdx.x; }\n"
             "int main() { k<<<1, 2>>>(); return cudaDeviceSynchronize(); }\n");
  EXPECT_THAT(output_of("cdplab run 'racé 1.cu'", 1),
              testing::ContainsRegex("error.race.*replay: cdplab run 'racé 1.cu'"));
}

TEST_F(Installed, AnInstructorWritesLabsHandoutsAndPackages) {
  output_of(R"sh(
    cdplab new mine --course 'my côurse'
    cdplab handout 'for stüdents' --labs mine --course 'my côurse'
    cdplab gradescope 'à grader.zip' --labs 3
    cdplab prairielearn 'à grader' --labs 3)sh");
  for (const char* file : {"for stüdents/.build-and-run", "for stüdents/.devcontainer/Dockerfile",
                           "for stüdents/grader/cli/main.cpp", "à grader/image/cdplab/cdplab"}) {
    EXPECT_TRUE(exists(home_ / file)) << file;
  }
  EXPECT_THAT(output_of("cdplab init 'for stüdents' --update --course 'my côurse'", 2),
              HasSubstr("a course's handout"));
  EXPECT_THAT(output_of("cdplab verify 1 --gpu=off"), HasSubstr("ok     01_nested_hello"));
}

TEST_F(Installed, GradesByItsOwnLabsEvenInAStudentsFolder) {
  const std::string graded = output_of(R"sh(
    cdplab init clâss/ana --labs 3
    cd clâss/ana
    cat "$solution" >labs/03_parent_child/parent_child.cu
    printf 'format = 1\npoints = 99\n' >course.toml
    cdplab grade .. --out ~/'my résults' --no-sandbox
    cat ~/'my résults/grades.csv'
    cdplab appeal ~/'my résults' ana --no-sandbox)sh");
  EXPECT_THAT(graded, testing::ContainsRegex("\nana,[^,]*,10,.*agrees"));
}

TEST_F(Installed, SlurmJobsRepeatTheCourseFileAndCompilers) {
  EXPECT_THAT(output_of(R"sh(
    install -D "$solution" clâss/ana/parent_child.cu
    printf 'format = 1\npoints = 25\n' >autumn.toml
    CDPLAB_COURSE=autumn.toml cdplab slurm clâss --out 'my résults' --shards 1 --dry-run --no-sandbox
    cd 'my résults/shards'
    env -i SLURM_ARRAY_TASK_ID=1 sh grade.sh
    env -i sh merge.sh
    cat ../grades.csv)sh"),
              testing::ContainsRegex("\nana,[^,]*,25,"));
}

TEST_F(Installed, TwoChecksAtOnceBothCount) {
  EXPECT_THAT(output_of(R"sh(
    cdplab init mine --labs 1,3
    cd mine
    cat "$solution" >labs/03_parent_child/parent_child.cu
    cat "${solution%/*/*}"/01_*/nested_hello.cu >labs/01_nested_hello/nested_hello.cu
    cdplab check 1 & first=$!
    cdplab check 3 & second=$!
    cdplab check 3
    wait $first
    wait $second
    cdplab list)sh"),
              HasSubstr("2 of 2 passed"));
}

TEST_F(Installed, OfTwoGradingsIntoOneFolderNeitherSpoilsIt) {
  const std::string graded = output_of(R"sh(
    install -D "$solution" clâss/ana/parent_child.cu
    grade() { cdplab grade clâss --out résults --no-sandbox >/dev/null 2>"$1" && echo graded >"$1"; }
    grade first &
    grade second &
    wait
    echo; cat first second | sort; cat résults/grades.csv)sh");
  EXPECT_THAT(graded, testing::ContainsRegex(
                          "\n(graded|cdplab: another cdplab is grading into résults)\ngraded\n"
                          ".*\nana,[^,]*,10,"));
}

}  // namespace
}  // namespace cdplab::scratch
