#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "report/html.hpp"
#include "tests/report/html/samples.hpp"

namespace cdplab::report {
namespace {

nlohmann::json data_in(const std::string& page) {
  const std::string opening = "type=\"application/json\">";
  const std::size_t start = page.find(opening) + opening.size();
  return nlohmann::json::parse(page.substr(start, page.find("</script>", start) - start));
}

nlohmann::json lab_data(const grade::Result& result, PageSize size = PageSize::kFull) {
  return data_in(results_page({&result, 1}, "", size))["labs"][0];
}

TEST(Page, KeepsMarkupInTextsFromEndingItsData) {
  const grade::Result result = samples::racy_result();
  const std::string page = results_page({&result, 1}, samples::kMarkup);
  EXPECT_EQ(page.find("<img"), std::string::npos);
  EXPECT_EQ(data_in(page)["student"], samples::kMarkup);
  EXPECT_EQ(data_in(page)["labs"][0]["findings"][0]["message"], samples::kMarkup);
}

TEST(Page, HasTheTextReportForViewersWithoutScripts) {
  const grade::Result result = samples::racy_result();
  const std::string page = results_page({&result, 1});
  EXPECT_LT(page.find("the parent writes"), page.find("</pre>"));
}

TEST(Page, AStudentsPageHoldsNothingOfAHiddenCase) {
  grade::Result result = samples::racy_result();
  EXPECT_NE(lab_data(result, PageSize::kSmall).dump().find("9001"), std::string::npos);
  result.cases[0].hidden = true;
  const nlohmann::json lab = lab_data(result, PageSize::kSmall);
  EXPECT_EQ(lab.dump().find("9001"), std::string::npos);
  EXPECT_FALSE(lab["cases"][0].contains("detail"));
  EXPECT_FALSE(lab["findings"][0].contains("fork"));
}

TEST(Page, AStudentsPageStaysSmallWhateverRan) {
  grade::Result result = samples::racy_result();
  grade::CaseDetail detail = *result.cases[0].detail;
  for (grade::ScheduleRun& each : detail.runs) {
    each.run = samples::tree_run(20'000, samples::TreeShape::kWide);
  }
  result.cases[0].detail = std::make_shared<grade::CaseDetail>(detail);
  result.cases.resize(8, grade::CaseResult(result.cases[0]));
  const nlohmann::json lab = lab_data(result, PageSize::kSmall);
  EXPECT_LT(lab.dump().size(), 64 << 10);
  EXPECT_EQ(lab["cases"][0]["detail"]["runs"][0]["gridCount"], 20'000);
}

TEST(Page, OfALongArrayItHoldsThePartThatIsWrong) {
  samples::IntArray data{"data", std::vector<int>(2000), std::vector<int>(2000)};
  data.actual[1999] = 5;
  const auto detail =
      lab_data(samples::failed_result({data}), PageSize::kSmall)["cases"][0]["detail"];
  EXPECT_EQ(detail["arrays"][0]["first"], 1536);
  EXPECT_EQ(detail["runs"][0]["arrays"][0]["values"], "0*463 5");
}

TEST(Page, ShowsNoMarkWhereNoneWasGiven) {
  grade::Result result = samples::racy_result();
  EXPECT_EQ(lab_data(result)["score"], "7.5");
  result.partial = true;
  EXPECT_FALSE(lab_data(result).contains("score"));
  result.partial = false;
  result.status = grade::Status::kNotGraded;
  EXPECT_FALSE(lab_data(result).contains("score"));
}

TEST(Page, ARaceForksAtTheLastCommonAncestor) {
  cdplab::Run run = samples::tree_run(10, samples::TreeShape::kDeep);
  run.findings = {{.kind = Kind::kRace, .grids = {9, 2}}};
  const SourceLookup no_sources = [](const std::string&) { return std::nullopt; };
  const auto fork = data_in(run_page(run, "a.cu", no_sources, 1))["program"]["findings"][0]["fork"];
  EXPECT_EQ(fork["common"]["grid"], 2);
  EXPECT_EQ(fork["chains"][0][0]["grid"], 3);
  EXPECT_EQ(fork["chains"][0][1]["skipped"], 5);
  EXPECT_EQ(fork["chains"][0][2]["grid"], 9);
  EXPECT_TRUE(fork["chains"][1].empty());
}

}  // namespace
}  // namespace cdplab::report
