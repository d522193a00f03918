/// @file
/// The real command, on stored wrong answers, as a student would use it.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/files.hpp"
#include "debug/dap/framing.hpp"
#include "tests/cli/run_cdplab.hpp"

namespace cdplab {
namespace {

using testing::HasSubstr;

constexpr const char* kRacy = "solutions/03_parent_child/wrong/doubles_after_launch.cu";

/// @param words What follows the program's name, as a shell reads it.
Finished converse(const std::string& words, const std::string& input) {
  return run_program({.argv = {"/bin/sh", "-c", "printf %s \"$1\" | \"$0\" " + words,
                               scratch::cdplab_program(), input},
                      .folder = CDPLAB_SOURCE_DIR,
                      .environment = {{"CDPLAB_ROOT", CDPLAB_SOURCE_DIR}, {"CDPLAB_COURSE", ""}}});
}

TEST(DebugCommand, ThatAFindingOffersOpensAtThatFinding) {
  const std::string report = converse(std::string("check 3 --file ") + kRacy, "").out;
  const std::size_t start = report.find(" debug parent_child");
  ASSERT_NE(start, std::string::npos) << report;
  const Finished session =
      converse(report.substr(start, report.find('\n', start) - start), "other\n");
  EXPECT_EQ(session.exit.status, 0);
  EXPECT_THAT(session.out, HasSubstr("    4 | __global__ void child(int* data, int i)"));
  EXPECT_THAT(session.out, HasSubstr("earlier access.\n[thread 0 of block 0 of grid 0"));
}

TEST(DebugCommand, LeadsFromAWrongResultToTheWrongArgument) {
  const Finished session =
      converse("debug quicksort --file solutions/10_quicksort/wrong/element_left_out.cu",
               "finding\np end\nup\np pivot\n");
  EXPECT_THAT(session.out, HasSubstr("end = 3\n"));
  EXPECT_THAT(session.out, HasSubstr("pivot = 4\n"));
}

TEST(DebugCommand, LeadsFromALeakToTheReturnThatForgetsIt) {
  const Finished session = converse(
      "debug heap_search --at heap-leak --file solutions/08_heap_search/wrong/dead_ends_leak.cu",
      "finish\n");
  EXPECT_THAT(session.out, HasSubstr("has just allocated a block that leaks"));
  EXPECT_THAT(session.out, HasSubstr("if (stuck) return;"));
}

TEST(DebugCommand, TakesAWholeProgramBackFromPastItsEnd) {
  const TemporaryFolder folder;
  write_file(folder.path() / "input", "6");
  const Finished session =
      converse("debug grader/tests/debug/halves.cu --input " + (folder.path() / "input").string(),
               "run\nwatch total[0]\nreverse-continue\nbacktrace\nprint data[i]\ndelete\nbreak "
               "27\ncontinue\n");
  EXPECT_THAT(session.out, HasSubstr("read 6\n3 are even\nThe run has ended"));
  EXPECT_EQ(session.out.find("are even"), session.out.rfind("are even"));
  EXPECT_THAT(session.out, HasSubstr("is about to change from 2 to 3"));
  EXPECT_THAT(session.out, HasSubstr("#0  count_even(data=&values[4], n=2, count=&total[0])"));
  EXPECT_THAT(session.out, HasSubstr("#2  host at grader/tests/debug/halves.cu:24"));
  EXPECT_THAT(session.out, HasSubstr("data[i] = 14"));
  EXPECT_THAT(session.out, HasSubstr("there is no device code at line 27"));
}

TEST(DebugCommand, TakesALabWhoseEntryIsAHostFunction) {
  const Finished session =
      converse("debug vector_add --file solutions/f1_vector_add/wrong/no_guard.cu",
               "run\nreverse-step\nbacktrace\n");
  EXPECT_THAT(session.out, HasSubstr("error[out-of-bounds]"));
  EXPECT_THAT(session.out, HasSubstr("#1  host at "));
}

TEST(DebugCommand, TakesAnyFileOfALabForThatLab) {
  EXPECT_THAT(converse("debug labs/03_parent_child/README.md", "").out,
              HasSubstr("Debugging parent_child, case "));
}

TEST(DebugCommand, KeepsHiddenCasesHidden) {
  const Finished session = converse("debug 3 --case hidden-1", "info memory\n");
  EXPECT_EQ(session.exit.status, 2);
  EXPECT_EQ(session.out, "");
  EXPECT_THAT(session.err, HasSubstr("has no case 'hidden-1'"));
}

TEST(DebugCommand, ShowsWhyAnAnswerDoesNotCompile) {
  const Finished session = converse("debug 3 --file labs/03_parent_child/lab.toml", "");
  EXPECT_EQ(session.exit.status, 1);
  EXPECT_THAT(session.out, HasSubstr("nothing to debug until it compiles"));
}

TEST(DebugCommand, SpeaksToAnEditor) {
  std::string input;
  for (
      const std::string& request :
      {std::string(R"("initialize")"),
       R"("launch", "arguments": {"lab": "parent_child", "case": "n6", "schedule": "children-first", "file": ")" +
           std::string(kRacy) + "\"}",
       std::string(
           R"("setFunctionBreakpoints", "arguments": {"breakpoints": [{"name": "child"}]})"),
       std::string(R"("configurationDone")"),
       std::string(R"("evaluate", "arguments": {"expression": "i + 40"})")}) {
    input +=
        debug::dap::frame_message(R"({"seq": 1, "type": "request", "command": )" + request + "}");
  }
  const Finished session = converse("debug --dap", input);
  EXPECT_THAT(session.out, testing::StartsWith("Content-Length: "));
  EXPECT_THAT(session.out, HasSubstr(R"("result":"40")"));
  EXPECT_EQ(converse("debug --dap", "GET / HTTP/1.1\r\n\r\n").exit.status, 2);
}

}  // namespace
}  // namespace cdplab
