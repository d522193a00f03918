/// @file
/// Scripted sessions in the Debug Adapter Protocol.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "debug/dap/adapter.hpp"
#include "debug/dap/framing.hpp"
#include "tests/debug/subject.hpp"

namespace cdplab::debug::dap {
namespace {

using testing::HasSubstr;

class Editor : public testing::Test {
 protected:
  /// @return The response. The events that came with it are in `events`.
  Json send(const std::string& command, const Json& arguments = Json::object()) {
    messages_.clear();
    events.clear();
    adapter_.handle(Json{{"seq", ++seq_}, {"command", command}, {"arguments", arguments}}.dump());
    Json response;
    for (const Json& message : messages_) {
      if (message["type"] == "event") events[message["event"].get<std::string>()] = message["body"];
      if (message["type"] == "response") response = message;
    }
    EXPECT_EQ(response["request_seq"], seq_);
    return response;
  }

  Json ask(const std::string& command, const Json& arguments = {{"threadId", kStoppedThread}}) {
    Json response = send(command, arguments);
    EXPECT_EQ(response["success"], true) << response;
    return response["body"];
  }

  Json break_at(int line, const std::string& condition = "") {
    return ask("setBreakpoints", {{"source", {{"path", "/course/top.cu"}}},
                                  {"breakpoints", {{{"line", line}, {"condition", condition}}}}});
  }

  void run_to(int line, const std::string& condition = "") {
    ask("initialize");
    ask("launch", {{"n", 4}});
    break_at(line, condition);
    ask("configurationDone");
  }

  Json frames() { return ask("stackTrace")["stackFrames"]; }
  std::string value_of(const std::string& expression, int frame = 0) {
    return ask("evaluate",
               {{"expression", expression}, {"frameId", frames()[frame]["id"]}})["result"];
  }

  static Json named(const Json& rows, const std::string& name) {
    for (const Json& row : rows) {
      if (row["name"] == name) return row;
    }
    ADD_FAILURE() << name << " is not in " << rows;
    return {};
  }
  Json child_of(const Json& parent, const std::string& name) {
    return named(
        ask("variables", {{"variablesReference", parent["variablesReference"]}})["variables"],
        name);
  }
  Json scope(const std::string& name) {
    return named(ask("scopes", {{"frameId", frames()[0]["id"]}})["scopes"], name);
  }

  std::map<std::string, Json> events;

 private:
  std::vector<Json> messages_;
  int seq_ = 0;
  Adapter adapter_{{[](const Json& launch) { return subject::target(launch.at("n")); },
                    [this](const std::string& body) { messages_.push_back(Json::parse(body)); }}};
};

TEST_F(Editor, StopsInAChildWithAFrameForItsLaunch) {
  run_to(12, "add == 3");
  EXPECT_EQ(events["stopped"]["reason"], "breakpoint");
  const Json stack = frames();
  ASSERT_EQ(stack.size(), 2U);
  EXPECT_EQ(stack[0]["name"], "child(element=&data[2], add=3)");
  EXPECT_EQ(stack[0]["source"]["path"], "/course/top.cu");
  EXPECT_EQ(stack[1]["line"], 35);
  EXPECT_EQ(value_of("*element"), "9");
  EXPECT_EQ(value_of("i", 1), "2");
  EXPECT_THAT(ask("threads")["threads"][0]["name"].get<std::string>(), HasSubstr("grid 3 (child)"));
  EXPECT_THAT(child_of(scope("Grids"), "grid 4")["value"].get<std::string>(),
              HasSubstr("waiting for grid 3"));
}

TEST_F(Editor, TakesBreakpointsBeforeTheLaunch) {
  EXPECT_EQ(ask("initialize")["supportsStepBack"], true);
  EXPECT_TRUE(events.contains("initialized"));
  const Json id = break_at(19)["breakpoints"][0]["id"];
  ask("configurationDone");
  ask("launch", {{"n", 4}});
  EXPECT_EQ(events["breakpoint"]["breakpoint"],
            (Json{{"id", id}, {"verified", true}, {"line", 20}}));
  EXPECT_EQ(events["stopped"]["hitBreakpointIds"][0], id);
}

TEST_F(Editor, StepsEveryWay) {
  run_to(31, "i == 2");
  for (const auto& [command, line] : {std::pair("stepIn", 8),
                                      {"next", 9},
                                      {"stepBack", 8},
                                      {"stepOut", 31},
                                      {"next", 32},
                                      {"next", 33},
                                      {"next", 34},
                                      {"next", 35},
                                      {"stepIn", 12},
                                      {"stepBack", 35},
                                      {"reverseContinue", 31}}) {
    ask(command);
    EXPECT_TRUE(events.contains("stopped"));
    EXPECT_EQ(frames()[0]["line"], line) << command;
  }
}

TEST_F(Editor, UnfoldsVariables) {
  run_to(33);
  const Json locals = scope("Locals");
  EXPECT_EQ(child_of(locals, "maybe")["value"], "<unset>");
  EXPECT_EQ(child_of(child_of(locals, "pair"), "flag")["value"], "5");
  EXPECT_EQ(child_of(child_of(locals, "tile"), "[3]")["value"], "6");
  EXPECT_EQ(child_of(locals, "data")["indexedVariables"], 8);
  EXPECT_EQ(child_of(scope("Memory"), "total")["type"], "int");
  EXPECT_EQ(child_of(scope("Across the warp"), "i")["value"], "0, 1, 2, 3");
  const Json other = ask("stackTrace", {{"threadId", 4}})["stackFrames"][0]["id"];
  EXPECT_EQ(ask("evaluate", {{"expression", "i"}, {"frameId", other}})["result"], "3");
}

TEST_F(Editor, GoesBackToTheLastWriteOfAnElement) {
  run_to(15);
  const Json array = child_of(scope("Locals"), "data");
  const Json offer = ask("dataBreakpointInfo",
                         {{"variablesReference", array["variablesReference"]}, {"name", "[1]"}});
  EXPECT_EQ(offer["description"], "data[1]");
  ask("setDataBreakpoints", {{"breakpoints", {{{"dataId", offer["dataId"]}}}}});
  ask("reverseContinue");
  EXPECT_EQ(events["stopped"]["reason"], "data breakpoint");
  EXPECT_EQ(value_of("add"), "2");
  EXPECT_TRUE(ask("dataBreakpointInfo", {{"name", "add"}})["dataId"].is_null());
}

TEST_F(Editor, EndsARightRunAtOnce) {
  run_to(15);
  ask("continue");
  EXPECT_EQ(events["exited"]["exitCode"], 0);
  EXPECT_TRUE(events.contains("terminated"));
}

TEST_F(Editor, StopsAtAFindingAndCrossesARaceFromTheConsole) {
  ask("launch", {{"n", 1}, {"at", "race"}});
  ask("configurationDone");
  EXPECT_EQ(events["stopped"]["reason"], "exception");
  EXPECT_EQ(ask("exceptionInfo")["exceptionId"], "race");
  ask("evaluate", {{"expression", "other"}, {"context", "repl"}});
  EXPECT_TRUE(events.contains("stopped"));
  EXPECT_EQ(frames()[0]["line"], 37);
  for (int stops = 0; stops < 9 && !events.contains("terminated"); ++stops) ask("continue");
  EXPECT_EQ(events["exited"]["exitCode"], 1);
}

TEST_F(Editor, IsToldWhatIsWrongWithARequest) {
  EXPECT_EQ(send("next")["message"], "nothing has been launched");
  run_to(33);
  EXPECT_THAT(send("evaluate", {{"expression", "j"}})["message"].get<std::string>(),
              HasSubstr("no variable `j`"));
  EXPECT_EQ(send("variables", {{"variablesReference", 99}})["success"], false);
  EXPECT_EQ(send("scopes", {{"frameId", "x"}})["success"], false);
  EXPECT_EQ(send("goto")["success"], false);
  EXPECT_EQ(break_at(12, "add ==")["breakpoints"][0]["verified"], false);
  EXPECT_EQ(value_of("sum"), "5");
}

TEST(Framing, FindsMessagesHoweverTheyAreCut) {
  MessageReader reader;
  std::vector<std::string> bodies;
  for (const char byte : frame_message("{}") + "X: y\r\ncontent-length:3\r\n\r\n[1]") {
    reader.feed({&byte, 1});
    if (std::optional<std::string> body = reader.next()) bodies.push_back(*body);
  }
  EXPECT_THAT(bodies, testing::ElementsAre("{}", "[1]"));
  reader.feed("Content-Length: 99999999\r\n\r\n");
  EXPECT_THROW((void)reader.next(), InputError);
}

}  // namespace
}  // namespace cdplab::debug::dap
