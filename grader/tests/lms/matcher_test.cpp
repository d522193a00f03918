#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "fixtures.hpp"
#include "lms/source_text.hpp"
#include "lms/text.hpp"

namespace cdplab::lms {
namespace {

using testing::HasSubstr;

Match match_on_disk(const Files& files) {
  const TemporaryFolder folder;
  for (const auto& [path, content] : files) write_file(folder.path() / path, content);
  return match_folder(folder.path(), kLabs);
}

TEST(EntryNames, IncludeHostFunctions) {
  EXPECT_EQ(kernels_defined("__device__ void helper(int) {} void declared(int);"
                            "__global__ void add(int) {} void scan(int n) { add<<<1, n>>>(n); }"),
            (Words{"add", "scan"}));
}

struct ChoiceCase {
  const char* name;
  Files files;
  std::string chosen;  // For dfs; empty for none.
  bool doubtful = false;
};

const std::string kMine = dfs_answer("mine");
const std::string kOther = dfs_answer("other");

/// With a cell of prose first.
std::string notebook_of(const Words& code_cells) {
  nlohmann::json cells = {{{"cell_type", "markdown"}, {"source", "%%cdplab check dfs\n" + kOther}}};
  for (const std::string& code : code_cells)
    cells.push_back({{"cell_type", "code"}, {"source", {code}}});
  return nlohmann::json{{"cells", cells}}.dump();
}

const ChoiceCase kChoiceCases[] = {
    {"NotebookCell",
     {{"Week 2.IPYNB",
       notebook_of({"%%cdplab run\n" + kOther, "\n%%cdplab check 4 --case a\r\n" + kMine})}},
     "Week 2.IPYNB/cell 3/4.cu"},
    {"NotebookCellThatWasLastProfiled",
     {{"n.ipynb",
       notebook_of({"%%cdplab profile --no-cache\n" + kOther, "%%cdplab profile dfs\n" + kMine})}},
     "n.ipynb/cell 3/dfs.cu"},
    {"NotebookBeatsTheUntouchedFile",
     {{"dfs.cu", kDfsSkeleton}, {"n.ipynb", notebook_of({"%%writefile dfs.cu\n" + kMine})}},
     "n.ipynb/cell 2/dfs.cu"},
    {"TwoCellsAreInDoubt",
     {{"n.ipynb", notebook_of({"%%cdplab check dfs\n" + kMine, "%%cdplab check dfs\n" + kOther})}},
     "n.ipynb/cell 2/dfs.cu",
     true},
    {"DamagedNotebook",
     {{"dfs.ipynb", notebook_of({"%%cdplab check dfs\n" + kMine}).substr(9)}},
     ""},
    {"AnyDepth", {{"a/b/dfs.cu", kMine}}, "a/b/dfs.cu"},
    {"CopyInCapitals", {{"DFS (1).CU", "broken"}}, "DFS (1).CU", true},
    {"TextExtension", {{"dfs-1.cu.txt", kMine}}, "dfs-1.cu.txt"},
    {"ByKernel", {{"lab4.cu", kMine}, {"notes.txt", "dfs(x) {"}}, "lab4.cu"},
    {"ByKernelInUtf16", {{"x.cu", encode(kMine, {"UTF-16LE", true})}}, "x.cu"},
    {"DeclarationIsNoAnswer", {{"main.cu", "__global__ void dfs(int*); int main() {}"}}, ""},
    {"CommentIsNoAnswer", {{"x.cu", "/* __global__ void dfs() {} */"}}, ""},
    {"MacLitter", {{"__MACOSX/._dfs.cu", "\1\2"}, {"._dfs.cu", "\1"}}, ""},
    {"OnlyPartOfTheName",
     {{"ivo_dfs_final.cu", "__global__ void DFS() {}"}},
     "ivo_dfs_final.cu",
     true},
    {"SkeletonLoses", {{"dfs.cu", "// Ivo\r\n" + kDfsSkeleton}, {"mine.cu", kMine}}, "mine.cu"},
    {"OlderSkeletonLoses",
     {{"labs/04_dfs/dfs.cu", kOther}, {"labs/04_dfs/dfs.skeleton", kOther}, {"z.cu", kMine}},
     "z.cu"},
    {"SkeletonAlone", {{"dfs.cu", kDfsSkeleton}}, "dfs.cu"},
    {"NameBeatsKernel", {{"a.cu", kOther}, {"dfs.cu", kMine}}, "dfs.cu", true},
    {"EmptyFileLoses", {{"dfs.cu", ""}, {"z.cu", kMine}}, "z.cu", true},
    {"ExactNameBeatsCopy", {{"dfs - Copy.cu", kOther}, {"dfs.cu", kMine}}, "dfs.cu", true},
    {"HigherCopy", {{"dfs (10).cu", kMine}, {"dfs (9).cu", kOther}}, "dfs (10).cu", true},
    {"SameCodeIsNoDoubt", {{"a/dfs.cu", kMine}, {"dfs.cu", kMine + "\n"}}, "dfs.cu"},
    {"BackupLoses", {{"backup/dfs.cu", kOther}, {"src/new/dfs.cu", kMine}}, "src/new/dfs.cu", true},
    {"SwappedNames",
     {{"dfs.cu", double_answer()}, {"parent_child.cu", kMine}},
     "parent_child.cu",
     true},
    {"HelperInAnotherLab", {{"parent_child.cu", double_answer() + kOther}}, ""},
    {"OurFilesInARepository",
     {{"r/labs/04_dfs/dfs.cu", kDfsSkeleton},
      {"r/labs/04_dfs/flat.cu", kOther},
      {"r/solutions/04_dfs/dfs.cu", kOther},
      {"r/solutions/04_dfs/right/x.cu", kOther},
      {"r/grader/tests/dfs.cu", kOther},
      {"r/.cdplab/backups/dfs.cu", kOther}},
     "r/labs/04_dfs/dfs.cu"},
    {"OwnFolderCalledSolutions", {{"solutions/dfs.cu", kMine}}, "solutions/dfs.cu", true},
    {"NestedArchives",
     {{"a.zip", zip_of({{"b\\c.ZIP", zip_of({{"dfs.cu", kMine}})}})}},
     "a.zip/b/c.ZIP/dfs.cu"},
};

class FileChoice : public testing::TestWithParam<ChoiceCase> {};

TEST_P(FileChoice, FollowsTheStatedRule) {
  const Match match = match_on_disk(GetParam().files);
  const Answer* answer = match.answer_to("dfs");
  EXPECT_EQ(answer == nullptr ? "" : answer->path, GetParam().chosen);
  EXPECT_EQ(answer != nullptr && answer->doubtful, GetParam().doubtful);
}

INSTANTIATE_TEST_SUITE_P(Matcher, FileChoice, testing::ValuesIn(kChoiceCases),
                         [](const auto& row) { return row.param.name; });

TEST(Matcher, SaysWhyEachOtherFileIsUnused) {
  const Match match = match_on_disk({{"dfs.cu", kMine}, {"dfs (1).cu", kOther}, {"a.pdf", "%PDF"}});
  ASSERT_EQ(match.unused.size(), 2);
  EXPECT_EQ(match.unused[0].path, "a.pdf");
  EXPECT_EQ(match.unused[1].reason,
            "dfs.cu was chosen over dfs (1).cu: it has the lab's exact name");
  EXPECT_EQ(match.answers.at(0).note, match.unused[1].reason);
}

TEST(Intake, DoesNotFollowLinks) {
  const TemporaryFolder folder;
  write_file(folder.path() / "secret.cu", kOther);
  create_directories(folder.path() / "work/src");
  create_symlink(folder.path() / "secret.cu", folder.path() / "work/src/dfs.cu");
  const Match match = match_folder(folder.path() / "work", kLabs);
  EXPECT_TRUE(match.answers.empty());
  EXPECT_THAT(match.unused.at(0).reason, HasSubstr("link"));
}

TEST(Intake, NamesTheLimitThatAnArchivePasses) {
  std::string deep = zip_of({{"dfs.cu", kMine}});
  for (int level = 0; level < kArchiveDepth; ++level) deep = zip_of({{"x.zip", deep}});
  Files many_archives;
  for (int i = 0; i < 60; ++i)
    many_archives.emplace_back(std::to_string(i) + ".zip", zip_of({{"dfs.cu", kMine}}));
  const std::string whole = zip_of({{"dfs.cu", kMine}});
  const Files archives_and_reasons = {
      {deep, "nested more than 3 deep"},
      {zip_of(many_archives), "more than 50 archives"},
      {zip_of({{"../dfs.cu", kMine}}), "leaves the archive"},
      {zip_of({{"/tmp/dfs.cu", kMine}}), "leaves the archive"},
      {whole.substr(0, whole.size() - 30), "cannot be opened"},
  };
  for (const auto& [archive, reason] : archives_and_reasons) {
    const Match match = match_on_disk({{"lab.zip", archive}});
    EXPECT_TRUE(match.answers.empty()) << reason;
    ASSERT_EQ(match.unused.size(), 1) << reason;
    EXPECT_THAT(match.unused[0].reason, HasSubstr(reason));
    EXPECT_TRUE(match.unused[0].unreadable);
  }
}

TEST(Intake, ReadsNoMoreOfAHugeSourceThanShowsThatItIsTooLarge) {
  const Match match =
      match_on_disk({{"a.zip", zip_of({{"dfs.cu", std::string(3 * kSourceBytes, ' ')}})}});
  EXPECT_EQ(match.answers.at(0).text.size(), kSourceBytes + 1);
}

}  // namespace
}  // namespace cdplab::lms
