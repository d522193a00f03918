// What instructors really do, through the real program: no mark goes wrong, and no file is lost.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "base/files.hpp"
#include "base/process.hpp"
#include "lms/csv.hpp"
#include "support.hpp"
#include "tests/lms/fixtures.hpp"

namespace cdplab::cohort {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string shipped(const char* path) { return read_file(fs::path(CDPLAB_SOURCE_DIR) / path); }
std::string right_lab3() { return shipped("solutions/03_parent_child/parent_child.cu"); }
std::string right_lab4() { return shipped("solutions/04_dfs/dfs.cu"); }

constexpr const char* kAna = "lopezana_101_9001_parent_child.cu";
constexpr const char* kBen = "okaforben_102_9002_parent_child.cu";
constexpr const char* kBensOverride =
    "format = 1\n[[override]]\nstudent = '102'\nlab = 3\nscore = 6\nreason = 'One typo'\n";

// In week 3, Ana is right, Ben's file does not compile, and Wei has handed in nothing.
class Mishap : public testing::Test {
 protected:
  void SetUp() override {
    export_gradebook("", "");
    write(fs::path("w3") / kAna, right_lab3());
    write(fs::path("w3") / kBen, "not C++");
  }

  [[nodiscard]] fs::path path(const fs::path& name) const { return scratch_.path() / name; }
  [[nodiscard]] std::string read(const fs::path& name) const { return read_file(path(name)); }
  void write(const fs::path& name, const std::string& text) const { write_file(path(name), text); }

  void export_gradebook(const std::string& ana, const std::string& ben) const {
    write("gradebook.csv",
          "Student,ID,SIS Login ID,Section,Lab 3 (7001),Lab 4 (7002)\nPoints Possible,,,,10,10\n"
          "\"Lopez, Ana\",101,alopez,A," +
              ana + ",\n\"Okafor, Ben\",102,bokafor,A," + ben + ",\n\"Chen, Wei\",103,wchen,A,,\n");
  }

  /// @param line Its words are separated by single spaces.
  Finished run(const std::string& line, const fs::path& root = CDPLAB_SOURCE_DIR) const {
    lms::Words argv = lms::split(line, ' ');
    argv.insert(argv.begin(), built_program());
    return run_program({.argv = std::move(argv),
                        .folder = scratch_.path(),
                        .environment = {{"CDPLAB_ROOT", root}, {"CDPLAB_COURSE", ""}}});
  }

  Finished grade(const std::string& line) const {
    Finished graded = run("grade " + line + " --jobs 1 --gpu=off");
    EXPECT_EQ(graded.exit.status, 0) << graded.err;
    return graded;
  }

  void expect_refused(const std::string& line, const std::string& cause) const {
    const Finished refused = run(line);
    EXPECT_EQ(refused.exit.status, 2) << line;
    EXPECT_THAT(refused.err, HasSubstr(cause)) << line;
  }

  [[nodiscard]] lms::Cells column(const fs::path& file, const std::string& title) const {
    const std::vector<lms::Row> rows = lms::parse_csv(read(file), ',');
    const lms::Cells& header = rows.at(0).cells;
    const auto is_it = [&](const std::string& cell) { return cell.starts_with(title); };
    const auto index = std::size_t(std::ranges::find_if(header, is_it) - header.begin());
    lms::Cells cells;
    for (const lms::Row& row : std::span(rows).subspan(1)) {
      if (row.cells[0] != "Points Possible") cells.push_back(row.cells.at(index));
    }
    return cells;
  }

  [[nodiscard]] lms::Files week3(const std::string& folder = "") const {
    return {{folder + kAna, right_lab3()}, {folder + kBen, read(fs::path("w3") / kBen)}};
  }

 private:
  TemporaryFolder scratch_;
};

TEST_F(Mishap, OutHoldsTheInstructorsOwnFiles) {
  for (const char* name : {"summary.txt", "changes.csv", "unmatched.csv", "needs-review.csv",
                           "canvas-import.csv", "feedback/101/feedback.txt"}) {
    write(fs::path("term") / name, "mine");
    expect_refused("grade w3 --roster gradebook.csv --out term --gpu=off", name);
    EXPECT_EQ(read(fs::path("term") / name), "mine");
    remove(path("term") / name);
  }
  write("term/moodle-import.csv", "mine");
  grade("w3 --roster gradebook.csv --out term");
  EXPECT_EQ(read("term/moodle-import.csv"), "mine");

  expect_refused("grade w3 --roster term/canvas-import.csv --out term", "another purpose");
  write("term/needs-review.csv", read("term/needs-review.csv") + "Asked Ben.\n");
  expect_refused("grade w3 --roster gradebook.csv --out term", "edited");
}

TEST_F(Mishap, AnOutputNamesAFileOfTheUsers) {
  grade("w3 --roster gradebook.csv --out r");
  write("submissions.zip", lms::zip_of(week3()));
  write("p.cu", "int main() {}");
  write("input.txt", "1 2 3");
  write("course/questions/dfs/info.json", R"({"uuid": "1", "title": "My own question"})");
  write("r/shards/merge.log", "mine");
  const lms::Files lines_and_files = {
      {"prairielearn course --labs 4", "course/questions/dfs/info.json"},
      {"gradescope submissions.zip --labs 3", "submissions.zip"},
      {"appeal r 102 --html r/results.json", "r/results.json"},
      {"appeal r 102 --html r/feedback/102/parent_child.html", "r/feedback/102/parent_child.html"},
      {"check 3 --html gradebook.csv", "gradebook.csv"},
      {"pack --out r/feedback.zip", "r/feedback.zip"},
      {"slurm w3 --roster gradebook.csv --out r --shards 2 --dry-run", "r/shards/merge.log"},
      {"run p.cu --report input.txt -- input.txt", "input.txt"}};
  for (const auto& [line, file] : lines_and_files) {
    const std::string before = read(file);
    expect_refused(line, file);
    EXPECT_EQ(read(file), before);
  }
}

TEST_F(Mishap, AnOutputIsWrittenAgain) {
  ASSERT_EQ(run("prairielearn pl --image me/x --labs 4").exit.status, 0);
  nlohmann::json info = nlohmann::json::parse(read("pl/questions/dfs/info.json"));
  info["externalGradingOptions"]["enabled"] = true;
  write("pl/questions/dfs/info.json", info.dump());
  ASSERT_EQ(run("prairielearn pl --image me/y --labs 4").exit.status, 0);
  info["externalGradingOptions"]["image"] = "me/y";
  EXPECT_EQ(nlohmann::json::parse(read("pl/questions/dfs/info.json")), info);

  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(run("gradescope g.zip --labs 3").exit.status, 0);
    EXPECT_EQ(run(std::string("check 3 --gpu=off --html p.html --file w3/") + kBen).exit.status, 1);
  }
}

TEST_F(Mishap, OutIsUsedAgainForTheNextAssignment) {
  grade("w3 --roster gradebook.csv --out r");
  write("r/feedback/102/ta-note.txt", "Seen in office hours.");
  write("w4/lopezana_101_9101_dfs.cu", right_lab4());
  expect_refused("grade w4 --roster gradebook.csv --out r", "its own --out");
  write("w4/lopezana_101_9102_parent_child.cu", right_lab3());
  expect_refused("grade w4 --roster gradebook.csv --out r", "add --labs parent_child");
  expect_refused("merge w4 --roster gradebook.csv --out r --labs 4", "its own --out");
  EXPECT_EQ(run("appeal r 102 parent_child").exit.status, 0);

  remove(path("w3") / kBen);
  grade("w3 --roster gradebook.csv --out r");
  EXPECT_FALSE(exists(path("r/feedback/102/feedback.txt")));
  EXPECT_TRUE(exists(path("r/feedback/102/ta-note.txt")));
}

TEST_F(Mishap, TheCourseIsForgotten) {
  write("mine.toml", kBensOverride);
  grade("w3 --roster gradebook.csv --course mine.toml --out r");
  export_gradebook("10", "6");
  EXPECT_THAT(grade("w3 --roster gradebook.csv --out r").err, HasSubstr("mine.toml"));
  EXPECT_EQ(run("merge w3 --roster gradebook.csv --from r --out m").exit.status, 0);
  for (const char* file : {"r/canvas-import.csv", "m/canvas-import.csv"}) {
    EXPECT_THAT(column(file, "Lab 3"), ElementsAre("10", "6", ""));
  }
  remove(path("mine.toml"));
  expect_refused("grade w3 --roster gradebook.csv --out r", "mine.toml, which is gone");

  write("p.toml", "format = 1\npoints = 50\n");
  ASSERT_EQ(run("handout h --labs 3 --course p.toml").exit.status, 0);
  EXPECT_EQ(run("handout h --update").exit.status, 0);
  write("h/labs/04_dfs/lab.toml", "# Mine.");
  expect_refused("handout h --update --labs 4", "04_dfs/lab.toml is in the way");
  remove_all(path("h/.cdplab"));  // As in a fresh clone.
  expect_refused("handout h --update", "--course");
  expect_refused("handout h --update --course h/course.toml", "another purpose");
  EXPECT_THAT(read("h/course.toml"), HasSubstr("points = 50"));
}

TEST_F(Mishap, AnOverriddenAnswerIsHandedInAgain) {
  const std::string line = "w3 --roster gradebook.csv --course mine.toml --out r";
  write("mine.toml", kBensOverride);
  grade(line);
  write(fs::path("w3") / kBen, right_lab3());
  for (int time = 0; time < 2; ++time) {
    grade(line);
    EXPECT_THAT(column("r/needs-review.csv", "problem"), ElementsAre("stale-override"));
    EXPECT_THAT(column("r/canvas-import.csv", "Lab 3"), ElementsAre("10", "", ""));
  }
  const std::string advice = column("r/needs-review.csv", "detail").at(0);
  write("mine.toml", kBensOverride + advice.substr(advice.find("answer = ")));
  grade(line);
  EXPECT_THAT(column("r/canvas-import.csv", "Lab 3"), ElementsAre("10", "6", ""));
}

TEST_F(Mishap, PackBringsEarlierLabsAlong) {
  ASSERT_EQ(run("init s --labs 3,4").exit.status, 0);
  write("s/labs/04_dfs/dfs.cu", right_lab4());
  const auto pack = [&](const std::string& out) {
    EXPECT_EQ(run("pack --out " + out, path("s")).exit.status, 0);
  };
  pack("m/Ben_2_assignsubmission_file/submission.zip");
  write("s/labs/03_parent_child/parent_child.cu", right_lab3());
  for (const char* out :
       {"m/Ana_1_assignsubmission_file/submission.zip", "c/okaforben_102_9002_submission.zip",
        "c/okaforben_102_9002_submission.zip"}) {
    pack(out);
  }
  write("sheet.csv",
        "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
        "Participant 1,Ana,,10,-\nParticipant 2,Ben,,10,-\n");
  EXPECT_THAT(grade("m --roster sheet.csv --out mo").err, HasSubstr("--labs dfs"));
  EXPECT_THAT(grade("c --roster gradebook.csv --out co --from mo").err, HasSubstr("--labs dfs"));
  EXPECT_FALSE(exists(path("mo/moodle-import.csv")));
  EXPECT_FALSE(exists(path("co/canvas-import.csv")));
  grade("m --roster sheet.csv --out mo --labs dfs");
  EXPECT_THAT(column("mo/moodle-import.csv", "Grade"), ElementsAre("10", "10"));
}

TEST_F(Mishap, AStudentsFileLiesLoose) {
  write("p/alopez/parent_child.cu", right_lab3());
  write("p/wchen_parent_child.cu", right_lab3());
  grade("p --roster gradebook.csv --out o1 --zero-missing");
  EXPECT_THAT(column("o1/canvas-import.csv", "Lab 3"), ElementsAre("10", "0", ""));
  write("w3/late/chenwei_LATE_103_9003_parent_child.cu", right_lab3());
  grade("w3 --roster gradebook.csv --out o2 --zero-missing");
  EXPECT_THAT(column("o2/canvas-import.csv", "Lab 3"), ElementsAre("10", "0", ""));
  EXPECT_THAT(read("o2/needs-review.csv"), HasSubstr("parent_child,no-zero"));
}

TEST_F(Mishap, TheRosterListsStaff) {
  write("r/gpu-lab3-aquill/parent_child.cu", right_lab3());
  write("r/gpu-lab3-bo-marsh/parent_child.cu", right_lab3());
  write("roster.csv",
        "username,first_name,last_name,email,section,github_id,role\n"
        "aquill,Ada,Quill,ada@example.edu,A,101,student\n"
        "bo-marsh,Bo,Marsh,bo@example.edu,A,102,student\n"
        "cfenn,Cy,Fenn,cy@example.edu,A,103,Student\n"
        "tprof,Tam,Prof,tam@example.edu,,104,teacher\n");
  grade("r --roster roster.csv --out o --zero-missing");
  EXPECT_THAT(column("o/gradebook-import.csv", "parent_child"), ElementsAre("10", "10", "0", ""));
}

TEST_F(Mishap, TheWorksheetHasADraftAnExtensionAndALock) {
  write("m/Ada Quill_5_assignsubmission_file/parent_child.cu", right_lab3());
  write("m/Cy Fenn_7_assignsubmission_file/parent_child.cu", right_lab3());
  write(
      "sheet.csv",
      "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)\n"
      "Participant 5,Ada Quill,Draft (not submitted),,10,Yes,-\n"
      "Participant 6,Bo Marsh,\"No submission - Extension granted until: Monday, 9 March 2026, "
      "4:00 PM\",,10,Yes,-\n"
      "Participant 7,Cy Fenn,Submitted for grading,,10,No,-\n"
      "Participant 8,Di Oak,Submitted for grading,,10,Yes,-\n"
      "Participant 9,Ed Ash,No submission - Assignment is overdue by: 2 days,,10,Yes,-\n");
  EXPECT_THAT(grade("m --roster sheet.csv --out o --zero-missing").out,
              AllOf(HasSubstr("Allow updating records"), HasSubstr("will skip:\n  7 Cy Fenn")));
  EXPECT_THAT(column("o/moodle-import.csv", "Grade"), ElementsAre("", "", "10", "", "0"));
  EXPECT_THAT(column("o/needs-review.csv", "id"), ElementsAre("5", "6", "8", "7", "9"));
  EXPECT_THAT(column("o/needs-review.csv", "problem"),
              ElementsAre("draft", "no-zero", "no-zero", "moodle-skips", "moodle-skips"));
}

TEST_F(Mishap, BrightspaceNamesFilesInOtherWays) {
  write("d2l.csv",
        "OrgDefinedId,Username,Last Name,First Name,Lab 3 Points Grade <Numeric MaxPoints:10>,"
        "End-of-Line Indicator\n#A00111111,#aquill,Quill,Ada,,#\n#A00222222,#bmarsh,Marsh,Bo,,#\n");
  for (const std::string name :
       {"Quill, Ada - parent_child.cu", "A00111111_Ada_Quill_Mar 2, 2026 405 PM_parent_child.cu",
        "Quill-Ada-Mar 2, 2026 405 PM.cu"}) {
    write("d2l.zip", lms::zip_of({{"4101-900 - " + name, right_lab3()}, {"index.html", "x"}}));
    grade("d2l.zip --roster d2l.csv --out o");
    EXPECT_THAT(column("o/brightspace-import.csv", "Lab 3"), ElementsAre("10", "")) << name;
  }
}

TEST_F(Mishap, TheDownloadWasCutOff) {
  lms::ZipWriter zip(false);
  zip.add("chenwei_103_9003_lab3.zip", lms::zip_of({{"lab3/parent_child.cu", right_lab3()}}));
  zip.add(kAna, right_lab3());
  const std::string whole = zip.finish();
  write("cut.zip", whole.substr(0, whole.find(kAna)));
  expect_refused("grade cut.zip --out o", "end is missing");

  ASSERT_TRUE(run_program({.argv = {"tar", "--format=ustar", "-cf", "../full.tar", kBen, kAna},
                           .folder = path("w3")})
                  .exit.succeeded());
  write("cut.tar", read("full.tar").substr(0, 1024));
  expect_refused("grade cut.tar --out o", "end is missing");
  EXPECT_THAT(grade("full.tar --out o").out, HasSubstr("2 in the Canvas layout"));
}

TEST_F(Mishap, TheInputIsSmallOrWrapped) {
  write("p/ana/parent_child.cu", right_lab3());
  write("ids.csv", "id\nana\n");
  grade("p --roster ids.csv --out o");
  EXPECT_EQ(read("o/gradebook-import.csv"), "id,parent_child\r\nana,10\r\n");

  write("deep.zip", lms::zip_of(week3("Lab3/download/")));
  write("outer.zip", lms::zip_of({{"submissions.zip", lms::zip_of(week3())}}));
  write("folder/week3.zip", lms::zip_of(week3()));
  for (const std::string input : {"deep.zip", "outer.zip", "folder"}) {
    EXPECT_THAT(grade(input + " --out wrapped").out, HasSubstr("2 in the Canvas layout")) << input;
  }
}

}  // namespace
}  // namespace cdplab::cohort
