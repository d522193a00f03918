// Stored results belong to one build of cdplab.

#include <gmock/gmock.h>

#include <set>

#include "base/files.hpp"
#include "base/process.hpp"

namespace cdplab::cohort {
namespace {

class TwoBuilds : public testing::Test {
 protected:
  TwoBuilds() {
    const std::filesystem::path tests = std::filesystem::canonical("/proc/self/exe").parent_path();
    std::string program = read_file(tests / "../cli/cdplab");
    // The head of the note that holds the linker's hash.
    const std::string_view head("\x14\0\0\0\3\0\0\0GNU\0", 12);
    for (const char* name : {"before", "after"}) {
      ++program.at(program.find(head) + head.size());
      write_file(folder_.path() / name, program);
      permissions(folder_.path() / name, std::filesystem::perms::owner_all);
    }
    const std::string right = read_file(CDPLAB_SOURCE_DIR "/solutions/04_dfs/dfs.cu");
    write_file(folder_.path() / "in/ana/dfs.cu", right);
    write_file(folder_.path() / "in/ben/dfs.cu", "// Mine.\n" + right);
  }

  /// @return What it printed.
  std::string run(const char* build, std::vector<std::string> words) {
    words.insert(words.begin(), folder_.path() / build);
    const Finished finished = run_program(
        {.argv = words,
         .folder = folder_.path(),
         .environment = {{"CDPLAB_ROOT", CDPLAB_SOURCE_DIR}, {"XDG_CACHE_HOME", folder_.path()}}});
    return finished.out + finished.err;
  }

  /// The fingerprints in a results file, counted.
  std::size_t builds_in(const std::string& out) {
    const std::string text = read_file(folder_.path() / out / "results.json");
    std::set<std::string> builds;
    for (auto at = text.find("\"build\""); at != std::string::npos;
         at = text.find("\"build\"", at + 1)) {
      builds.insert(text.substr(at, 64));
    }
    return builds.size();
  }

  TemporaryFolder folder_;
};

TEST_F(TwoBuilds, ARegradeByAnotherBuildOfOneVersionReusesNothing) {
  const std::vector<std::string> grade = {"grade", "in", "--out", "out", "--gpu=off"};
  const auto results = [&] { return read_file(folder_.path() / "out/results.json"); };
  run("before", grade);
  const std::string first = results();
  run("before", grade);
  EXPECT_EQ(results(), first);
  run("after", grade);
  EXPECT_NE(results(), first);
  EXPECT_EQ(builds_in("out"), 1);
}

TEST_F(TwoBuilds, ShardsFromMachinesWithBuildsOfTheirOwnMerge) {
  run("before", {"grade", "in", "--out", "one", "--shard", "1/2", "--gpu=off"});
  run("after", {"grade", "in", "--out", "two", "--shard", "2/2", "--gpu=off"});
  SCOPED_TRACE(run("after", {"merge", "in", "--from", "one", "--from", "two", "--out", "out"}));
  EXPECT_THAT(read_file(folder_.path() / "out/grades.csv"),
              testing::AllOf(testing::HasSubstr("ana,ana,10,"), testing::HasSubstr("ben,ben,10,")));
  EXPECT_EQ(builds_in("out"), 2);
}

}  // namespace
}  // namespace cdplab::cohort
