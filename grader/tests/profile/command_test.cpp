#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "tests/cli/run_cdplab.hpp"

namespace cdplab::profiled {
namespace {

TEST(ProfileCommand, AWholeProgramKeepsItsOutputAndMatchesTheCard) {
  const TemporaryFolder folder;
  const std::string report = folder.path() / "profile.json";
  const Finished ran =
      scratch::run_cdplab(CDPLAB_SOURCE_DIR, {"profile", "grader/bench/profile/seen/saxpy.cu",
                                              "--report", report, "--", "chunks", "1048576"});
  EXPECT_TRUE(ran.exit.succeeded()) << ran.err;
  EXPECT_EQ(ran.out, "ok\n");
  EXPECT_THAT(ran.err, testing::HasSubstr("takes 32 sectors a load where 4 would do"));
  // As in the h100.tsv beside it.
  const nlohmann::json json = nlohmann::json::parse(read_file(report));
  EXPECT_EQ(json["counters"]["global_load_sectors"], 2'097'152);
  EXPECT_EQ(json["counters"]["global_store_requests"], 32'768);
  EXPECT_EQ(json["counters"]["flops"], 2'097'152);
  EXPECT_NEAR(json["estimate_microseconds"].get<double>(), 25.5, 5);
}

TEST(ProfileCommand, APassingCheckOfLabs10To12EndsWithTheEstimates) {
  for (const char* lab :
       {"10_quicksort/quicksort", "11_sparse_rows/sparse_rows", "12_mandelbrot/mandelbrot"}) {
    const Finished ran =
        scratch::run_cdplab(CDPLAB_SOURCE_DIR, {"check", std::string(lab, 2), "--gpu", "off",
                                                "--file", std::string("solutions/") + lab + ".cu"});
    EXPECT_THAT(ran.out, testing::ContainsRegex(
                             "safety 3/3.\nEstimate on an H100: yours .*, reference .*, flat "));
  }
}

}  // namespace
}  // namespace cdplab::profiled
