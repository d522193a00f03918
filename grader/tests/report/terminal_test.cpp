#include "report/terminal.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "grade/checks/advice.hpp"
#include "report/json.hpp"

namespace cdplab::report {
namespace {

using testing::HasSubstr;
using testing::Not;

Finding sample_race() {
  return {.kind = Kind::kRace,
          .message = "two write x",
          .labels = {{{"a.cu", 5, 2}, "here"}, {{"a.cu", 1, 0}, "and here"}},
          .why = "one two three four five six seven eight nine ten eleven twelve",
          .fix = "order them",
          .notes = {"a note"},
          .repeats = 2,
          .replay = "./cdplab check a --case a-name-that-is-long --schedule children-first"};
}

SourceLookup only_source(const std::string& text) {
  return [text](const std::string&) { return std::optional(text); };
}

TEST(Terminal, DrawsAFindingWithItsLinesInOrder) {
  EXPECT_EQ(format_finding(sample_race(), only_source("x = 1;  // first\r\n\n\n\n\tx = 2;\n"),
                           {.width = 50}),
            R"(error[race]: two write x
  --> a.cu:5:2
   |
 1 | x = 1;  // first
   | ------ and here
...
 5 |     x = 2;
   |     ^^^^^^ here
   |
   = why: one two three four five six seven eight
          nine ten eleven twelve
   = fix: order them
   = note: a note
   = note: the same happens 2 more times
   = replay: ./cdplab check a --case a-name-that-is-long --schedule children-first
   = debug: ./cdplab debug a --case a-name-that-is-long --schedule children-first --at race:5
   = more: docs/findings/race.md
)");
}

std::string marks_under(const std::string& line, int column, Kind kind = Kind::kRace) {
  const std::string text =
      format_finding({.kind = kind, .labels = {{{"a.cu", 1, column}}}}, only_source(line), {});
  const std::size_t row = text.rfind("| ", text.find('^')) + 2;
  return text.substr(row, text.find('\n', row) - row);
}

TEST(Terminal, UnderlinesTheBodyOfAFunctionOnOneLine) {
  EXPECT_EQ(marks_under("__global__ void k(int* p) { *p = 1; }  // note", 20),
            "                            ^^^^^^^");
  EXPECT_EQ(marks_under("  if (p) { *p = 1; }", 3), "  ^^^^^^^^^^^^^^^^^^");
}

TEST(Terminal, CountsALetterWithAnAccentAsOneColumn) {
  EXPECT_EQ(marks_under("f(\"é\");", 0), "^^^^^^^");
  EXPECT_EQ(marks_under("f(\"é\") x", 9, Kind::kCompileError), "       ^");
}

TEST(Terminal, NamesAPlaceWhoseSourceIsNotAtHand) {
  EXPECT_THAT(format_finding(sample_race(), nullptr, {}), HasSubstr("= at: a.cu:1: and here"));
}

TEST(Terminal, NeutralisesWhatWouldSteerATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\r\n\xC2\x9B"), "a\\x1b[2J\\x0d\\n\\u009b");
  EXPECT_EQ(printable(std::string{'\xE2', '\x80', '\xAE'}), "\\u202e");
  EXPECT_EQ(printable("é\xFF"), "é\uFFFD");
}

TEST(Terminal, EmitsEscapesOnlyForColour) {
  const std::string hostile = "\x1b]0;title\a";
  grade::Result result{.file = hostile, .status = grade::Status::kFailed, .source = hostile};
  result.findings = {{.message = hostile, .labels = {{{hostile, 1}, hostile}}, .notes = {hostile}}};
  result.debug_output.lines = {{hostile, 1}};
  EXPECT_THAT(format_result(result, {}), Not(HasSubstr("\x1b")));
  EXPECT_THAT(format_result(result, {.color = true}), HasSubstr("\x1b[1;31mFAILED"));
  EXPECT_THAT(format_result(result, {.color = true}), Not(HasSubstr("\x1b]")));
}

TEST(Terminal, ShowsEachLaunchsArgumentsOrTheRangeOfThoseItFolds) {
  struct Numbered : Arguments::Store {
    [[nodiscard]] std::vector<LaunchArgument> read(std::size_t launch) const override {
      return {{"n", "9"}, {"node", std::to_string(launch)}};
    }
  };
  const auto store = std::make_shared<Numbered>();
  cdplab::Run run;
  run.grids = {{.kernel = "top"}};
  for (std::size_t node = 1; node <= 3; ++node)
    run.grids.push_back({.kernel = "leaf", .launcher = {0}, .arguments = {store, node}});
  EXPECT_THAT(format_launch_tree(run), HasSubstr("|- leaf<<<1, 1>>>(n=9, node=2)\n"));
  EXPECT_EQ(format_launch_tree(run, 3), "top<<<1, 1>>>\n`- 3 x leaf<<<1, 1>>>(n=9, node=1 .. 3)\n");
}

TEST(Terminal, OffersTheDebuggerOnlyForOneSimulatedRun) {
  Finding race = sample_race();
  race.replay = "cdplab run a.cu --schedule random:1 -- check in.txt";
  EXPECT_EQ(debug_command(race),
            "cdplab debug a.cu --schedule random:1 --at race:5 -- check in.txt");
  for (const char* replay : {"", "cdplab check a --case on-a-gpu"}) {
    race.replay = replay;
    EXPECT_EQ(debug_command(race), "");
  }
}

TEST(Terminal, FitsAWindowFromTheTop) {
  const std::string text = paint("12345", Color::kRed, {.color = true}) + "\n123456\nthird\n";
  EXPECT_THAT(fit_window(text, "keys", {5, 5}), testing::EndsWith("\n123456\n...\nkeys"));
  EXPECT_THAT(fit_window(text, "keys", {7, 5}), testing::EndsWith("\nthird\n\n\nkeys"));
  EXPECT_EQ(fit_window(text, "keys", {1, 5}), "keys");
}

TEST(Terminal, FoldsLikeGridsAndCutsALargeTree) {
  cdplab::Run run;
  run.grids = {{.kernel = "top"},
               {.kernel = "leaf", .launcher = {0}},
               {.kernel = "leaf", .launcher = {0}},
               {.kernel = "leaf", .launcher = {0}},
               {.kernel = "last", .launcher = {3}, .stream_kind = StreamKind::kTail}};
  EXPECT_EQ(format_launch_tree(run),
            "top<<<1, 1>>>\n|- 2 x leaf<<<1, 1>>>\n`- leaf<<<1, 1>>>\n"
            "   `- last<<<1, 1>>>, tail launch\n");
  EXPECT_EQ(format_launch_tree(run, 1), "top<<<1, 1>>>\n... (5 grids in all)\n");
}

TEST(Terminal, AnAuthorsAdviceOpensInLowerCaseUnlessWithAName) {
  EXPECT_EQ(grade::as_advice("Launch one child."), "launch one child.");
  EXPECT_EQ(grade::as_advice("CUDA refuses it."), "CUDA refuses it.");
  EXPECT_EQ(grade::as_advice(""), "");
}

TEST(Terminal, WritesScoresWithoutSpareZeros) {
  EXPECT_EQ(format_score(10), "10");
  EXPECT_EQ(format_score(7.5), "7.5");
  EXPECT_EQ(format_score(0), "0");
}

grade::Result sample_result() {
  return {.lab = "a",
          .status = grade::Status::kFailed,
          .score = 7.5,
          .max_score = 10,
          .ran_on = {"simulator"},
          .criteria = {{"result", 1.5, 4, 2}},
          .findings = {sample_race()},
          .cases = {{"n1", "one", false, grade::Status::kFailed, {"result"}, {"arrays"}}},
          .debug_output = {"n1", {{"hello", 3}}, 4},
          .provenance = {"source", "lab", "seed", {{"cdplab", "1"}}}};
}

TEST(Terminal, BreaksHeadingsAndCasesOnlyOnANarrowScreen) {
  const std::string words = "one two three four five six seven eight nine ten eleven twelve";
  grade::Result result = sample_result();
  result.findings = {{.kind = Kind::kRace, .message = words}};
  result.cases[0].about = words;
  const std::string narrow = format_result(result, {.width = 60});
  EXPECT_THAT(narrow, HasSubstr("eight nine\n             ten eleven twelve\n"));
  EXPECT_THAT(narrow, HasSubstr("  failed  n1  [result] one two three four five six seven\n"
                                "              eight nine"));
  result.findings[0].message += " " + words;
  EXPECT_THAT(format_result(result, {}), HasSubstr(words + " " + words));
}

TEST(Terminal, DoesNotBreakALaunchsShape) {
  EXPECT_EQ(wrap("", "it launches kernel<<<1, 128>>>(data)", 26),
            "it launches\nkernel<<<1, 128>>>(data)\n");
}

TEST(Json, HasTheReleasedFields) {
  const grade::Result result = sample_result();
  const Json document = Json::parse(results_document({&result, 1}));
  EXPECT_EQ(document.at("format"), 1);
  const Json& lab = document.at("labs").at(0);
  EXPECT_EQ(lab.at("status"), "failed");
  EXPECT_EQ(lab.at("score"), 7.5);
  EXPECT_EQ(lab.at("ran_on"), Json::array({"simulator"}));
  EXPECT_EQ(lab.at("findings").at(0).at("severity"), "error");
  EXPECT_EQ(lab.at("findings").at(0).at("locations").at(0).at("line"), 5);
}

TEST(Json, ReadsBackWhatItWrote) {
  const Json written = result_to_json(sample_result());
  EXPECT_EQ(result_to_json(result_from_json(written)), written);
  EXPECT_THROW(std::ignore = result_from_json(Json::object()), InputError);
}

TEST(Json, WhatIsNotGradedHasNoScore) {
  EXPECT_TRUE(result_to_json({.status = grade::Status::kNotGraded}).at("score").is_null());
}

}  // namespace
}  // namespace cdplab::report
