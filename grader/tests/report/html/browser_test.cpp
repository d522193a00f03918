#include <gtest/gtest.h>

#include <chrono>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "report/html.hpp"
#include "tests/cli/run_cdplab.hpp"
#include "tests/report/html/samples.hpp"

namespace cdplab::report {
namespace {

/// Opens a page in headless Chromium, and runs one scenario of scenarios.js on it.
class Browser : public testing::Test {
 protected:
  void SetUp() override {
    chromium_ = find_program("chromium").value_or("");
    if (chromium_.empty()) GTEST_SKIP() << "Chromium is not installed";
    if (chromium_.starts_with("/snap/")) GTEST_SKIP() << "A snap cannot read temporary files";
  }

  /// @return `ok`, or the first expectation that failed.
  std::string play(const std::string& scenario, std::string page,
                   const std::string& window = "1280,900") {
    const std::string script =
        read_file(CDPLAB_SOURCE_DIR "/grader/tests/report/html/scenarios.js");
    page.insert(page.find("</head>"), "<script>" + script + "play('" + scenario + "');</script>");
    const TemporaryFolder folder;
    write_file(folder.path() / "page.html", page);
    const Finished finished = run_program(
        {.argv = {chromium_, "--headless", "--no-sandbox", "--disable-gpu", "--dump-dom",
                  "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
                  "--window-size=" + window, "--user-data-dir=" + folder.path().string(),
                  "--virtual-time-budget=5000", folder.path() / "page.html"},
         .timeout = std::chrono::minutes(5)});
    const std::string mark = "data-outcome=\"";
    if (finished.out.find(mark) == std::string::npos) return "no outcome: " + finished.err;
    const std::size_t start = finished.out.find(mark) + mark.size();
    return finished.out.substr(start, finished.out.find('"', start) - start);
  }

  static std::string tree_page(samples::TreeShape shape) {
    const SourceLookup sources = [](const std::string&) { return "int main() {}\n"; };
    return run_page(samples::tree_run(20'000, shape), "a.cu", sources, 0);
  }

  /// The page of a real run of one of our stored answers.
  static std::string answer_page(const std::string& lab, const std::string& file,
                                 const std::string& case_name) {
    const TemporaryFolder folder;
    const std::filesystem::path page = folder.path() / "page.html";
    scratch::run_cdplab(CDPLAB_SOURCE_DIR,
                        {"check", lab, "--file", "solutions/" + lab + "/" + file, "--case",
                         case_name, "--schedule", "children-last", "--html", page});
    return read_file(page);
  }

 private:
  std::string chromium_;
};

TEST_F(Browser, ShowsARaceAndLinksAllViews) {
  const grade::Result result = samples::racy_result();
  EXPECT_EQ(play("race", results_page({&result, 1}, samples::kMarkup)), "ok");
}

TEST_F(Browser, HandlesTwentyThousandSiblings) {
  EXPECT_EQ(play("wide", tree_page(samples::TreeShape::kWide)), "ok");
}

TEST_F(Browser, HandlesTwentyThousandLevels) {
  EXPECT_EQ(play("deep", tree_page(samples::TreeShape::kDeep)), "ok");
}

TEST_F(Browser, DrawsEachLabsOwnPictureOnANarrowScreen) {
  grade::Result graph = samples::failed_result({{"o", {0, 2, 3, 3}, {0, 2, 3, 3}},
                                                {"e", {1, 2, 1}, {1, 2, 1}},
                                                {"d", {0, 1, 3}, {0, 1, 2}},
                                                {"f", {5, 2, 4}, {5, 2, 4}},
                                                {"p", {-1, 0, 0}, {-1, 0, 0}}});
  graph.views = {{{"kind", "graph"},
                  {"offsets", "o"},
                  {"edges", "e"},
                  {"discovered", "d"},
                  {"finished", "f"},
                  {"parent", "p"}}};
  grade::Result image =
      samples::failed_result({{"i", {1, 2, 3, 4, 5, 6, 7, 8}, {1, 2, 3, 4, 5, 6, 0, 8}}});
  image.views = {{{"kind", "image"}, {"pixels", "i"}, {"width", "n"}}};
  const std::vector<grade::Result> results = {
      graph, image, {.lab = "absent", .status = grade::Status::kMissing}, samples::racy_result()};
  EXPECT_EQ(play("pictures", results_page(results), "500,900"), "ok");
}

TEST_F(Browser, DrawsTheRunsOfALoop) {
  const std::string page = answer_page("09_graph_search", "graph_search.cu", "diamond");
  EXPECT_EQ(play("steps", page, "500,900"), "ok");
}

TEST_F(Browser, DrawsTheRangesOfARecursion) {
  EXPECT_EQ(play("ranges", answer_page("10_quicksort", "quicksort.cu", "n9"), "500,900"), "ok");
}

TEST_F(Browser, DrawsPointsAndCells) {
  const std::string page = answer_page("13_quadtree", "wrong/splits_a_full_leaf.cu", "n6");
  EXPECT_EQ(play("cells", page, "500,900"), "ok");
}

}  // namespace
}  // namespace cdplab::report
