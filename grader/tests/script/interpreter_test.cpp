#include "script/interpreter.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

namespace cdplab::script {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr ScriptLimits kSmallBudget{.instructions = 1'000'000, .bytes = 4 << 20};

/// What a function with this body, on line 2 of its file, returns; or else the error.
std::string outcome(const std::string& body) {
  try {
    Interpreter lua(kSmallBudget, {{"twice",
                                    {"rules/twice.lua",
                                     "return function(x)\n"
                                     "return 2 * x end"}}});
    lua.run({"labs/a.lua", "function main()\n" + body + "\nend"});
    return lua.call("main").text("the result");
  } catch (const ScriptError& error) {
    return error.what();
  }
}

TEST(Interpreter, PassesDataAndFunctionsBothWays) {
  Interpreter lua;
  const Value half{Function([](const List& x) { return Value{x.at(0).number("x") / 2}; })};
  lua.run(
      {"a.lua",
       "function f(t, given) half = given return {row = {half(t.n), 4}, mixed = {'a', 1}} end"});
  const Record made = *lua.call("f", {{Record{{"n", {std::int64_t{3}}}}}, half}).get<Record>();
  EXPECT_EQ(*made.at("row").get<Numbers>(), (Numbers{1.5, 4}));
  EXPECT_EQ(made.at("mixed").get<List>()->at(1).integer("it"), 1);
  EXPECT_THAT(
      [&] {
        lua.run({"b.lua", "\nhalf('x')"});
      },
      testing::ThrowsMessage<ScriptError>("b.lua:2: x must be a number"));
}

TEST(Interpreter, NamesTheFileAndLineOfAnError) {
  EXPECT_THAT(outcome("x = = 1"), StartsWith("labs/a.lua:2: unexpected symbol"));
  EXPECT_THAT(outcome("return {} + 1"), StartsWith("labs/a.lua:2: attempt to perform arithmetic"));
  EXPECT_EQ(outcome("return cuont"), "labs/a.lua:2: `cuont` is not defined");
  EXPECT_THAT(outcome("require('twice')({})"), StartsWith("rules/twice.lua:2: attempt"));
  EXPECT_EQ(outcome("require 'thrice'"), "labs/a.lua:2: there is no thrice.lua to require");
  EXPECT_THAT(outcome("return {[0] = 1}"), HasSubstr("a list that starts at 1"));
}

TEST(Interpreter, HasNoFilesClockOrChance) {
  for (const std::string name : {"io", "os", "load", "dofile", "debug", "package", "pcall"}) {
    EXPECT_EQ(outcome("return " + name), "labs/a.lua:2: `" + name + "` is not defined");
  }
  EXPECT_EQ(outcome("return tostring(math.random)"), "nil");
  EXPECT_EQ(outcome("return tostring({}) .. ('%s %%p'):format(print)"), "tablefunction %p");
  EXPECT_THAT(outcome("return ('%p'):format('a')"), HasSubstr("no %p"));
  EXPECT_THAT(outcome("setmetatable({}, {__gc = print})"), HasSubstr("__gc is not available"));
}

TEST(Interpreter, EndsAScriptThatOverrunsItsBudget) {
  EXPECT_EQ(outcome("while true do end"),
            "labs/a.lua:2: the script did not end within its 1000000 instructions");
  EXPECT_EQ(outcome("local t = {} for i = 1, 1e9 do t[i] = {i} end"),
            "labs/a.lua:2: the script needs more than its 4 MiB of memory");
  EXPECT_THAT(outcome("return ('x'):rep(1 << 30)"), HasSubstr("more than its 4 MiB"));
  EXPECT_EQ(outcome("for i = 1, 1e5 do local garbage = {i} end return 'done'"), "done");
}

TEST(Interpreter, GoesThroughTablesInOneOrder) {
  EXPECT_EQ(outcome(R"(local old, new = {}, {}
      local all = ''
      for _, v in pairs{[new] = 7, b = 5, [10] = 3, [old] = 6, a = 4, [-1.5] = 2, [true] = 1} do
        all = all .. v
      end
      return all .. next{z = 1, y = 2, x = 3} .. tostring(next{}))"),
            "1234567xnil");
}

TEST(Interpreter, SortingKeepsEqualItemsInOrder) {
  EXPECT_EQ(outcome(R"(local t = {}
      for i = 1, 500 do t[i] = i end
      table.sort(t, function(a, b) return a % 7 < b % 7 end)
      for i = 2, 500 do assert(t[i - 1] % 7 * 1000 + t[i - 1] < t[i] % 7 * 1000 + t[i]) end
      local words = {'c', 'a', 'b'}
      table.sort(words)
      return table.concat(words))"),
            "abc");
}

TEST(Interpreter, ReadsAFileAsEditorsSaveIt) {
  Interpreter lua;
  lua.run({"a.lua", "\xEF\xBB\xBFx = 1\r\ny = x + 1\r\n"});
  EXPECT_EQ(lua.global("y").integer("y"), 2);
  const Source wide{"a.lua", std::string("\xFF\xFEx\0", 4)};
  EXPECT_THAT([&] { lua.run(wide); }, testing::ThrowsMessage<ScriptError>(HasSubstr("UTF-16")));
}

}  // namespace
}  // namespace cdplab::script
