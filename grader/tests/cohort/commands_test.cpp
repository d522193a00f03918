// Lays out each platform's folders, and runs the real entry script in them.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "compile/limits.hpp"
#include "lms/archive.hpp"
#include "lms/source_text.hpp"
#include "lms/text.hpp"
#include "support.hpp"

namespace cdplab::cohort {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class Package : public testing::Test {
 protected:
  void SetUp() override {
    permissions(top(), fs::perms::others_exec, fs::perm_options::add);  // As /autograder is.
    write_file(top() / "course.toml", "format = 1\npoints = 8\nseed = 'open sesame'\n");
  }

  [[nodiscard]] const fs::path& top() const { return scratch_.path(); }

  static std::string solution() {
    return read_file(fs::path(CDPLAB_SOURCE_DIR) / "solutions/03_parent_child/parent_child.cu");
  }

  Finished run(std::vector<std::string> argv, const std::string& sandbox = "") const {
    const std::string path =
        built_program().parent_path().string() + ':' + environment_variable("PATH");
    return run_program(
        {.argv = std::move(argv),
         .folder = top(),
         .environment = {
             {"PATH", path}, {"CDPLAB_SANDBOX", sandbox}, {"XDG_CACHE_HOME", top() / "cache"}}});
  }

  void make(const std::string& platform, const std::string& out, const std::string& labs = "3",
            const std::string& course = "course.toml") const {
    const Finished made = run({built_program(), platform, out, "--labs", labs, "--course", course});
    ASSERT_TRUE(made.exit.succeeded()) << made.err;
  }

  void lay_out_gradescope(const std::string& labs = "3",
                          const std::string& course = "course.toml") const {
    make("gradescope", "package.zip", labs, course);
    lms::walk(top() / "package.zip", [&](const lms::Entry& entry) {
      write_file(top() / "source" / entry.path, entry.read(entry.size));
    });
    fs::copy(top() / "source/run_autograder", top());
  }

  json results_of(const std::string& script, const std::string& file, const std::string& source,
                  const std::string& sandbox = "") const {
    write_file(top() / file, source);
    (void)run({"bash", script}, sandbox);
    return json::parse(read_file(top() / "results/results.json"));
  }

  json on_gradescope(const std::string& source, const std::string& sandbox = "") const {
    return results_of("run_autograder", "submission/my lab/answer.cu", source, sandbox);
  }

  json with_grader_that(const std::string& does, const std::string& script) const {
    write_file(top() / "bin/cdplab", "#!/bin/sh\n" + does + '\n');
    permissions(top() / "bin/cdplab", fs::perms::owner_all);
    create_directories(top() / "submission");
    const std::string path = (top() / "bin").string() + ':' + environment_variable("PATH");
    EXPECT_EQ(run({"env", "PATH=" + path, "bash", script}).exit.status, 0);
    return json::parse(read_file(top() / "results/results.json"));
  }

  [[nodiscard]] std::string thief() const {
    return fmt::format("#include \"{}/source/course/course.toml\"\n{}", top().string(), solution());
  }

 private:
  TemporaryFolder scratch_;
};

TEST_F(Package, GradesOnGradescopeWithoutASolution) {
  lay_out_gradescope();
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(top() / "source")) {
    if (!file.is_regular_file() || file.path().extension() == ".skeleton") continue;
    EXPECT_FALSE(lms::holds(lms::kernels_defined(read_file(file)), "parent_double")) << file;
  }
  const json right = on_gradescope(solution());
  EXPECT_EQ(right.value("score", -1.0), 8) << right;
  EXPECT_EQ(right["output_format"], "text");
  const json stolen = on_gradescope(thief());
  EXPECT_EQ(stolen.value("score", -1.0), 0) << stolen;
  EXPECT_THAT(stolen.dump(), Not(HasSubstr("sesame")));

  const json unprotected = on_gradescope(solution(), "none");
  EXPECT_FALSE(unprotected.contains("score"));
  EXPECT_THAT(unprotected["output"], HasSubstr("not your fault"));
}

TEST_F(Package, GradesTheExampleCourseOnGradescope) {
  const fs::path course = fs::path(CDPLAB_SOURCE_DIR) / "example-course";
  lay_out_gradescope("bfs_step,running_total,bezier,merge_sort", course);
  for (const char* file : {"21_bfs_step/bfs_step.cu", "22_running_total/running_total.cu",
                           "23_bezier/right/last_curve_first.cu"}) {
    write_file(top() / "submission" / fs::path(file).filename(),
               read_file(course / "solutions" / file));
  }
  const json results = on_gradescope(
      read_file(course / "solutions/24_merge_sort/wrong/serial_with_empty_launches.cu"));
  // Each lab has 20 points, and the shortcut loses the 6 that are for launches.
  EXPECT_EQ(results.value("score", -1.0), 74) << results;
}

TEST_F(Package, GradesOnGradescopeWithoutLandlock) {
  if (geteuid() != 0) GTEST_SKIP() << "Gradescope runs it as root";
  lay_out_gradescope();
  EXPECT_EQ(on_gradescope(solution(), "user").value("score", -1.0), 8);
  const json stolen = on_gradescope(thief(), "user");
  EXPECT_EQ(stolen.value("score", -1.0), 0) << stolen;
  EXPECT_THAT(stolen.dump(), Not(HasSubstr("sesame")));
}

TEST_F(Package, IsMadeFromAFolderThatHasOnlyLabs) {
  const std::string labs = CDPLAB_SOURCE_DIR "/grader/tests/cli/format1/course";
  const Finished made = run({"env", "CDPLAB_ROOT=" + labs, built_program(), "prairielearn", "out"});
  ASSERT_TRUE(made.exit.succeeded()) << made.err;
  EXPECT_TRUE(exists(top() / "out/image/cdplab/grader/cli/main.cpp"));
  EXPECT_TRUE(exists(top() / "out/questions/add/info.json"));
}

// Gradescope gives a zero at its own time limit.
TEST_F(Package, StopsBeforeGradescopeDoes) {
  lay_out_gradescope();
  std::string script = read_file(top() / "run_autograder");
  const std::string limit = "seconds=540";
  ASSERT_THAT(script, HasSubstr(limit));
  write_file(top() / "run_autograder",
             script.replace(script.find(limit), limit.size(), "seconds=1"));
  const json results = with_grader_that("exec sleep 1000", "run_autograder");
  EXPECT_FALSE(results.contains("score"));
  EXPECT_THAT(results["output"], HasSubstr("not your fault"));
}

// PrairieLearn reads no results after any other exit status.
TEST_F(Package, ExitsWithZeroOnPrairieLearnIfTheGraderIsKilled) {
  make("prairielearn", "package");
  fs::copy(top() / "package/questions/parent_child/tests", top() / "tests",
           fs::copy_options::recursive);
  EXPECT_EQ(with_grader_that("kill -KILL $$", "tests/run.sh")["gradable"], false);
}

TEST_F(Package, GradesOnPrairieLearn) {
  make("prairielearn", "package");
  const fs::path question = top() / "package/questions/parent_child";
  const json options = json::parse(read_file(question / "info.json"))["externalGradingOptions"];
  EXPECT_EQ(options["entrypoint"], "/grade/tests/run.sh");
  EXPECT_GT(options.value("timeout", 30U), compile::kNvccLimitsWithLibraries.cpu_seconds);
  fs::copy(question / "tests", top() / "tests", fs::copy_options::recursive);
  const auto graded = [&](const std::string& source, const std::string& sandbox = "") {
    return results_of("tests/run.sh", "student/parent_child.cu", source, sandbox);
  };
  EXPECT_EQ(results_of("tests/run.sh", "student/essay.pdf", "%PDF")["gradable"], false);
  EXPECT_EQ(graded(solution(), geteuid() == 0 ? "user" : "").value("score", -1.0), 1);
  EXPECT_EQ(graded("no code").value("score", -1.0), 0);
  remove(top() / "tests/course/labs/03_parent_child/expected.json");
  EXPECT_EQ(graded(solution())["gradable"], false);
}

TEST_F(Package, GradingAsAnotherUserWarnsOfAPublicGradebook) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can become another user";
  write_file(top() / "class/ivo/dfs.cu", "");
  write_file(top() / "roster.csv", "id\nivo\n");
  permissions(top() / "class", fs::perms::owner_all);
  permissions(top() / "roster.csv", fs::perms::others_read, fs::perm_options::add);
  const fs::path root = top() / "course";
  for (const char* lab : {"labs/04_dfs", "solutions/04_dfs"}) {
    create_directories(root / lab);
    fs::copy(fs::path(CDPLAB_SOURCE_DIR) / lab, root / lab);
  }
  permissions(root / "solutions", fs::perms::owner_all);
  const Finished graded = run({"env", "CDPLAB_ROOT=" + root.string(), built_program(), "grade",
                               "class", "--roster", "roster.csv", "--out", "out", "--gpu=off"},
                              "user");
  EXPECT_TRUE(graded.exit.succeeded()) << graded.err;
  EXPECT_THAT(graded.err, HasSubstr("every user can read roster.csv"));
}

TEST_F(Package, PackWritesWhatGradeReads) {
  const std::string program = built_program();
  const fs::path lab = "labs/03_parent_child";
  create_directories(top() / "home" / lab);
  fs::copy(CDPLAB_SOURCE_DIR / lab, top() / "home" / lab);
  const std::vector<std::string> pack = {"env",   "CDPLAB_ROOT=home", program, "pack",
                                         "--out", "class/ivo.zip"};
  EXPECT_THAT(run(pack).err, HasSubstr("nothing to hand in"));
  write_file(top() / "home" / lab / "parent_child.cu", solution());
  EXPECT_EQ(run(pack).exit.status, 0);

  const Finished graded =
      run({program, "grade", "class", "--out", "out", "--labs", "3,dfs", "--gpu=off"});
  ASSERT_EQ(graded.exit.status, 0) << graded.err;
  const json student = json::parse(read_file(top() / "out/results.json"))["students"].at(0);
  EXPECT_EQ(student["id"], "ivo");
  EXPECT_EQ(student["labs"].at(0)["status"], "passed");
  EXPECT_EQ(student["labs"].at(1)["status"], "missing");
  EXPECT_THAT(run({program, "appeal", "out", "ivo"}).out,
              HasSubstr("agrees with the recorded result"));
  EXPECT_THAT(run({program, "grade", "class", "--out", "out"}, "none").err,
              HasSubstr("--no-sandbox"));
}

}  // namespace
}  // namespace cdplab::cohort
