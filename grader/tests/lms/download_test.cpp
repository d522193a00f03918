#include "lms/download.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "fixtures.hpp"
#include "lms/feedback.hpp"
#include "lms/identity.hpp"

namespace cdplab::lms {
namespace {

using testing::ElementsAreArray;
using testing::UnorderedElementsAreArray;

// Each file's content is one word, which stands for a whole answer.
struct ClassCase {
  const char* name;
  Platform platform;
  std::string roster;
  Files files;
  Words students;  // `id=word`; `?` after a doubtful one, `!` after a late one.
  Words feedback;  // Left unchecked if empty.
  Identities identities;
};

const std::string kCanvas =
    "Student,ID,Section,Lab 4 (7731)\n\"O'Nuala-Réti, Zoë\",4812,A,\n\"Brandt, Ivo\",4813,A,\n"
    "\"Sato, Ken\",7,A,\n\"Student, Test\",4999,A,\n";
const std::string kMoodle =
    "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (grade)\n"
    "Participant 5521,Zoë O'Nuala-Réti,Submitted for grading - 2 hours late,Team Red,,10.00,-\n"
    "Participant 5522,Ivo Brandt,Submitted for grading,Team Red,,10.00,-\n"
    "Participant 38,Ken Sato,No submission,Team Blue,,10.00,-\n";
const std::string kBlackboard =
    "Last Name,First Name,Username,Lab_4 [Total Pts: 10 Score] |55102\n"
    "Brandt,Ivo,i_brandt,\nBrandt,Bo,brandt,\n";
const std::string kBrightspace =
    "OrgDefinedId,Username,Last Name,First Name,Lab 4 Points Grade,End-of-Line Indicator\n"
    "#1,#zoe,Réti,Zoë,,#\n#2,#wei1,Li,Wei,,#\n#3,#wei2,Li,Wei,,#\n#4,#rob,Smith,Robert,,#\n";

const ClassCase kClassCases[] = {
    {"Canvas",
     Platform::kCanvas,
     kCanvas,
     {{"onualarétizoë_LATE_4812_90417_dfs.cu", "old"},
      {"onualarétizoë_LATE_4812_90500_dfs-1.cu", "a"},
      {"brandtivo_4813_90418_7_4812_dfs.cu", "b"},
      {"gone_5000_90419_dfs.cu", "c"}},
     {"4812=a!", "4813=b", "5000=c?", "7="},
     {"onualarétizoë_LATE_4812_90500_dfs-1.cu", "brandtivo_4813_90418_7_4812_dfs.cu"}},
    {"CanvasGroupLeavesOthersInDoubt",
     Platform::kCanvas,
     kCanvas,
     {{"team_9_4812_90417_dfs.cu", "a"}},
     {"4812=a", "4813=?", "7=?"},
     {"groupteam9_4812_90417_dfs.cu"}},
    {"CanvasGroupNumberIsAnId",
     Platform::kCanvas,
     kCanvas,
     {{"team_7_4812_90417_dfs.cu", "a"}},
     {"4812=?", "4812 (2)=a?", "4813=?", "7=?"}},
    {"CanvasGroupStated",
     Platform::kCanvas,
     kCanvas,
     {{"team_7_4812_90417_dfs.cu", "a"}},
     {"4812=a", "4813=a", "7="},
     {"groupteam7_4812_90417_dfs.cu"},
     {{"team_7", {"4812", "4813"}}}},
    {"CanvasAnonymous",
     Platform::kCanvas,
     "",
     {{"LATE_anon_k3Zp9_90417_dfs.cu", "a"}, {"brandtivo_4813_text.html", "b"}},
     {"4813=", "anon_k3Zp9=a!"},
     {"LATE_anon_k3Zp9_90417_dfs.cu"}},
    {"Moodle",
     Platform::kMoodle,
     kMoodle,
     {{"x/Zoe\xCC\x88 ONuala-Réti_5521_assignsubmission_file_/src/dfs.cu", "a"},
      {"x/Team Red-Ivo Brandt_5522_assignsubmission_file_dfs.cu", "b"},
      {"x/Participant_38_assignsubmission_file/dfs.cu", "c"}},
     {"38=c", "5521=a!", "5522=b"}},
    {
        "MoodleGroupIdIsAParticipantsToo",
        Platform::kMoodle,
        kMoodle,
        {{"Team Red_38_assignsubmission_file/dfs.cu", "a"}},
        {"38=", "5521=a!", "5522=a"},
    },
    {"MoodleGroupsGetOnlyNumbersThatLeadToThemUnderEitherImporter",
     Platform::kMoodle,
     kMoodle,
     {{"Team Red_9_assignsubmission_file/dfs.cu", "a"},
      {"Team Blue_5522_assignsubmission_file/dfs.cu", "b"}},
     {"38=b", "5521=a!", "5522=a"},
     {"Team Red_9_assignsubmission_file/feedback.txt",
      "Zoë O'Nuala-Réti_5521_assignsubmission_file/feedback.txt",
      "Ken Sato_38_assignsubmission_file/feedback.txt"}},
    {"MoodleGroupWithoutWorkMayHaveAnyNumber",
     Platform::kMoodle,
     kMoodle,
     {{"Team Red_9_assignsubmission_file/dfs.cu", "a"}},
     {"38=", "5521=a!", "5522=a"},
     {"Team Red_9_assignsubmission_file/feedback.txt"}},
    {"MoodleWithoutItsWorksheet",
     Platform::kMoodle,
     "",
     {{"Team Red_9_assignsubmission_file/dfs.cu", "a"}},
     {"9=a"},
     {"9/feedback.txt"}},
    {"GroupsThatDifferOnlyInPunctuation",
     Platform::kPlain,
     "id,group\nana,Team 1.1\nivo,Team 1.1\nken,Team 11\n",
     {{"Team 1.1/dfs.cu", "a"}},
     {"ana=a", "ivo=a", "ken="}},
    {"PartnersWhoBothHandIn",
     Platform::kCanvas,
     kCanvas,
     {{"brandtivo_4813_90418_dfs.cu", "a"}, {"satoken_7_90419_dfs.cu", "b"}},
     {"4812=", "4813=a", "7=a"},
     {},
     {{"brandtivo", {"4813", "7"}}}},
    {"PartnersStatedTwiceWithOneAnswer",
     Platform::kPlain,
     "id\nana\nivo\n",
     {{"ana/dfs.cu", "a"}, {"ivo/dfs.cu", "a"}},
     {"ana=a", "ivo=a"},
     {},
     {{"ana", {"ana", "ivo"}}, {"ivo", {"ana", "ivo"}}}},
    {"PartnersWithoutARoster",
     Platform::kPlain,
     "",
     {{"ana/dfs.cu", "a"}, {"ivo/dfs.cu", "b"}, {"old/dfs.cu", "c"}},
     {"ana=b", "ivo=b"},
     {},
     {{"ivo", {"ana", "ivo"}}, {"old", {}}}},
    {"BrightspaceOtherNamings",
     Platform::kBrightspace,
     kBrightspace + "#A55,#bo,Marsh-Lee,Bo,,#\n#A66,#wei3,Li,Wei,,#\n",
     {{"61-8841 - Réti, Zoë - dfs 2026.cu", "a"},
      {"62-8841 - A66_Wei_Li_Mar 2, 2026 405 PM_dfs.cu", "b"},
      {"62-8841 - A66_Wei_Li_Mar 2, 2026 1105 AM_dfs.cu", "old"},
      {"63-8841 - Marsh-Lee-Bo-Mar 2, 2026 405\u202fPM.cu", "c"}},
     {"1=a", "2=", "3=", "4=", "A55=c", "A66=b"},
     {"61-8841 - Réti, Zoë/feedback.txt", "62-8841 - A66_Wei_Li_Mar 2, 2026 405 PM/feedback.txt",
      "63-8841 - Marsh-Lee-Bo/feedback.txt"}},
    {"MoodleDefaultGroupHasNoNumber",
     Platform::kMoodle,
     kMoodle + "Participant 40,Ana Lee,Submitted,Default group,,10.00,-\n",
     {{"Team Red_38_assignsubmission_file/dfs.cu", "a"},
      {"Default group_assignsubmission_file/dfs.cu", "b"}},
     {"38=", "40=b", "5521=a!", "5522=a"}},
    {"BrightspaceGroupNameHoldsAYear",
     Platform::kBrightspace,
     "id,name,group\n1,Ivo,Lab - Spring 2026\n",
     {{"6-88 - Lab - Spring 2026 - Mar 2, 2026 405 PM/dfs.cu", "a"}},
     {"1=a"}},
    {"CanvasIgnoresFeedbackNamedLikeALink",
     Platform::kCanvas,
     "",
     {{"brandtivo_4813_90418_dfs_linked.cu", "a"}},
     {"4813=a"},
     {"brandtivo_4813_90418_dfs_feedback-linked.cu"}},
    {"MoodleUnknownGroup",
     Platform::kMoodle,
     kMoodle,
     {{"Owls_38_assignsubmission_file/dfs.cu", "a"}},
     {"38=?", "38 (2)=a?", "5521=?", "5522=?"}},
    {"Blackboard",
     Platform::kBlackboard,
     kBlackboard,
     {{"Lab_4_i_brandt_attempt_2026-03-02-16-05-09_dfs.cu", "old"},
      {"Lab_4_i_brandt_attempt_2026-03-03-09-00-00_mine.cu", "a"},
      {"Lab_4_i_brandt_attempt_2026-03-03-09-00-00.txt", "Name: Ivo Brandt (i_brandt)\r\n"},
      {"Lab_4_x_brandt_Versuch_2026-03-02-16-05-09_dfs.cu", "b"},
      {"Lab_4_x_brandt_Versuch_2026-03-02-16-05-09.txt", "Name: Xia Brandt (x_brandt)\r\n"}},
     {"brandt=", "i_brandt=a", "x_brandt=b?"}},
    {"BlackboardWithoutReceipts",
     Platform::kBlackboard,
     kBlackboard,
     {{"Lab_4_i_brandt_attempt_2026-03-02-16-05-09_dfs.cu", "a"},
      {"Lab_4_brandt_attempt_2026-03-02-16-05-09_dfs.cu", "b"}},
     {"brandt=b", "i_brandt=a"}},
    {"Brightspace",
     Platform::kBrightspace,
     kBrightspace,
     {{"index.html", ""},
      {"61-8841 - Zoe Reti - Mar 2, 2026 1200 AM/dfs.cu", "old"},
      {"61-8841 - Zoe Reti - Mar 2, 2026 1105 AM/dfs.cu", "old"},
      {"61-8841 - Zoe Reti - March 2, 2026 105 PM - dfs - Copy.cu", "a"},
      {"62-8841 - Wei Li - Mar 2, 2026 405 PM/dfs.cu", "b"},
      {"64-8841 - Bob Smith - Mar 2, 2026 405 PM/dfs.cu", "c"}},
     {"1=a", "2=?", "3=?", "4=?", "62=b?", "64=c?"},
     {"61-8841 - Zoe Reti - March 2, 2026 105 PM/feedback.txt"}},
    {"BrightspaceNamesakeOffTheRoster",
     Platform::kBrightspace,
     kBrightspace,
     {{"64-8841 - Robert Smith - Mar 2, 2026 405 PM/dfs.cu", "a"},
      {"65-8841 - Robert Smith - Mar 2, 2026 405 PM/dfs.cu", "b"}},
     {"1=", "2=", "3=", "4=?", "64=a?", "65=b?"}},
    {"Repositories",
     Platform::kGit,
     "github_username,name\nann,Ann\nmary-ann,Mary\nivo,Ivo\n",
     {{"lab-4-submissions/lab-4-mary-ann/dfs.cu", "a"},
      {"lab-4-submissions/lab-4-ivo/dfs.cu", "b"},
      {"lab-4-submissions/lab-4-ivo/.git/HEAD", ""}},
     {"ann=", "lab-4-ivo=b", "lab-4-mary-ann=a"}},
    {"Plain",
     Platform::kPlain,
     "",
     {{"ivo/x/dfs.cu", "a"}, {"zoë/a.pdf", ""}, {"list.csv", ""}},
     {"ivo=a", "zoë="},
     {"ivo/feedback.txt", "zoë/feedback.txt"}},
    {"ClassInsideAFolder",
     Platform::kPlain,
     "",
     {{"hw3/ana/dfs.cu", "a"}, {"hw3/ivo/x/dfs.cu", "b"}, {"hw3/ken/DFS.cu", "c"}},
     {"ana=a", "ivo=b", "ken=c"}},
    {"ClassOfOneWithAFolderForEachLab",
     Platform::kPlain,
     "",
     {{"ivo/lab4/dfs.cu", "a"}, {"ivo/notes/x.md", ""}},
     {"ivo=a"}},
    {"ClassOfOne",
     Platform::kPlain,
     "",
     {{"ivo/labs/04_dfs/dfs.cu", "a"}, {"ivo/docs/x.md", ""}},
     {"ivo=a"}},
};

std::string describe(const Student& student) {
  const Answer* answer =
      student.submission == nullptr ? nullptr : student.submission->match.answer_to("dfs");
  const std::string word = answer == nullptr ? "" : words(answer->text).back();
  return student.id + '=' + word + (student.doubt.empty() ? "" : "?") + (student.late() ? "!" : "");
}

class ClassLayout : public testing::TestWithParam<ClassCase> {};

TEST_P(ClassLayout, GivesEachStudentTheirOwnWorkZippedOrNot) {
  const ClassCase& row = GetParam();
  const TemporaryFolder scratch;
  Files files = row.files;
  for (auto& [path, content] : files) {
    if (path.ends_with(".cu")) content = dfs_answer(content);
    write_file(scratch.path() / "folder" / path, content);
  }
  write_file(scratch.path() / "all.zip", zip_of(files));
  const std::optional<Roster> read =
      row.roster.empty() ? std::nullopt : std::optional(parse_roster(row.roster));
  const Roster* roster = read ? &*read : nullptr;

  for (const char* form : {"folder", "all.zip"}) {
    SCOPED_TRACE(form);
    const Download download = read_download(scratch.path() / form, kLabs, roster);
    EXPECT_EQ(download.platform, row.platform);
    Words students;
    const std::vector<Student> identified = identify(download, roster, row.identities);
    FeedbackZip feedback(download, roster, identified);
    for (const Student& student : identified) {
      students.push_back(describe(student));
      if (student.submission != nullptr && student.doubt.empty())
        feedback.add(student, student.id, "Hi\n");
    }
    EXPECT_THAT(students, ElementsAreArray(row.students));
    if (row.feedback.empty()) continue;
    Words paths;
    for (const auto& file : files_in(feedback.finish())) paths.push_back(file.first);
    EXPECT_THAT(paths, UnorderedElementsAreArray(row.feedback));
  }
}

INSTANTIATE_TEST_SUITE_P(Download, ClassLayout, testing::ValuesIn(kClassCases),
                         [](const auto& row) { return row.param.name; });

Download download_of(const std::string& archive) {
  const TemporaryFolder scratch;
  write_file(scratch.path() / "all.zip", archive);
  return read_download(scratch.path() / "all.zip", kLabs, nullptr);
}

TEST(Download, RefusesAZipThatWasCutOff) {
  const std::string whole = zip_of({{"a/dfs.cu", dfs_answer("a")}, {"b/dfs.cu", dfs_answer("b")}});
  EXPECT_THROW(download_of(whole.substr(0, whole.find("b/dfs.cu") - 30)), InputError);
}

TEST(Download, RefusesAZipThatWasCutOffAnywhereAfterAZipInIt) {
  ZipWriter stored(false);
  stored.add("a.zip", zip_of({{"a/dfs.cu", dfs_answer("a")}}));
  stored.add("b/dfs.cu", dfs_answer("b"));
  const std::string whole = stored.finish();
  EXPECT_EQ(files_in(whole).size(), 2);
  for (std::size_t size = whole.find("PK\5\6"); size < whole.size(); ++size) {
    EXPECT_THROW(files_in(whole.substr(0, size)), InputError) << size;
  }
}

TEST(Download, CountsArchivesOverAWholeSubmission) {
  Files inner;
  for (int i = 0; i < 30; ++i) inner.emplace_back(std::to_string(i) + ".zip", zip_of({{"a", "b"}}));
  Intake intake;
  walk_bytes(zip_of({{"one.zip", zip_of(inner)}, {"two.zip", zip_of(inner)}}),
             [&](const Entry& entry) { intake.add(entry, entry.path); });
  EXPECT_THAT(intake.take().at(0).problem, testing::HasSubstr("more than 50 archives"));
}

TEST(Download, KeepsAPathThatClimbsOutFromBecomingAnothersWork) {
  const Download download = download_of(zip_of(
      {{"a/../b/dfs.cu", dfs_answer("a")}, {"b/x.pdf", ""}, {"../c/dfs.cu", dfs_answer("c")}}));
  ASSERT_EQ(download.submissions.size(), 2);
  EXPECT_TRUE(download.submissions[0].match.unused.at(0).unreadable);
  EXPECT_TRUE(download.submissions[1].match.answers.empty());
  EXPECT_EQ(download.strays.at(0).path, "../c/dfs.cu");
}

TEST(Download, HasNoWorkForASkeletonThatCameAlong) {
  const std::string repository = zip_of({{"labs/03_parent_child/parent_child.cu", kDoubleSkeleton},
                                         {"labs/04_dfs/dfs.cu", dfs_answer("a")}});
  const Download download = download_of(
      zip_of({{"a_101_901_repo.zip", repository}, {"b_102_902_dfs.cu", dfs_answer("b")}}));
  EXPECT_EQ(labs_handed_in(download, kLabs), Words{"dfs"});
}

TEST(Download, ExcusesOnlyThoseWhoseStrayFileItMayBe) {
  const Roster roster = parse_roster("id,name\nana,Ana Lee\nwchen,Wei Chen\nivo,Ivo Brandt\n");
  const Files strays_and_excused = {{"wchen_dfs.cu", "wchen"},       {"Brandt Ivo.pdf", "ivo"},
                                    {"dfs (1).cu", "ana ivo wchen"}, {"dfs.txt", "ana ivo wchen"},
                                    {"ana/wchen/dfs.cu", "wchen"},   {"gradebook.csv", ""}};
  for (const auto& [stray, expected] : strays_and_excused) {
    const Download download = download_of(zip_of({{"ana/dfs.cu", dfs_answer("a")}, {stray, "x"}}));
    Words excused;
    for (const Student& student : identify(download, &roster)) {
      if (!student.excuse.empty()) excused.push_back(student.id);
    }
    EXPECT_EQ(join(excused, " "), expected) << stray;
  }
}

TEST(Download, PutsFeedbackBesideAFileThatOpensAsText) {
  const Download download = download_of(zip_of({{"a_101_901_dfs.cu", dfs_answer("a")},
                                                {"a_101_902_report.pdf", "%PDF"},
                                                {"b_102_903_lab.zip", zip_of({{"dfs.cu", "b"}})},
                                                {"b_102_904_plot.png", "PNG"}}));
  EXPECT_EQ(download.submissions.at(0).latest.entry, "a_101_901_dfs.cu");
  EXPECT_EQ(download.submissions.at(1).latest.entry, "b_102_903_lab.zip");
}

TEST(Download, DoubtsAFileThatHasOnlyTheLabsName) {
  const Download download = download_of(zip_of({{"a_101_901_dfs.cu", double_answer()},
                                                {"b_102_902_dfs.cu", ""},
                                                {"c_103_903_dfs.cu", dfs_answer("c")}}));
  std::vector<bool> doubted;
  doubted.reserve(download.submissions.size());
  for (const Submission& submission : download.submissions) {
    doubted.push_back(submission.match.answer_to("dfs")->doubtful);
  }
  EXPECT_EQ(doubted, std::vector({true, true, false}));
}

TEST(Download, RefusesTheRosterOfAnotherPlatform) {
  const Roster roster = parse_roster(kMoodle);
  const Download download = download_of(zip_of({{"satoken_38_902_dfs.cu", dfs_answer("b")}}));
  EXPECT_THROW((void)identify(download, &roster), InputError);
}

}  // namespace
}  // namespace cdplab::lms
