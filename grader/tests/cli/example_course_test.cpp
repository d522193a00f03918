// The manual's example course, as its students get it. `verify` on it is a test of its own.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "base/files.hpp"
#include "tests/cli/run_cdplab.hpp"

namespace cdplab {
namespace {

namespace fs = std::filesystem;
using scratch::run_cdplab;

TEST(ExampleCourse, ItsHandoutGradesWithoutTheSolutions) {
  const fs::path course = fs::path(CDPLAB_SOURCE_DIR) / "example-course";
  const TemporaryFolder folder;
  const fs::path handout = folder.path() / "handout";
  const Finished made = run_cdplab(CDPLAB_SOURCE_DIR, {"handout", handout, "--course", course});
  ASSERT_TRUE(made.exit.succeeded()) << made.err;
  for (const char* absent : {"solutions", "example-course", "labs/04_dfs"}) {
    EXPECT_FALSE(exists(handout / absent)) << absent;
  }
  EXPECT_THAT(run_cdplab(handout, {"list"}).out,
              testing::ContainsRegex("bfs_step.*running_total.*parent_child.*bezier.*merge_sort"));

  struct Answer {
    std::string lab;
    std::string file;
    std::set<std::string> failed_checks;
  };
  const std::vector<Answer> answers = {
      {"21_bfs_step", "bfs_step.cu", {}},
      {"21_bfs_step", "wrong/one_thread.cu", {"reads-per-thread"}},
      {"22_running_total", "running_total.cu", {}},
      {"22_running_total", "wrong/one_thread.cu", {"reads-per-thread"}},
      {"23_bezier", "right/last_curve_first.cu", {}},
      {"23_bezier", "wrong/parent_fills.cu", {"children-only"}},
      {"24_merge_sort", "right/keeps_the_left_half.cu", {}},
      {"24_merge_sort", "wrong/serial_with_empty_launches.cu", {"sorts-or-merges"}},
  };
  for (const Answer& answer : answers) {
    SCOPED_TRACE(answer.lab + "/" + answer.file);
    const fs::path file = course / "solutions" / answer.lab / answer.file;
    const Finished checked =
        run_cdplab(handout, {"check", answer.lab, "--file", file, "--json", "--gpu", "off"});
    const auto result = nlohmann::json::parse(checked.out).at("labs").at(0);
    EXPECT_EQ(result["status"], answer.failed_checks.empty() ? "passed" : "failed");
    std::set<std::string> failed;
    for (const auto& each : result["cases"])
      failed.merge(each["failed_checks"].get<std::set<std::string>>());
    EXPECT_EQ(failed, answer.failed_checks);
    EXPECT_EQ(result["max_score"], 20);
  }
}

}  // namespace
}  // namespace cdplab
