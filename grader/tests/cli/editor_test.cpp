// What an editor is given: the brief form, the tasks that read it, and clangd's settings.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "base/files.hpp"
#include "course/course.hpp"
#include "tests/cli/run_cdplab.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::scratch {
namespace {

using testing::HasSubstr;

const std::filesystem::path kClone = CDPLAB_SOURCE_DIR;

TEST(EditorSettings, TheCheckTaskFindsTheFileLineAndMessage) {
  const nlohmann::json task =
      nlohmann::json::parse(read_file(kClone / ".vscode/tasks.json")).at("tasks").at(0);
  std::vector<std::string> words = task.at("args");
  std::ranges::replace(words, std::string("${relativeFile}"), std::string("labs/01_add/add.cu"));
  ScratchCourse course;
  course.write("labs/01_add/add.cu", replaced(kScratchSolution, "1, n>>>", "1, n + 1>>>"));
  const Finished checked = run_cdplab(course.root(), words);
  EXPECT_EQ(checked.exit.status, 1);

  const nlohmann::json& pattern = task.at("problemMatcher").at("pattern");
  const std::string line = checked.out.substr(0, checked.out.find('\n'));
  std::smatch match;
  ASSERT_TRUE(std::regex_match(line, match, std::regex(pattern.at("regexp").get<std::string>())))
      << checked.out;
  const auto field = [&](const char* name) { return match.str(pattern.at(name).get<int>()); };
  EXPECT_EQ(field("file"), "labs/01_add/add.cu");
  EXPECT_EQ(field("line"), "2");
  EXPECT_EQ(field("severity"), "error");
  EXPECT_THAT(field("message"), testing::EndsWith("[out-of-bounds]"));
}

TEST(EditorSettings, ClangdFindsOnlyRealErrorsInAHandout) {
  if (run_program({.argv = {"sh", "-c", "command -v clangd"}}).exit.status != 0)
    GTEST_SKIP() << "clangd is not installed";
  const TemporaryFolder folder;
  const std::filesystem::path handout = folder.path() / "handout";
  ASSERT_EQ(run_cdplab(kClone, {"handout", handout, "--labs", "stream_order"}).exit.status, 0);
  EXPECT_TRUE(exists(handout / ".vscode/tasks.json"));
  const auto clangd = [&](const std::string& source) {
    const std::filesystem::path file = handout / "labs/07_stream_order/stream_order.cu";
    write_file(file, source);
    return run_program({.argv = {"clangd", "--check=" + file.string(), "--check-lines=1"}}).err;
  };
  for (const course::Lab& lab : course::Course({.root = kClone}).load_all()) {
    for (const compile::Header& header : lab.headers)
      write_file(handout / "labs/07_stream_order" / header.name, header.text);
    EXPECT_THAT(clangd(lab.skeleton), HasSubstr(", 0 errors")) << lab.name;
    EXPECT_THAT(clangd(lab.solution), HasSubstr(", 0 errors")) << lab.name;
  }
  EXPECT_THAT(clangd("__global__ void k(int* p) { *p = threadIdx.w; }"), HasSubstr(", 1 errors"));
}

}  // namespace
}  // namespace cdplab::scratch
