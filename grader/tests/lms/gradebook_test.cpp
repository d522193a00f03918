#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/errors.hpp"
#include "fixtures.hpp"
#include "lms/upload.hpp"

namespace cdplab::lms {
namespace {

using testing::HasSubstr;
using Scores = std::map<std::string, double>;  // Out of 100, by id.

Upload upload_of(const std::string& exported, const Scores& scores, UploadHistory& history) {
  const Roster roster = parse_roster(exported);
  const ColumnPlan plan = plan_columns(roster, kLabs, {"dfs"});
  const auto mark_of = [&](const Person& person, const LabColumn&) -> std::optional<Mark> {
    if (!scores.contains(person.id)) return std::nullopt;
    return Mark{.score = scores.at(person.id), .max_score = 100};
  };
  return make_upload(roster, plan.columns, mark_of, history);
}

struct RoundTrip {
  const char* name;
  std::string exported;
  Scores scores;
  std::string upload;
};

const Encoding kUtf16{"UTF-16LE", true};

const RoundTrip kRoundTrips[] = {
    {"Canvas",
     "Student,ID,SIS User ID,SIS Login ID,Section,Lab 3 (7730),Lab 4 (7731),Lab 4 Quiz "
     "(7732),Current Score\n"
     ",,,,,,Manual Posting,,\n    Points Possible,,,,,5.00,20.00,1.00,(read only)\n"
     "\"=1+1, "
     "Ivo\",1,S1,i,A,4.00,,1.00,9\nB,2,S2,b,A,,EX,,9\nC,3,S3,c,A,,3.00,,9\nD,4,S4,d,A,,7.00,,9\n",
     {{"1", 62.5}, {"2", 100}, {"3", 100}},
     "Student,ID,SIS User ID,SIS Login ID,Section,Lab 4 (7731)\r\n    Points Possible,,,,,20.00\r\n"
     "\"'=1+1, Ivo\",1,S1,i,A,12.5\r\nB,2,S2,b,A,EX\r\nC,3,S3,c,A,3.00\r\nD,4,S4,d,A,7.00\r\n"},
    {"CanvasAsASpreadsheetSavesIt",
     "\xEF\xBB\xBFsep=;\r\nMarks, spring\r\n\r\nstudent; ID ;Section;DFS (7731);\r\n"
     "Points Possible;;;10,00;\r\n;;;;\r\nBrandt, Ivo;1;A;;\r\n",
     {{"1", 85}},
     "\xEF\xBB\xBFstudent;ID;Section;DFS (7731)\r\nPoints Possible;;;10,00\r\nBrandt, "
     "Ivo;1;A;8,5\r\n"},
    {"CanvasPointsRowInOtherWords",
     "Student,ID,Section,DFS (7)\n    Punkte,,,20.00\nIvo,1,A,\n",
     {{"1", 50}},
     "Student,ID,Section,DFS (7)\r\n    Punkte,,,20.00\r\nIvo,1,A,10\r\n"},
    {"MoodleLeavesCommentsAlone",
     "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission),Last modified "
     "(grade),"
     "Feedback comments\nParticipant 5,Ivo,,,40.00,x,-,Well done\n",
     {{"5", 50}},
     "Identifier,Full name,Grade,Last modified (grade)\r\nParticipant 5,Ivo,20,-\r\n"},
    {"MoodleInGerman",
     "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),"
     "Zuletzt geändert (Bewertung)\nTeilnehmer/in5,Ivo,,,\"15,00\",x,-\n",
     {{"5", 50}},
     "ID,Vollständiger Name,Bewertung,Zuletzt geändert "
     "(Bewertung)\r\nTeilnehmer/in5,Ivo,\"7,5\",-\r\n"},
    {"MoodleWithWideBrackets",
     "ID,Name,Status,成绩,Max,Time（成绩）\nP5,Ivo,,,10.00,-\n",
     {{"5", 50}},
     "ID,Name,成绩,Time（成绩）\r\nP5,Ivo,5,-\r\n"},
    {"BrightspaceMaximumRetyped",
     "Username,Lab 4 Points Grade <Numeric Max Points:30>\ni,\n",
     {{"i", 50}},
     "Username,Lab 4 Points Grade <Numeric Max Points:30>\r\ni,15\r\n"},
    {"Blackboard",
     encode("Last Name\tUsername\tExam [Total Pts: 9] |1\tLab 4 [Total Pts: 10 Score] |2\n"
            "Réti\tz\t3\tNeeds Grading\n",
            kUtf16),
     {{"z", 100}},
     encode("\"Last Name\"\t\"Username\"\t\"Lab 4 [Total Pts: 10 Score] "
            "|2\"\r\n\"Réti\"\t\"z\"\t\"10\"\r\n",
            kUtf16)},
    {"Brightspace",
     "OrgDefinedId,Username,Last Name,Lab 4 Points Grade <Numeric MaxPoints:30 Weight:5>,"
     "End-of-Line Indicator\n#0042,#i,Brandt,,#\n",
     {{"0042", 100.0 / 3}},
     "OrgDefinedId,Username,Lab 4 Points Grade <Numeric MaxPoints:30 Weight:5>,End-of-Line "
     "Indicator\r\n"
     "#0042,#i,10,#\r\n"},
    {"PlainList", "Name,Id\nIvo,i\n", {{"i", 70}}, "Name,Id,dfs\r\nIvo,i,70\r\n"},
};

class Gradebook : public testing::TestWithParam<RoundTrip> {};

TEST_P(Gradebook, ComesBackWithTheLabsColumnOnly) {
  UploadHistory history;
  EXPECT_EQ(upload_of(GetParam().exported, GetParam().scores, history).bytes, GetParam().upload);
}

INSTANTIATE_TEST_SUITE_P(Upload, Gradebook, testing::ValuesIn(kRoundTrips),
                         [](const auto& row) { return row.param.name; });

TEST(Upload, TellsItsOwnEarlierMarksFromThoseEnteredByHand) {
  UploadHistory history;
  const auto cell_after = [&](const std::string& cell, double score) {
    const Upload upload = upload_of("id,dfs\ni," + cell + '\n', {{"i", score}}, history);
    return parse_csv(upload.bytes, ',').at(1).cells.at(1);
  };
  EXPECT_EQ(cell_after("30", 30), "30");
  EXPECT_EQ(cell_after("30", 40), "30") << "agreeing with a cell does not make it ours";
  EXPECT_EQ(cell_after("", 50), "50");
  EXPECT_EQ(cell_after("50.00", 80), "80");
  EXPECT_EQ(cell_after("50.00", 90), "90") << "the 80 was never uploaded";
  EXPECT_EQ(cell_after("90.00", 90), "90");
  EXPECT_EQ(cell_after("50.00", 90), "50.00") << "it was set back by hand";
}

// A late student on Canvas, unless said otherwise.
class CanvasCell : public testing::Test {
 protected:
  std::string after(const std::string& cell, std::optional<double> score, bool late = true) {
    const Roster roster =
        parse_roster("Student,ID,Section,DFS (7)\nPoints Possible,,,10\nIvo,1,A," + cell + '\n');
    const auto mark_of = [&](const Person&, const LabColumn&) -> std::optional<Mark> {
      if (!score) return std::nullopt;
      return Mark{.score = *score, .max_score = 10, .late = late};
    };
    const ColumnPlan plan = plan_columns(roster, kLabs, {"dfs"});
    const Upload upload = make_upload(roster, plan.columns, mark_of, history_);
    const std::string note = upload.notes.empty() ? "" : ' ' + upload.notes[0].problem;
    return parse_csv(upload.bytes, ',').back().cells.back() + note;
  }

 private:
  UploadHistory history_;
};

TEST_F(CanvasCell, ALateDeductionDoesNotBlockARegrade) {
  EXPECT_EQ(after("", 7), "7");
  EXPECT_EQ(after("6.00", 7), "6.00");
  EXPECT_EQ(after("6.00", 10), "10 cell-replaced");
  EXPECT_EQ(after("6.00", 10), "10 cell-replaced") << "the 10 was never uploaded";
  EXPECT_EQ(after("9.00", 10), "9.00");
  EXPECT_EQ(after("9.00", 8, false), "9.00 cell-kept");
}

TEST_F(CanvasCell, TheZeroForMissingWorkYieldsToLateWork) {
  EXPECT_EQ(after("0.00", 7), "7 cell-replaced");
  EXPECT_EQ(after("0.00", 7), "7 cell-replaced");
  EXPECT_EQ(after("6.00", 7), "6.00");
  EXPECT_EQ(after("0.00", 7), "0.00") << "this 0 came after the mark";
}

TEST_F(CanvasCell, AZeroForPunctualWorkStaysUnlessThatWasMissingBefore) {
  EXPECT_EQ(after("0.00", 7, false), "0.00 cell-kept");
  EXPECT_EQ(after("0.00", std::nullopt), "0.00");
  EXPECT_EQ(after("0.00", 7, false), "7 cell-replaced");
}

TEST(Roster, FindsAnExtensionInAnyLanguage) {
  const Roster roster = parse_roster(
      "Identifiant,Nom,Statut,Note,Max,Modifiable,Modifié (note)\n"
      "P5,Ivo,\"Non remis - Prolongation : lundi 9 mars 2026, 16:00\",,10,Oui,-\n"
      "P6,Ana,Non remis - En retard de : 2 jours 3 heures,,10,Non,-\n");
  EXPECT_THAT(roster.people.at(0).excuse, HasSubstr("Prolongation"));
  EXPECT_EQ(roster.people.at(1).excuse, "");
  EXPECT_TRUE(roster.people.at(1).is_locked);
}

TEST(Roster, TakesADeadlineOfOnesOwnForAnExtension) {
  const Roster roster = parse_roster("id,Due date\na,2 March\nb,9 March\nc,2 March\n");
  EXPECT_EQ(roster.people.at(0).excuse, "");
  EXPECT_THAT(roster.people.at(1).excuse, HasSubstr("9 March"));
}

std::string column_for_dfs(const std::string& titles, const std::string& choice = "") {
  std::string header = "Student,ID,Section";
  std::string row = "Ivo,1,A";
  std::string points = "\nPoints Possible,,";
  for (const std::string& title : split(titles, '|')) {
    header += ',' + title + " (" + std::to_string(row.size()) + ')';
    row += ',';
    points += ",10";
  }
  const ColumnPlan plan = plan_columns(parse_roster(header + points + '\n' + row), kLabs, {"dfs"},
                                       {{"dfs", {.title = choice}}});
  return plan.columns.empty() ? plan.problems.at("dfs") : plan.columns[0].column.title;
}

TEST(Columns, AreToldFromTheirTitlesOrNotAtAll) {
  EXPECT_EQ(column_for_dfs("Lab 14|Lab 40|Lab04|Homework 4"), "Lab04");
  EXPECT_EQ(column_for_dfs("Lab 4|Lab 2: Depth-First Search"), "Lab 2: Depth-First Search");
  EXPECT_EQ(column_for_dfs("Lab 4: DFS quiz|Lab 4|Lab 3: Parent and child"), "Lab 4");
  EXPECT_EQ(column_for_dfs("Lab 4|Homework 2", "homework 2"), "Homework 2");
  for (const char* titles : {"Lab 4: Parent and child", "Lab 4 Report", "Pre-lab 4", "Lab 4.1",
                             "Lab 4|Lab 4", "Lab 4: Graphs", "DFS viva",
                             "Lab 4|Lab 5: DFS on graphs", "Lab 4|Lab 1: Parent and child"}) {
    EXPECT_THAT(column_for_dfs(titles), HasSubstr("[labs.dfs]")) << titles;
  }
  EXPECT_THROW(column_for_dfs("Lab 4", "Lab 5"), InputError);
}

TEST(Columns, AreTheAssignmentsOwnUnlessEachLabHasOne) {
  const auto columns_for = [](const std::string& header, const std::string& download_title) {
    Roster roster = parse_roster("id," + header + "\ni\n");
    roster.platform = Platform::kBrightspace;
    for (GradeColumn& column : roster.columns) column.points = 10;
    Words taken;
    for (const LabColumn& used :
         plan_columns(roster, kLabs, {"parent_child", "dfs"}, {}, download_title).columns) {
      taken.push_back(used.column.title + ": " + join(used.labs, " "));
    }
    return join(taken, ", ");
  };
  EXPECT_EQ(columns_for("Lab 1,Lab 2", "Lab 2"), "Lab 2: parent_child dfs");
  EXPECT_EQ(columns_for("Lab 2,Lab 3,Lab 4", "Lab 2"), "");
  EXPECT_EQ(columns_for("Lab 2,Lab 3,Lab 4", "Lab 4"), "Lab 3: parent_child, Lab 4: dfs");
  EXPECT_EQ(columns_for("Week 2,Lab 3,DFS", "Week 2"), "");
}

TEST(Columns, TakeNoMarksWithoutAClearScale) {
  const Files rosters_and_causes = {
      {"Username;Lab 4 [Total Pts: 1,000 Score] |2\ni;\n", "column_points"},
      {"Username,Lab 4 [Total Pts: up to 10 Score] |2\ni,\n", "calculates"},
      {"Student,ID,Section,Lab 4 (1)\nIvo,1,A,\n", "column_points"},
      {"Username,Lab 4 Points Grade <Numeric MaxPoints:1.000>\ni,\n", "column_points"},
      {"Identifier,Grade,Scale,Last modified (grade)\nParticipant 5,,\"1\n2\",-\n", "scale"},
  };
  for (const auto& [roster, cause] : rosters_and_causes) {
    ColumnPlan plan = plan_columns(parse_roster(roster), kLabs, {"dfs"});
    EXPECT_THAT(plan.problems["dfs"], HasSubstr(cause)) << roster;
  }
  EXPECT_EQ(parse_roster("Username,A [Total Pts: 1 000 Score] |2\ni,\n").columns[0].points, 1000);
}

TEST(Roster, WarnsIfCanvasWouldRefuseItsUpload) {
  EXPECT_THAT(parse_roster("Student;ID;Section;A (1)\nIvo;1;S;\n").warnings, testing::IsEmpty());
  for (const char* roster : {"Student\tID\tSection\tA (1)\nIvo\t1\tS\t\n",
                             "Student,ID,A (1)\nIvo,1,\n", "student,id,section,A (1)\nIvo,1,S,\n",
                             "Student,ID,SIS User ID,Section,A (1)\nI,1,2,S,\n"}) {
    EXPECT_THAT(parse_roster(roster).warnings, testing::ElementsAre(HasSubstr("refuse"))) << roster;
  }
}

TEST(Roster, NamesWhatIsWrongWithIt) {
  const Files rosters_and_causes = {
      {"", "no header"},
      {"PK\3\4", "workbook"},
      {"id,name\n1,Zo\xEB\n", "not UTF-8"},
      {"id,name\n", "no students"},
      {"id,name\n1,A\n1,B\n", "lines 2 and 3"},
      {"id,name\n1,\"A\n2,B\n", "line 2: a quote"},
      {"Student,ID,Section,Lab 4 (1)\nA,1,S\n", "line 2 has 3 cells"},
      {"Student,ID,Section,Lab 4 (1)\nA,4.8E+3,S,\n", "not an id"},
      {"Student,Section,Lab 4 (1)\nA,S,\n", "column of student ids"},
  };
  for (const auto& row : rosters_and_causes) {
    EXPECT_THAT([&] { (void)parse_roster(row.first); },
                testing::ThrowsMessage<InputError>(HasSubstr(row.second)));
  }
}

TEST(Numbers, AreReadInAnyLocaleUnlessAmbiguous) {
  EXPECT_EQ(parse_number(" 8,50 "), 8.5);
  EXPECT_EQ(parse_number("1.000,00"), 1000);
  EXPECT_EQ(parse_number("1,000.25"), 1000.25);
  EXPECT_EQ(parse_number("1\u00a0000,5"), 1000.5);
  for (const char* cell : {"1,000", "nan", "EX", "", "8.5%", "1.2.3", "8 5", "1,2.5", "7 - 1"})
    EXPECT_FALSE(parse_number(cell)) << cell;
}

}  // namespace
}  // namespace cdplab::lms
