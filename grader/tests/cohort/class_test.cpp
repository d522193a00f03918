#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "cohort/out_folder.hpp"
#include "cohort/results_file.hpp"
#include "cohort/run.hpp"

namespace cdplab::cohort {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string kRight = R"(
__global__ void add_one(int* element) { *element += 1; }
__global__ void parent_double(int* data, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  data[i] *= 2;
  add_one<<<1, 1>>>(data + i);
})";
const std::string kBroken = "__global__ void parent_double(int* data, int n) { ivos_secret_name }";
const std::string kUnsupported = R"(
__global__ void parent_double(int* data, int n) { *data = tex1Dfetch<int>(n, 0); })";

// Fails every answer, as a card would that disagrees with the simulator.
class StoppingCard : public gpu::Card {
 public:
  [[nodiscard]] std::string name() const override { return "test card"; }
  std::vector<Run> run(const std::string& /*ptx*/, std::span<const Job> jobs) override {
    Run stopped;
    stopped.ending = Ending::kStopped;
    stopped.findings = {{.kind = Kind::kOutOfBounds, .message = "a fault"}};
    return {jobs.size(), stopped};
  }
};

// A Canvas class: 101 and 102 are right, 103 does not compile, and 104 handed in nothing.
class Classroom : public testing::Test {
 protected:
  void SetUp() override {
    hand_in("retizoe_LATE_101_901_Parent_Child (1).CU", kRight);
    hand_in("satoken_102_902_mine.cu", kRight);
    hand_in("brandtivo_103_903_parent_child.cu", kBroken);
    export_gradebook({"", "EX", "", ""});
    set_course("");
  }

  [[nodiscard]] fs::path path(const std::string& name) const { return scratch_.path() / name; }
  [[nodiscard]] std::string output(const std::string& name) const {
    return read_file(path("out") / name);
  }
  void hand_in(const std::string& name, const std::string& text) const {
    write_file(path("in") / name, text);
  }
  void set_course(const std::string& lines) const {
    write_file(path("course.toml"), "format = 1\npoints = 10\n" + lines);
  }

  void export_gradebook(const lms::Cells& cells) const {
    const lms::Words names = {"\"Réti, Zoë\"", "\"Sato, Ken\"", "\"Brandt, Ivo\"", "=Absent()"};
    std::string text = "Student,ID,Section,Exam (6),Lab 3 (7)\nPoints Possible,,,50.00,20.00\n";
    for (std::size_t i = 0; i < names.size(); ++i) {
      text += names[i] + ',' + std::to_string(101 + i) + ",A,44.00," + cells[i] + '\n';
    }
    write_file(path("gradebook.csv"), text);
  }

  [[nodiscard]] lms::Cells uploaded_cells() const {
    lms::Cells cells;
    for (const lms::Row& row : lms::parse_csv(output("canvas-import.csv"), ',')) {
      if (row.line > 2) cells.push_back(row.cells.at(3));
    }
    return cells;
  }

  Outcome grade_class(Request request = {}, Machinery machinery = {}) const {
    request.submissions = path("in");
    request.roster = path("gradebook.csv");
    if (request.out.empty()) request.out = path("out");
    if (!machinery.progress) machinery.progress = [](std::string_view, std::size_t, std::size_t) {};
    const Cohort cohort(
        course::Course({.root = CDPLAB_SOURCE_DIR, .course_file = path("course.toml")}), request);
    prepare_out_folder(cohort);
    return run_cohort(cohort, machinery);
  }

 private:
  TemporaryFolder scratch_;
};

lms::Words problems_in(const Outcome& outcome) {
  lms::Words problems;
  for (const lms::Cells& row : outcome.review.rows) problems.push_back(row[0] + ' ' + row[3]);
  return problems;
}

TEST_F(Classroom, GoesFromTheDownloadToTheUpload) {
  hand_in("stranger_999_904_parent_child.cu", kRight);
  const Outcome outcome = grade_class();
  EXPECT_EQ(outcome.answers, 2);
  EXPECT_THAT(uploaded_cells(), ElementsAre("20", "EX", "0", ""));
  EXPECT_THAT(problems_in(outcome), ElementsAre("999 identity", "102 cell-kept"));
  EXPECT_EQ(output("grades.csv"),
            "id,name,parent_child,total,max_total,parent_child_status,late,handed_in_at\r\n"
            "101,\"Réti, Zoë\",10,10,10,passed,late,\r\n102,\"Sato, Ken\",10,10,10,passed,,\r\n"
            "103,\"Brandt, Ivo\",0,0,10,failed,,\r\n104,'=Absent(),,,10,missing,,\r\n"
            "999,stranger,10,10,10,passed,,\r\n");
  EXPECT_THAT(output("unmatched.csv"), HasSubstr("104,'=Absent(),,nothing was handed in"));
  EXPECT_THAT(output("feedback/103/feedback.txt"), HasSubstr("ivos_secret_name"));
  EXPECT_THAT(output("feedback/103/parent_child.html"), HasSubstr("<html"));
  EXPECT_FALSE(exists(path("out/feedback/999")));
  EXPECT_THAT(output("summary.txt"), AllOf(HasSubstr("1  compile-error"), Not(HasSubstr("ivo"))));
  EXPECT_EQ(read_student(path("out"), "ivo brandt").labs.at(0).result.source, kBroken);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path("out"))) {
    EXPECT_EQ(entry.status().permissions() & ~fs::perms::owner_all, fs::perms::none) << entry;
  }
}

TEST_F(Classroom, RegradesOnlyWhatChangedAndSaysWhy) {
  grade_class();
  export_gradebook({"20.00", "EX", "0.00", ""});
  hand_in("brandtivo_103_905_parent_child-1.cu", kRight + "// Mended.\n");
  set_course("[[override]]\nstudent = 101\nlab = 3\nscore = 5\nreason = 'Two days late'\n");
  Outcome outcome = grade_class({.zero_missing = true});
  EXPECT_EQ(outcome.reused, 1);
  EXPECT_THAT(uploaded_cells(), ElementsAre("10", "EX", "20", "0"));
  lms::Words changes;
  for (const lms::Cells& row : outcome.changes.rows)
    changes.push_back(lms::join({row[0], row[3], row[4], row[5]}, "|"));
  EXPECT_THAT(changes,
              ElementsAre("101|10|5|override: Two days late", "103|0|10|the submission changed",
                          "104||0|missing work now gets zero"));
  EXPECT_THAT(output("feedback/101/feedback.txt"),
              AllOf(HasSubstr("to 5 of 10"), Not(HasSubstr("Two days"))));

  outcome = grade_class({.afresh = true, .zero_missing = true});
  EXPECT_EQ(outcome.reused, 0);
  EXPECT_TRUE(outcome.changes.rows.empty());
  set_course("seed = 'another'\n");
  EXPECT_EQ(grade_class({}, {.jobs = 0}).reused, 0);
}

TEST_F(Classroom, LeavesTheCellAloneWhereItHasNoVerdict) {
  hand_in("brandtivo_103_903_parent_child.cu", kUnsupported);
  hand_in("absent_104_904_lab.zip", "not an archive");
  const Outcome outcome = grade_class({.zero_missing = true});
  EXPECT_EQ(outcome.without_verdict, 1);
  EXPECT_THAT(uploaded_cells(), ElementsAre("20", "EX", "", ""));
  EXPECT_THAT(problems_in(outcome),
              AllOf(Contains("103 not-graded"), Contains("104 unreadable-file")));
}

TEST_F(Classroom, LeavesTheCellAloneWhereAFailedAnswerIsAlsoTooHeavy) {
  hand_in("brandtivo_103_903_parent_child.cu", R"(
    __global__ void idle() {}
    __global__ void parent_double(int* data, int n) {
      if (n == 1024) idle<<<1 << 30, 1024>>>();
    })");
  const Outcome outcome = grade_class({});
  EXPECT_EQ(outcome.without_verdict, 1);
  EXPECT_THAT(uploaded_cells(), ElementsAre("20", "EX", "", ""));
  EXPECT_THAT(problems_in(outcome), Contains("103 provisional"));
  EXPECT_THAT(output("feedback/103/feedback.txt"), HasSubstr("This score is provisional"));
}

TEST_F(Classroom, GivesTheSameFilesStoppedAndResumedOrInShards) {
  grade_class({}, {.jobs = 2});

  const auto stop = [](std::string_view, std::size_t done, std::size_t) {
    if (done == 1) throw CannotJudge("stopped");
  };
  EXPECT_THROW(grade_class({.out = path("resumed"), .afresh = true}, {.progress = stop}),
               CannotJudge);
  EXPECT_FALSE(exists(path("resumed/canvas-import.csv")));
  EXPECT_EQ(grade_class({.out = path("resumed"), .afresh = true}).reused, 1);

  grade_class({.out = path("merged/shards/2"), .shard = Shard{2, 2}});
  EXPECT_EQ(grade_class({.out = path("merged")}, {.jobs = 0}).without_verdict, 1);
  grade_class({.out = path("elsewhere"), .shard = Shard{1, 2}, .from = {path("out")}});
  grade_class({.out = path("merged"), .from = {path("elsewhere")}}, {.jobs = 0});

  for (const char* other : {"resumed", "merged"}) {
    for (const char* file : {"results.json", "grades.csv", "canvas-import.csv", "feedback.zip"}) {
      EXPECT_EQ(read_file(path(other) / file), output(file)) << other << '/' << file;
    }
  }
}

TEST_F(Classroom, FlagsACardThatDisagreesAndKeepsTheMark) {
  StoppingCard card;
  const Outcome outcome = grade_class({}, {.jobs = 2, .card = [&] { return &card; }});
  EXPECT_THAT(uploaded_cells(), ElementsAre("20", "EX", "0", ""));
  EXPECT_THAT(problems_in(outcome),
              ElementsAre("101 gpu-disagrees", "102 gpu-disagrees", "102 cell-kept"));
}

TEST_F(Classroom, AddsUpTheLabsThatShareAColumn) {
  const std::string shared =
      "[labs.parent_child]\ncolumn = 'Lab 3'\n[labs.dfs]\ncolumn = 'Lab 3'\n";
  set_course(shared);
  EXPECT_THAT(problems_in(grade_class()), Contains("101 part-missing"));
  EXPECT_THAT(uploaded_cells(), ElementsAre("10", "EX", "0", ""));
  EXPECT_THAT(problems_in(grade_class({.labs = {"3"}})), Contains(" no-column"));
  EXPECT_FALSE(exists(path("out/canvas-import.csv")));
}

TEST_F(Classroom, GivesNoZeroForALabThatCameInAnotherFormat) {
  set_course("[labs.parent_child]\ncolumn = 'Lab 3'\n[labs.dfs]\ncolumn = 'Lab 3'\n");
  hand_in("retizoe_LATE_101_905_My DFS.docx", "PK");
  hand_in("brandtivo_103_906_pdfs.pdf", "%PDF");
  grade_class({.labs = {"3", "4"}, .zero_missing = true});
  EXPECT_THAT(uploaded_cells(), ElementsAre("", "EX", "0", "0"));
}

TEST_F(Classroom, KeepsALabThatCameAlongOutOfTheTotal) {
  set_course("[[override]]\nstudent = 101\nlab = 'dfs'\nscore = 5\nreason = 'Last week'\n");
  grade_class();
  EXPECT_THAT(output("grades.csv"), HasSubstr(",10,5,10,10,passed,overridden,"));
}

TEST_F(Classroom, NeverGuessesWhichLabsMakeUpASum) {
  const auto upload = [&](const lms::Words& labs) {
    const Outcome outcome = grade_class({.labs = labs});
    return outcome.upload_name.empty() ? output("needs-review.csv") : output(outcome.upload_name);
  };
  remove_all(path("in"));
  write_file(path("gradebook.csv"),
             "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
             "Participant 1,Ivo,,100,-\nParticipant 2,Ken,,100,-\nParticipant 3,Ana,,100,-\n");
  for (const std::string who : {"Ivo_1", "Ken_2", "Ana_3"}) {
    hand_in(who + "_assignsubmission_file/parent_child.cu", kRight);
    if (who != "Ana_3") hand_in(who + "_assignsubmission_file/dfs.cu", "__global__ void dfs() {}");
  }
  EXPECT_THAT(upload({}), HasSubstr("parent_child dfs,which-labs"));
  EXPECT_THAT(upload({"3"}), HasSubstr("Ana,100,"));
  EXPECT_THAT(upload({"3", "4"}), HasSubstr("Ana,50,"));
  EXPECT_THAT(output("needs-review.csv"), HasSubstr("3,Ana,dfs,part-missing"));
}

TEST_F(Classroom, PassesOverAnEarlierLabThatOnlySomeSentButNotALaterOne) {
  hand_in("satoken_102_905_recursive_print.cu", "int begun;");
  EXPECT_THAT(problems_in(grade_class()), Contains("102 other-lab"));
  EXPECT_THAT(uploaded_cells(), ElementsAre("20", "EX", "0", ""));
  hand_in("satoken_102_906_dfs.cu", "int begun;");
  EXPECT_EQ(grade_class({.out = path("other")}).upload_name, "");
}

TEST_F(Classroom, RefusesAMistakeInTheCourseFileBeforeGrading) {
  const std::string entry = "[[override]]\nstudent = '101'\nlab = 'parent_child'\nreason = 'x'\n";
  const std::vector<std::pair<std::string, std::string>> lines_and_causes = {
      {entry + "score = 11\n", "course.toml:7: score must be from 0 to 10"},
      {entry + "score = nan\n", "course.toml:7"},
      {entry + "score = 1\n" + entry + "score = 2\n", "two overrides"},
      {"[labs.parent_child]\ncolumn = 'Lab 9'\n", "\"Lab 3 (7)\""},
      {"[identities]\n101 = 'nobody'\n", "fits 0 people"},
  };
  for (const auto& row : lines_and_causes) {
    set_course(row.first);
    EXPECT_THAT([&] { grade_class(); }, testing::ThrowsMessage<InputError>(HasSubstr(row.second)));
  }
  EXPECT_FALSE(exists(path("out")));
}

}  // namespace
}  // namespace cdplab::cohort
