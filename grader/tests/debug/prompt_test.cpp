/// @file
/// Scripted sessions at the prompt. Each row gives commands, and what the last one must show.

#include "debug/prompt.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "tests/debug/subject.hpp"

namespace cdplab::debug {
namespace {

using testing::HasSubstr;

/// @param script Commands, between semicolons. @return What the last one shows.
std::string last_answer(Debugger& debugger, const std::string& script) {
  Prompt prompt(debugger, {.width = 1000});
  std::istringstream commands(script);
  std::string answer;
  for (std::string command; std::getline(commands, command, ';');) {
    EXPECT_THAT(answer, testing::Not(testing::StartsWith("error: "))) << "before " << command;
    answer = prompt.execute(command);
  }
  return answer;
}

struct Script {
  const char* name;
  const char* commands;
  const char* shown;
  int n = 4;
};

const Script kScripts[] = {
    {"StartIsAtTheFirstLine", "start", "top(data, n=4) at top.cu:18"},
    {"BreakMovesDownToCode", "b 19", "Breakpoint 1 at top.cu:20"},
    {"BreakOnAKernel", "b child; r", "child(element=&data[0], add=1) at top.cu:12"},
    {"ConditionOnAVariable", "b 29 if k == 2 && i == 3; r; p sum", "sum = 1"},
    {"ConditionOnTheThread", "b top.cu:33 if threadIdx.x == 2; r",
     "[thread 2 of block 0 of grid 0"},
    {"ConditionOnDepth", "b 12 if depth == 1 && add > 2; r; p add", "add = 3"},
    {"ConditionThatCannotBeEvaluated", "b 12 if nothing; r", "there is no variable `nothing`"},
    {"ChangedCondition", "b 12 if add == 2; condition 1 add == 4; r; p add", "add = 4"},
    {"DeletedBreakpoint", "b 12; d 1; r", "The run has ended, with no findings."},
    {"OneStopForALineWithAnInlinedCall", "b 29; r; c; p k", "k = 1"},

    {"NextGoesOverACall", "b 31; r; n", "32 |"},
    {"StepGoesIntoACall", "b 31 if i == 2; r; s", "twice(x=2, pair="},
    {"StepGoesIntoAnInlinedCall", "b 29 if k == 2; r; s; bt",
     "#0  square(v=2) at top.cu:5\n#1  top("},
    {"FinishComesBackToTheCall", "b twice; r; finish", "31 |"},
    {"StepGoesIntoALaunch", "b 35 if i == 2; r; s", "child(element=&data[2], add=3) at top.cu:12"},
    {"NextGoesOverALaunch", "b 35 if i == 2; r; n", "36 |"},
    {"NextFollowsItsOwnThread", "b 36 if i == 2; r; n; p i", "i = 2"},
    {"AThreadThatExitsHandsOver", "b 13; r; d; n; n", "That thread has exited"},
    {"BackUndoesAWrite", "b 34; r; rn; p data[0]@2", "data[0]@2 = {0, 0}"},
    {"BackGoesOverACall", "b 32; r; rn", "31 |"},
    {"BackIntoACall", "b 32; r; rs", "9 |"},
    {"BackFromAChildToItsLaunch", "b child if add == 3; r; rs", "[thread 2 of block 0 of grid 0"},
    {"BackToABreakpoint", "r; b 29; rc; p k", "k = 2"},
    {"BackToTheStart", "start; n; rc", "This is the start of the run."},

    {"WatchStopsAfterTheWrite", "watch data[2]; r", "data[2] has changed from 0 to 9."},
    {"WatchFindsTheChild", "watch data[2]; r; c", "child(element=&data[2], add=3)"},
    {"WatchWithACondition", "watch data[2] if data[2] > 9; r; p data[2]", "data[2] = 12"},
    {"WatchBackToTheLastWrite", "r; watch data[2]; rc", "data[2] is about to change from 9 to 12."},
    {"WatchShared", "start; watch tile[3]; c", "tile[3] has changed from <unset> to 6."},
    {"WatchALocalIsRefused", "b 25; r; watch pair.low", "error: only global and shared memory"},

    {"UnsetOnThePathNotTaken", "b 25; r; lanes maybe",
     "thread 0: <unset>\nthread 1: 30\nthreads 2-3: <unset>\n"},
    {"UnsetSpreads", "b 25; r; p maybe + 1", "= <unset>"},
    {"UnsetAgainInTheNextIteration", "b 27 if k == 1; r; p late", "late = <unset>"},
    {"SetInThisIteration", "b 29; r; p late", "late = 9"},
    {"Struct", "b 25; r; p pair", "{low = 0, high = {<unset>, <unset>}, flag = 5}"},
    {"Enumerator", "b 25; r; p side == kRight", "= true"},
    {"Reference", "b 9; r; p pair.flag", "= 5"},
    {"PointerToALocal", "b 9; r; p &pair.high[1]", "= &pair[2]"},
    {"ParameterThatChanged", "b 35; r; info args", "data = &data[0]\nn = 3\n"},
    {"LocalsDeclaredSoFar", "b 20; r; info locals", "i = 0\nmaybe = <unset>\n"},
    {"Shared", "b 33; r; p tile", "tile = {0, 2, 4, 6}"},
    {"DeviceVariableAndArrayAtTheEnd", "r; info memory",
     "total = 7\ndata = {6, 9, 12, 15, 0, 0, 0, 6}"},
    {"PointerShowsItsElements", "b child if add == 4; r; p element",
     "&data[3] -> {11, 0, 0, 0, 0}"},
    {"OutsideAnArray", "start; p data[8]", "&data[8] is outside data, which has 8 elements"},
    {"AnotherThread", "b 33; r; thread 3; p i", "i = 3"},

    {"StackGoesThroughTheLaunch", "b child if add == 3; r; bt",
     "#1  top(data, n=3) at top.cu:35, launch by thread 2 of block 0"},
    {"LaunchersVariablesOutliveIt", "b child if add == 3; r; up; p i + sum", "= 7"},
    {"GridRuns", "b child; r; info grids",
     ">   1  child<<<1, 1>>>(element=&data[0], add=1): running"},
    {"GridWaitsForChildren", "b child; r; info grids", "waiting for 5 grids that it launched"},
    {"GridWaitsInItsStream", "b child; r; info grids",
     "waiting for grid 1, ahead of it in its stream"},
    {"TailLaunchWaits", "b child; r; info grids", "waiting for grid 0 and its other children"},
    {"GridIsComplete", "b last; r; info grids", "add=4): complete"},
    {"Threads", "b 33; r; info threads", "grid 0, block 0, threads 0-3: in top, line 33"},
    {"OutputComesOnce", "r; rc; c", "The run has ended"},

    {"StopsAtAFinding", "r", "error[race]", 1},
    {"GoesToARace", "finding race", "child(element=&data[0], add=1) at top.cu:12", 1},
    {"GoesToItsEarlierSide", "finding race; other", "top(data, n=0) at top.cu:37", 1},
    {"AndBack", "finding race; other; other", "top.cu:12", 1},
    {"NoSuchFinding", "finding 9", "error: this run has no finding `9`", 1},
    {"NoRaceHere", "start; other", "error: the run is not stopped at a race"},

    {"UnknownCommand", "jump 3", "error: there is no command `jump`"},
    {"UnknownKernel", "b nobody", "The kernels are child, last, top"},
    {"LinePastTheEnd", "b 99", "error: there is no device code at line 99"},
    {"Assignment", "start; p n = 3", "error: the debugger changes no value"},
};

class PromptScript : public testing::TestWithParam<Script> {};

TEST_P(PromptScript, EndsAsExpected) {
  Debugger debugger(subject::target(GetParam().n));
  EXPECT_THAT(last_answer(debugger, GetParam().commands), HasSubstr(GetParam().shown));
}

INSTANTIATE_TEST_SUITE_P(Each, PromptScript, testing::ValuesIn(kScripts),
                         [](const auto& row) { return row.param.name; });

TEST(Expressions, FollowTheRulesOfC) {
  const std::pair<std::string, std::string> kValues[] = {
      {"1 + 2 * 3 - 8 / 3 % 2", "7"}, {"-7 / 2", "-3"},
      {"1 << 4 | 1 & 3 ^ 2", "19"},   {"threadIdx.x - 1", "4294967295"},
      {"-1 < blockDim.x", "false"},   {"2147483647 + 1L", "2147483648"},
      {"0.1f + 0.2f", "0.3"},         {"1 / 2.0", "0.5"},
      {"!n || ~n == -5", "true"},     {"0 && data[99]", "false"},
      {"&data[5] - (data + 2)", "3"}, {"*(data + 3) + 0x10 + 'a'", "113"},
      {"data != nullptr", "true"},    {"$depth + gridDim.y", "1"},
  };
  Debugger debugger(subject::target());
  last_answer(debugger, "start");
  for (const auto& [text, value] : kValues)
    EXPECT_EQ(last_answer(debugger, "p " + text), text + " = " + value + "\n");
  for (const char* text :
       {"1 / 0", "(1", "1 +", "n[0]", "data.x", "f(1)", "1 << 99", "1.5 % 2", ""})
    EXPECT_THAT(last_answer(debugger, std::string("p ") + text), testing::StartsWith("error: "));
}

/// Every line that any thread starts, in order.
std::vector<std::string> walk(Debugger& debugger, Direction direction) {
  std::vector<std::string> places;
  for (int line = 1; line <= 38; ++line) {
    const SourceMap& map = debugger.replay().map();
    const Line place = debugger.line_in("", line);
    if (map.next_stop(place)) debugger.breakpoints().add_line(map, place, "");
  }
  for (debugger.resume(direction); debugger.stop().reason == Stop::Reason::kBreakpoint;
       debugger.resume(direction)) {
    places.push_back(std::to_string(debugger.stop().time) + " " +
                     last_answer(debugger, "p data[0]@8").substr(12));
  }
  return places;
}

TEST(GoingBack, MeetsEveryStopOfTheWayForwardUnderEverySchedule) {
  for (const std::string& schedule : sim::standard_schedules()) {
    SCOPED_TRACE(schedule);
    Debugger debugger(subject::target(4, schedule));
    const std::vector<std::string> forwards = walk(debugger, Direction::kForwards);
    EXPECT_GT(forwards.size(), 30U);
    std::vector<std::string> backwards = walk(debugger, Direction::kBackwards);
    std::ranges::reverse(backwards);
    EXPECT_EQ(backwards, forwards);
  }
}

TEST(Debugging, ChangesNeitherTheScheduleNorTheOutput) {
  for (const std::string& schedule : sim::standard_schedules()) {
    SCOPED_TRACE(schedule);
    const cdplab::Run plain = subject::run(4, schedule, nullptr);
    Debugger debugger(subject::target(4, schedule));
    std::string output;
    for (const Direction direction :
         {Direction::kForwards, Direction::kBackwards, Direction::kForwards}) {
      do {
        direction == Direction::kForwards ? debugger.step(Step::kInto, direction)
                                          : debugger.resume(direction);
        output += debugger.take_output();
      } while (debugger.stop().reason == Stop::Reason::kStep);
    }
    const cdplab::Run& debugged = *debugger.replay().event().run;
    EXPECT_EQ(debugged.work.steps, plain.work.steps);
    std::string printed;
    for (const Printed& each : plain.output) printed += each.text;
    EXPECT_EQ(output, printed);
    for (std::size_t grid = 0; grid < plain.grids.size(); ++grid)
      EXPECT_EQ(debugged.grids.at(grid).started_at, plain.grids[grid].started_at);
  }
}

TEST(GoingBack, NoticesARunThatGoesAnotherWay) {
  Target fickle = subject::target();
  fickle.run = [runs = 0](execute::Witness& witness, int /*output*/) mutable {
    return subject::run(4, ++runs < 3 ? "children-last" : "children-first", &witness).findings;
  };
  Debugger debugger(fickle);
  EXPECT_THAT(last_answer(debugger, "b last; r; b 12; rc"), HasSubstr("ran differently"));
}

}  // namespace
}  // namespace cdplab::debug
