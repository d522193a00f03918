#include <gmock/gmock.h>

#include <iterator>
#include <sstream>

#include "base/environment.hpp"
#include "base/version.hpp"
#include "cli/parse.hpp"
#include "tests/cli/run_cdplab.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::scratch {
namespace {

using testing::HasSubstr;

std::vector<std::string> words_in(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

TEST(Help, EveryCommandHasExamplesThatParseAndAPlaceInBothManuals) {
  const std::vector<cli::Command> commands = cli::all_commands();
  const std::string markdown = read_file(CDPLAB_SOURCE_DIR "/docs/commands.md");
  std::string man_page = run_cdplab("/", {"man-page"}).out;
  std::erase(man_page, '\\');
  for (const cli::Command& command : commands) {
    if (command.hidden) continue;
    SCOPED_TRACE(command.name);
    EXPECT_THAT(markdown, HasSubstr('`' + command.name + '`'));
    EXPECT_THAT(man_page, HasSubstr(".SS cdplab " + command.name));
    for (const cli::Option& option : command.options) EXPECT_THAT(man_page, HasSubstr(option.help));
    ASSERT_FALSE(command.examples.empty());
    EXPECT_THAT(run_cdplab("/", {command.name, "--help"}).out, HasSubstr(command.examples.back()));
    for (const std::string& example : command.examples) {
      EXPECT_EQ(cli::parse_command_line(commands, words_in(example), "").command, &command);
    }
  }
}

TEST(Help, NamesTheVersionAndAWrongCommand) {
  EXPECT_EQ(run_cdplab("/", {"--version"}).out, "cdplab " + std::string(version()) + "\n");
  EXPECT_THAT(read_file(CDPLAB_SOURCE_DIR "/grader/packaging/conda/recipe.yaml"),
              HasSubstr("  version: " + std::string(version()) + "\n"));
  EXPECT_THAT(run_cdplab("/", {"--course", "list", "chek"}).err, HasSubstr("no command 'chek'"));
  EXPECT_THAT(run_cdplab("/", {"test"}).err, HasSubstr("in a checkout"));
}

struct TabCase {
  const char* name;
  std::vector<std::string> words;
  const char* offered;  // Null for files.
};

const TabCase kTabCases[] = {
    {"Command", {"com"}, "completion"},
    {"Lab", {"check", ""}, "add"},
    {"LabAfterOptions", {"--course", ".", "check", "--watch", "--gpu", "off", "a"}, "add"},
    {"LabInAList", {"verify", "--labs", "dfs,a"}, "dfs,add"},
    {"Option", {"check", "add", "--wa"}, "--watch"},
    {"Choice", {"check", "--gpu", "o"}, "off on"},
    {"ChoiceAfterEquals", {"check", "--gpu=a"}, "--gpu=auto"},
    {"ChoiceAsBashSplitsIt", {"check", "--gpu", "="}, "auto off on"},
    {"PublicCasesOnly", {"check", "1", "--case", ""}, "none three"},
    {"Schedule", {"run", "a.cu", "--schedule", "children-first-"}, "children-first-reversed"},
    {"Number", {"grade", "--jobs", ""}, ""},
    {"File", {"check", "--file", ""}, nullptr},
    {"ProgramsOwnArguments", {"run", "a.cu", "--", "--"}, nullptr},
};

class Tab : public testing::TestWithParam<TabCase> {};

TEST_P(Tab, OffersWhatMayComeNext) {
  const ScratchCourse course;
  std::vector<std::string> words = {"complete", "--"};
  words.insert(words.end(), GetParam().words.begin(), GetParam().words.end());
  const Finished asked = run_cdplab(course.root(), words);
  ASSERT_EQ(asked.exit.status, GetParam().offered == nullptr ? 1 : 0) << asked.err;
  std::vector<std::string> offers;
  std::istringstream lines(asked.out);
  for (std::string line; std::getline(lines, line);) offers.push_back(words_in(line).front());
  EXPECT_EQ(offers, words_in(GetParam().offered == nullptr ? "" : GetParam().offered));
}

INSTANTIATE_TEST_SUITE_P(Completion, Tab, testing::ValuesIn(kTabCases),
                         [](const auto& row) { return row.param.name; });

struct ShellCase {
  const char* name;
  const char* script;  // Prints what `cdplab check a` is completed to.
};

const ShellCase kShellCases[] = {
    {"bash", R"sh(source <(cdplab completion bash); COMP_WORDS=(cdplab check a) COMP_CWORD=2
                  _cdplab cdplab; echo "${COMPREPLY[@]}")sh"},
    {"zsh", R"sh(compdef() { }; _describe() { print ${${(P)2}%%:*} }
                 source <(cdplab completion zsh); words=(cdplab check a) CURRENT=3; _cdplab)sh"},
    {"fish", "cdplab completion fish | source; complete -C 'cdplab check a' | cut -f 1"},
};

class Shell : public testing::TestWithParam<ShellCase> {};

TEST_P(Shell, CompletesALab) {
  if (!find_program(GetParam().name)) GTEST_SKIP() << "it is not installed";
  const ScratchCourse course;
  const std::string path =
      cdplab_program().parent_path().string() + ":" + environment_variable("PATH");
  const Finished asked = run_program(
      {.argv = {GetParam().name, "-c", GetParam().script},
       .environment = {{"PATH", path}, {"HOME", course.root()}, {"CDPLAB_ROOT", course.root()}}});
  EXPECT_EQ(asked.out, "add\n") << asked.err;
}

INSTANTIATE_TEST_SUITE_P(Completion, Shell, testing::ValuesIn(kShellCases),
                         [](const auto& row) { return row.param.name; });

}  // namespace
}  // namespace cdplab::scratch
