#include <gtest/gtest.h>

#include <chrono>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "report/html.hpp"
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
  graph.view = {{"kind", "graph"},   {"offsets", "o"},  {"edges", "e"},
                {"discovered", "d"}, {"finished", "f"}, {"parent", "p"}};
  grade::Result image =
      samples::failed_result({{"i", {1, 2, 3, 4, 5, 6, 7, 8}, {1, 2, 3, 4, 5, 6, 0, 8}}});
  image.view = {{"kind", "image"}, {"pixels", "i"}, {"width", "n"}};
  const std::vector<grade::Result> results = {
      graph, image, {.lab = "absent", .status = grade::Status::kMissing}, samples::racy_result()};
  EXPECT_EQ(play("pictures", results_page(results), "500,900"), "ok");
}

}  // namespace
}  // namespace cdplab::report
