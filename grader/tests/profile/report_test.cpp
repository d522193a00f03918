#include <gmock/gmock.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "report/profile/profile_report.hpp"
#include "report/recognise.hpp"
#include "tests/profile/profiled.hpp"

namespace cdplab::profiled {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kScatter =
    "__global__ void scatter(int* q) { for (int k = 0; k < 32; ++k) q[(32 * i + k) % 65536] = k; }";

const report::ProfileReport& sample_report() {
  static const report::ProfileReport kReport = [] {
    const Profile profile = profile_of("\n scatter<<<132, 256>>>(q);", {1, 2, kScatter});
    return report::ProfileReport{.title = "<b>kernel.cu",
                                 .file = "kernel.cu",
                                 .profile = profile,
                                 .versions = {{"your answer", profile.cost(), 61.5}},
                                 .measured_on = "test card"};
  }();
  return kReport;
}

std::optional<std::string> sample_source(const std::string& /*file*/) {
  return std::string(kScatter) + "\n// </script><b>\n";
}

TEST(ProfileText, DrawsTheAccessAndTheTimelineWithinANarrowTerminal) {
  const std::string text = report::format_profile(sample_report(), sample_source, {.width = 60});
  for (const char* part : {"[■·······][········]", "and 28 more rows", "1 scatter x2",
                           "measured 61.5 µs", "ESTIMATE  about", "bound by memory"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
  std::istringstream lines(text.substr(0, text.find("warning[")));
  for (std::string line; std::getline(lines, line);)
    EXPECT_LE(report::columns_of(line), 60U) << line;
}

TEST(ProfileJson, ItsPartsAddUp) {
  const std::string text = report::profile_document(sample_report());
  EXPECT_TRUE(report::is_report(text));
  const nlohmann::json json = nlohmann::json::parse(text);
  EXPECT_EQ(json["counters"]["global_store_requests"], 2 * 132 * 8 * 32);
  for (const char* list : {"kernels", "lines", "grids"}) {
    std::uint64_t sectors = 0;
    for (const auto& each : json[list])
      sectors += each["counters"]["global_store_sectors"].get<std::uint64_t>();
    EXPECT_EQ(json["counters"]["global_store_sectors"], sectors) << list;
  }
  EXPECT_EQ(json["critical_path"].back()["to"], json["estimate_microseconds"]);
  EXPECT_EQ(json["findings"][0]["kind"], "slow");
}

TEST(ProfilePage, DrawsEveryPartAndKeepsTextAsText) {
  const std::string page = report::profile_page(sample_report(), sample_source);
  EXPECT_TRUE(report::is_page(page));
  const std::string chromium = find_program("chromium").value_or("");
  if (chromium.empty() || chromium.starts_with("/snap/")) GTEST_SKIP() << "No usable Chromium";
  const TemporaryFolder folder;
  write_file(folder.path() / "page.html", page);
  const std::string dom =
      run_program(
          {.argv = {chromium, "--headless", "--no-sandbox", "--disable-gpu", "--dump-dom",
                    "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
                    "--user-data-dir=" + folder.path().string(), folder.path() / "page.html"},
           .timeout = std::chrono::minutes(5)})
          .out;
  const std::string drawn = dom.substr(dom.find("<main"), dom.find("</main>") - dom.find("<main"));
  for (const char* part :
       {"&lt;b&gt;kernel.cu: bound by memory", "takes 32 sectors where 4 would do",
        "class=\"step memory\"", "61.5 µs", "&lt;/script&gt;&lt;b&gt;"}) {
    EXPECT_THAT(drawn, HasSubstr(part));
  }
  EXPECT_THAT(drawn, Not(HasSubstr("NaN")));
}

}  // namespace
}  // namespace cdplab::profiled
