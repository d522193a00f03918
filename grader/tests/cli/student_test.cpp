#include <gmock/gmock.h>

#include <future>

#include "cli/progress.hpp"
#include "tests/cli/run_cdplab.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::scratch {
namespace {

using testing::HasSubstr;
using testing::Not;

class Student : public testing::Test {
 protected:
  Finished cdplab(const std::vector<std::string>& words) {
    return run_cdplab(course_.root(), words);
  }
  void save(const std::string& source) { course_.write("labs/01_add/add.cu", source); }

  ScratchCourse course_;
  const std::string wrong_ = replaced(kScratchSolution, "+ 1", "+ 2");
};

TEST_F(Student, ExitStatusesAreTheReleasedOnes) {
  EXPECT_EQ(cdplab({"check", "add"}).exit.status, 1);
  save(kScratchSolution);
  EXPECT_EQ(cdplab({"check", "1", "--gpu=off", "--no-cache"}).exit.status, 0);
  for (const std::vector<std::string>& words : {std::vector<std::string>{},
                                                {"check", "2"},
                                                {"check", "--nonsense"},
                                                {"check", "1", "--gpu=maybe"},
                                                {"check", "1", "--file", "absent.cu"},
                                                {"check", "1", "--schedule", "fastest"},
                                                {"list", "--course", "absent"}}) {
    EXPECT_EQ(cdplab(words).exit.status, 2) << testing::PrintToString(words);
  }
  std::filesystem::remove(course_.root() / "solutions/01_add/add.cu");
  const Finished unjudged = cdplab({"check", "1", "--json"});
  EXPECT_EQ(unjudged.exit.status, 3);
  EXPECT_THAT(unjudged.out, HasSubstr("\"status\": \"not-graded\""));
}

TEST_F(Student, ListFollowsOnlyWholeChecksOfTheLabsOwnFile) {
  EXPECT_THAT(cdplab({"list"}).out, HasSubstr("not started"));
  save(wrong_);
  EXPECT_THAT(cdplab({"list"}).out, HasSubstr("edited, not checked"));
  cdplab({"check"});
  EXPECT_EQ(cdplab({"check", "1", "--file", "solutions/01_add/add.cu"}).exit.status, 0);
  EXPECT_EQ(cdplab({"check", "1", "--case", "none"}).exit.status, 0);
  EXPECT_THAT(cdplab({"list"}).out, HasSubstr("failed 7.33/10"));
  save(kScratchSolution);
  cdplab({"check"});
  EXPECT_THAT(cdplab({"list"}).out, HasSubstr("passed 10/10"));
}

TEST_F(Student, CheckAloneGoesToTheFirstUnfinishedLab) {
  course_.write("labs/02_more/lab.toml", kScratchManifest);
  course_.write("labs/02_more/more.cu", kScratchSkeleton);
  course_.write("solutions/02_more/more.cu", kScratchSolution);
  save(kScratchSolution);
  EXPECT_THAT(cdplab({"check"}).out, testing::ContainsRegex("PASSED.*Next: .*02_more/more.cu"));
  EXPECT_THAT(cdplab({"check", "--json"}).out, HasSubstr("\"lab\": \"more\""));
}

TEST_F(Student, DamagedProgressIsAWarningAndANewerFormatAnError) {
  course_.write(".cdplab/progress.json", "{\"format\": 1, \"la");
  const Finished damaged = cdplab({"list"});
  EXPECT_EQ(damaged.exit.status, 0);
  EXPECT_THAT(damaged.err, HasSubstr("damaged"));
  course_.write(".cdplab/progress.json", "{\"format\": 2}");
  EXPECT_THAT(cdplab({"list"}).err, HasSubstr("newer cdplab"));
}

TEST_F(Student, HintsComeOneAtATimeForWhatFails) {
  course_.edit_manifest("[[hint]]", R"([[hint]]
when = ["race"]
text = "About races."
[[hint]]
when = ["arrays"]
text = "About values."
[[hint]])");
  save(wrong_);
  const std::string first = cdplab({"hint", "add"}).out;
  EXPECT_THAT(first, HasSubstr("Hint 1 of 2\n  About values."));
  EXPECT_THAT(first, Not(HasSubstr("Launch a child")));
  EXPECT_THAT(cdplab({"hint", "add"}).out, HasSubstr("Hint 2 of 2\n  Launch a child."));
  save(kScratchSolution);
  EXPECT_THAT(cdplab({"hint", "add"}).out, HasSubstr("needs no hint"));
}

TEST_F(Student, AHintAboutOneCaseComesOnlyIfThatFails) {
  course_.edit_manifest("[[hint]]", R"([[case]]
name = "one"
arguments = { n = 1, in = [7], out = [0] }
[[hint]]
cases = ["one"]
text = "About one element."
[[hint]])");
  save(wrong_);
  EXPECT_THAT(cdplab({"hint", "add"}).out, HasSubstr("About one element"));
  save(replaced(kScratchSolution, "<<<1, n>>>", "<<<1, 1>>>"));
  const std::string later = cdplab({"hint", "add"}).out;
  EXPECT_THAT(later, HasSubstr("The first case that fails is "));
  EXPECT_THAT(later, HasSubstr("Hint 1 of 1"));
  EXPECT_THAT(later, Not(HasSubstr("About one element")));
}

TEST_F(Student, WithoutAHintOfTheLabsOwnItPointsToTheFirstError) {
  save("\n\ntypo\n");
  EXPECT_THAT(cdplab({"hint"}).out, HasSubstr("first error, on line 3: "));
  course_.edit_manifest("[[hint]]", "[[hint]]\nwhen = [\"race\"]");
  save(kScratchSkeleton);
  EXPECT_THAT(cdplab({"hint"}).out, HasSubstr("Read labs/01_add/README.md, and begin"));
}

TEST_F(Student, TwoRunsAtOnceKeepEachOthersProgress) {
  const course::Course course({.root = course_.root()});
  constexpr int kRuns = 8;
  const auto lab = [](int run) { return course::Lab{.name = "lab" + std::to_string(run)}; };
  std::vector<cli::Progress> runs(kRuns, cli::Progress(course));
  std::vector<std::future<void>> saving;
  for (int run = 0; run < kRuns; ++run) {
    for (int other = 0; other < kRuns; ++other) runs[run].of(lab(other)).passed = other == run;
    saving.push_back(std::async(std::launch::async, [&, run] { runs[run].save(); }));
  }
  saving.clear();
  for (int run = 0; run < kRuns; ++run)
    EXPECT_TRUE(cli::Progress(course).of(lab(run)).passed) << run;
}

TEST_F(Student, ThePageNeverReplacesAnAnswer) {
  save(wrong_);
  EXPECT_EQ(cdplab({"check", "add", "--html", "labs/01_add/add.cu"}).exit.status, 2);
  EXPECT_EQ(read_file(course_.root() / "labs/01_add/add.cu"), wrong_);
}

TEST_F(Student, ResetKeepsEveryVersion) {
  for (const char* version : {"first", "second"}) {
    save(version);
    EXPECT_EQ(cdplab({"reset", "add"}).exit.status, 0);
  }
  EXPECT_EQ(read_file(course_.root() / "labs/01_add/add.cu"), kScratchSkeleton);
  EXPECT_EQ(read_file(course_.root() / ".cdplab/backups/add.1.bak"), "first");
  EXPECT_EQ(read_file(course_.root() / ".cdplab/backups/add.2.bak"), "second");
}

TEST_F(Student, WatchChecksAgainAfterASave) {
  const char* script = R"(
    "$0" check add --watch --gpu=off >log 2>&1 &
    until grep -qs Watching log; do sleep 0.05; done
    cp solutions/01_add/add.cu labs/01_add/add.cu
    until grep -q PASSED log; do sleep 0.05; done
    kill $!
    cat log)";
  const Finished watched = run_program({.argv = {"sh", "-c", script, cdplab_program()},
                                        .folder = course_.root(),
                                        .environment = {{"CDPLAB_ROOT", course_.root()}},
                                        .timeout = std::chrono::minutes(2)});
  EXPECT_THAT(watched.out, testing::ContainsRegex("not-started.*Watching.*PASSED"));
}

TEST_F(Student, OneCaseShowsAllThatItPrints) {
  const std::string line(300, 'x');
  std::string source = wrong_;
  source.insert(source.rfind('}'),
                "for (int k = 0; k < 30; ++k) printf(\"" + line + "%d\\n\", k);");
  save(source);
  const std::string cut = cdplab({"check", "add"}).out;
  const std::size_t name = cut.find("more; --case ") + 13;
  EXPECT_THAT(cut, Not(HasSubstr(line)));
  EXPECT_THAT(cdplab({"check", "add", "--case", cut.substr(name, cut.find(' ', name) - name)}).out,
              HasSubstr(line + "29\n"));
}

TEST_F(Student, ThePageShowsPublicCasesOnly) {
  save(wrong_);
  EXPECT_EQ(cdplab({"check", "add", "--html", "page.html"}).exit.status, 1);
  const std::string page = read_file(course_.root() / "page.html");
  EXPECT_THAT(page, HasSubstr("out[0] is 6, and should be 5"));
  EXPECT_THAT(page, Not(testing::ContainsRegex("[^0-9a-f]777[0-9]{3}[^0-9a-f]")));
}

}  // namespace
}  // namespace cdplab::scratch
