/// @file
/// Rules in Lua, as an instructor meets them: in a course folder, on compiled answers.

#include <gmock/gmock.h>

#include "authoring/export.hpp"
#include "authoring/handout_files.hpp"
#include "base/errors.hpp"
#include "grade/check.hpp"
#include "grade/grader.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::grade {
namespace {

using scratch::kScratchSolution;
using scratch::replaced;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::ThrowsMessage;

constexpr const char* kRuleFile = "labs/01_add/mine.lua";

/// The example of docs/rules.md that holds @p words.
std::string example_with(const std::string& words) {
  const std::string page = read_file(CDPLAB_SOURCE_DIR "/docs/rules.md");
  const std::size_t start = page.rfind("```lua\n", page.find(words)) + 7;
  return page.substr(start, page.find("```", start) - start);
}

std::string saying(const std::string& message) {
  return "function judge(run) report { message = " + message + " } end";
}

class Rules : public testing::Test {
 protected:
  Rules() {
    scratch_.edit_manifest("use = \"launch-count\"\ncompare = \"at-most\"", "use = 'mine'");
  }

  void set(const std::string& settings) { scratch_.edit_manifest("'mine'", "'mine'\n" + settings); }

  Result grade(const std::string& rule, const std::string& answer = kScratchSolution,
               const Options& options = {.only_case = "three", .only_schedule = "children-last"}) {
    scratch_.write(kRuleFile, rule);
    return grader_.grade(scratch_.lab(), {answer, "answer.cu"}, options);
  }

  /// What `format` makes of some Lua values in the solution's run of its first case.
  std::string shown(const std::string& values, const std::string& answer = kScratchSolution) {
    return grade(
               R"(function prepare(case) case.args["in"]:watch("reads") case.args["in"]:watch("readers") end
        function judge(run)
          local input, out, child = run.args["in"], run.args.out, run.grids[2]
          local values = table.pack()" +
                   values + R"()
          report { message = format(("{} "):rep(values.n):sub(1, -2), table.unpack(values, 1, values.n)) }
        end)",
               answer)
        .findings.back()
        .message;
  }

  scratch::ScratchCourse scratch_;
  Grader grader_{{}};
};

TEST_F(Rules, SeeArraysGridsAndAccesses) {
  EXPECT_EQ(
      shown("run.case, run.args.n, #input, input[0], out[2], out.expected[1], out.input:is_set(0)"),
      "three 3 3 4 7 6 false");
  EXPECT_EQ(
      shown("out:is_set(3), out:is_set(-1), out:is_set(0.5), out:is_as_expected(), out:at(1), "
            "table.concat(input:list(1, 3), '+')"),
      "false false false true 6 5+6");
  EXPECT_EQ(
      shown("child, child.depth, child.parent, child.parent.parent, child.threads, child.stream, "
            "child.parent.children[1] == child, child.launch"),
      "child 1 add nil 3 default true thread 0 of block 0 of add");
  EXPECT_EQ(shown("child.args[1].array, child.args.out.element, run.grids[1].args.n"), "in 0 3");
  EXPECT_EQ(shown("#input:reads(), #input:readers('thread'), input:readers('grid')[1].highest, "
                  "out:last_write(1).thread, out:last_write(1).value, #out:writers('block')"),
            "3 3 2 1 6 1");
  EXPECT_EQ(shown("run.work.launches, run.expected.host_launches, run.expected.grids[2].threads, "
                  "run:before(child, child.parent)"),
            "1 1 3 false");
  EXPECT_EQ(
      shown("is_close(1.05, 1, 0.1), is_close(0 / 0, 1, 9), is_close(110, 100, 1, 0.05), 2.0"),
      "true false false 2");
}

TEST_F(Rules, ReportAtTheStudentsLineAndCountRepeats) {
  set("fix = 'Launch two.'");
  const Result result =
      grade(example_with("two-children.lua"),
            replaced(kScratchSolution, "if (n > 0)", "for (int i = 0; i < n; ++i)"));
  const Finding& finding = result.findings.at(0);
  EXPECT_EQ(finding.kind, Kind::kLaunchRule);
  EXPECT_EQ(finding.message, "one grid of add launches 3 children");
  EXPECT_EQ(finding.labels.at(0).where.line, 4);
  EXPECT_EQ(finding.fix, "launch two.");

  const Result warned = grade(R"(function judge(run)
      for _, write in ipairs(run.args.out:writes()) do
        report { message = "m", warning = true, at = { { nil, "a" }, { write, "writes it" } } }
      end
    end)");
  EXPECT_EQ(warned.status, Status::kPassed);
  EXPECT_EQ(warned.findings.at(0).repeats, 2);
  EXPECT_EQ(warned.findings.at(0).labels.at(0).text, "thread 0 of block 0 of child writes it");
}

TEST_F(Rules, ThatFailGiveNoMark) {
  const auto fault = [&](const std::string& rule) {
    const Result result = grade(rule);
    EXPECT_EQ(result.status, Status::kNotGraded) << rule;
    return result.findings.at(0).message;
  };
  EXPECT_THAT(fault("\nfunction judge("), HasSubstr("01_add/mine.lua:2: "));
  EXPECT_THAT(fault("function jugde(run) end"), HasSubstr("must define `function judge(run)`"));
  EXPECT_THAT(fault("\n" + saying("run.grids[1].dept")),
              HasSubstr("mine.lua:2: a grid has no `dept`; it has depth, "));
  EXPECT_THAT(fault(saying("run.args.m")), HasSubstr("no `m` among the parameters: in, out, n"));
  EXPECT_THAT(fault(saying("run.args.out[3]")), HasSubstr("out[3] is outside the array"));
  EXPECT_THAT(fault(saying("run.args.out.writes()")), HasSubstr("call it with a colon"));
  EXPECT_THAT(fault(saying("run.args.out:reads()")), HasSubstr(":watch(\"reads\")"));
  EXPECT_THAT(fault(saying("'m', fixx = 'f'")), HasSubstr("report takes a table of message"));
  EXPECT_THAT(fault("function judge(run) return false end"), HasSubstr("must return nothing"));
  EXPECT_THAT(fault("function judge(run) run.grids[1].seen = 1 end"),
              HasSubstr("cannot be changed"));
  EXPECT_THAT(fault("takes = { a = 'int' }\n" + saying("'m'")), HasSubstr("the types are"));
  EXPECT_THAT(fault(saying("('x'):rep(1 << 31)")), HasSubstr("mine.lua"));
}

TEST_F(Rules, ThatFailShowNothingOfAHiddenCase) {
  const Result result = grade("function judge(run) local x = run.args.out[run.args['in'][0]] end",
                              kScratchSolution, {.only_case = "secret", .reveal_hidden = true});
  EXPECT_THAT(result.findings.at(0).message,
              AllOf(HasSubstr("mine.lua:1: out[#] is outside"), Not(HasSubstr("777"))));
}

TEST_F(Rules, FailAnAnswerWhoseUnsetResultTheyRead) {
  scratch_.edit_manifest("use = \"arrays\"\narrays = [\"out\"]", "use = 'launch-count'");
  const Result result = grade("criterion = 'result' function judge(run) run.args.out:list() end",
                              replaced(kScratchSolution, "<<<1, n>>>", "<<<1, n - 1>>>"));
  EXPECT_EQ(result.status, Status::kFailed);
  EXPECT_EQ(result.findings.at(0).message, "out[2] is not set");
}

TEST_F(Rules, TakeANumberOrAParameterAsALimit) {
  const std::string rule = example_with("takes = { array = \"array\", limit");
  set("array = 'out'\nlimit = 2");
  EXPECT_EQ(grade(rule).findings.at(0).message, "one grid writes 3 elements, but the limit is 2");
  scratch_.edit_manifest("limit = 2", "limit = 'n'");
  EXPECT_EQ(grade(rule).status, Status::kPassed);
  scratch_.edit_manifest("limit = 'n'", "limit = 'm'");
  EXPECT_THAT([&] { grade(rule); },
              ThrowsMessage<InputError>(HasSubstr("lab.toml:15: add has no scalar parameter `m`")));
  scratch_.edit_manifest("limit = 'm'", "limt = 2");
  EXPECT_THAT([&] { grade(rule); }, ThrowsMessage<InputError>(HasSubstr("unknown key `limt`")));
}

TEST_F(Rules, AreFoundBesideTheLabThenInTheCourseThenAmongOurs) {
  scratch_.edit_manifest("'mine'", "'uses-heap'");
  const auto message = [&] { return grade("").findings.at(0).message; };
  EXPECT_EQ(message(), "nothing is allocated on the device heap");
  scratch_.write("labs/rules/uses-heap.lua", saying("'course'"));
  EXPECT_EQ(message(), "course");
  scratch_.write("labs/01_add/uses-heap.lua", saying("'lab'"));
  EXPECT_EQ(message(), "lab");
  scratch_.edit_manifest("'uses-heap'", "'uses-haep'");
  EXPECT_THAT(message, ThrowsMessage<InputError>(AllOf(HasSubstr("no uses-haep.lua"),
                                                       HasSubstr("uses-heap, written-in"))));
}

TEST_F(Rules, AreHashedAndHandedOutWithWhatTheyRequire) {
  scratch_.write("labs/01_add/unused.lua", "");
  scratch_.write("labs/rules/words.lua", "require('printed') return 'first'");
  scratch_.write(kRuleFile, saying("require 'words'"));
  const std::string first_hash = scratch_.lab().hash;
  scratch_.write("labs/rules/words.lua", "require('printed') return 'second'");
  const course::Lab lab = scratch_.lab();
  EXPECT_NE(lab.hash, first_hash);
  EXPECT_TRUE(authoring::student_files(lab).contains(kRuleFile));

  const TemporaryFolder handout;
  std::vector<std::string> scripts;
  for (const auto& [path, text] : authoring::export_lab(grader_, lab, Cases::kPublic)) {
    write_file(handout.path() / path, text);
    if (path.extension() == ".lua") scripts.push_back(path.string());
  }
  EXPECT_THAT(scripts, ElementsAre(kRuleFile, "labs/rules/printed.lua", "labs/rules/words.lua"));
  const course::Lab given = course::Course({.root = handout.path()}).load("add");
  EXPECT_EQ(grader_.grade(given, {kScratchSolution, "a.cu"}).findings.at(0).message, "second");
}

TEST_F(Rules, SeeStructsAndShapes) {
  scratch_.write("labs/01_add/lab.toml", R"(format = 1
    title = "Shapes"
    kernel = { name = "add", parameters = ["const float2* in", "int2* out", "int* grid"], shapes.grid = [2, 3] }
    check = [{ use = "mine" }]
    [[case]]
    name = "three"
    arguments = { in = [0.1, 2], out = { use = "uninitialized", count = 1 }, grid = [1, 2, 3, 4, 5, 6] })");
  scratch_.write("solutions/01_add/cases.toml", "format = 1");
  const std::string answer =
      "__global__ void add(const float2* in, int2* out, int* grid) { out->y = 5; }";
  scratch_.write("solutions/01_add/add.cu", answer);
  EXPECT_EQ(shown("input[0].x, out[0].y, out.expected[0].x, out:is_set(0), run.args.grid:at(1, 0), "
                  "run.args.grid.shape[2]",
                  answer),
            "0.1 5 nil false 4 3");
  EXPECT_EQ(shown("out[0].x", answer), "out[0].x is not set");
}

/// Keeps the positive elements, in any order.
class ManyRightOutputs : public Rules {
 protected:
  static constexpr const char* kAnswer = R"(
    __global__ void add(const int* data, int* kept, int* count) {
      const int value = data[threadIdx.x];
      if (value > 0) kept[atomicAdd(count, 1)] = value;
    })";

  ManyRightOutputs() {
    scratch_.write("labs/01_add/lab.toml", R"(format = 1
      title = "Keep"
      kernel = { name = "add", parameters = ["const int* data", "int* kept", "int* count"] }
      check = [{ use = "mine" }]
      weights = { result = 50, safety = 50 }
      [[case]]
      name = "six"
      threads = 6
      arguments = { data = [3, -1, 5, 0, 7, 3], kept = { use = "uninitialized", count = 6 }, count = [0] })");
    scratch_.write("solutions/01_add/cases.toml", "format = 1");
    scratch_.write("solutions/01_add/add.cu", kAnswer);
  }

  const std::string rule_ = example_with("local missing, wanted");
};

TEST_F(ManyRightOutputs, MayDifferBetweenSchedules) {
  const Result result = grade(rule_, kAnswer, {.keep_runs = true});
  EXPECT_EQ(result.status, Status::kPassed);
  std::set<Bytes> outputs;
  for (const ScheduleRun& each : result.cases.at(0).detail->runs) {
    outputs.insert(each.run.arrays[1].bytes);
  }
  EXPECT_GT(outputs.size(), 1);
}

TEST_F(ManyRightOutputs, PaySafetyForTheShareThatTheRuleFindsRight) {
  const Result result =
      grade(rule_, replaced(kAnswer, "] = value", "] = value > 4 ? value : 1"), {});
  EXPECT_THAT(result.findings.at(0).message, HasSubstr("is 1, and should be a positive element"));
  EXPECT_EQ(result.findings.at(0).kind, Kind::kWrongResult);
  EXPECT_DOUBLE_EQ(result.score, 2.5);
}

TEST_F(ManyRightOutputs, AreJudgedOnACardByTheirArraysAlone) {
  scratch_.write(kRuleFile,
                 replaced(rule_, "run:work_done", "assert(#run.grids == 1) run:work_done"));
  const course::Lab lab = scratch_.lab();
  const Expected& expected = grader_.expected(lab).cases.at("six");
  const auto on_card = [&](const std::vector<double>& kept) {
    ::cdplab::Run run{.arrays = expected.arrays};
    run.arrays[1] = {course::ElementType().encode(kept)};
    return make_checks(lab).front().check->judge_on_card({lab, lab.cases[0], expected, run});
  };
  EXPECT_THAT(on_card({7, 3, 3, 5, 0, 0}), IsEmpty());
  EXPECT_THAT(on_card({7, 3, 5, 5, 0, 0}).at(0).message, HasSubstr("kept[3] is 5"));
}

TEST_F(Rules, CountReadsAndWritesFarPastTheLimitOfTheLists) {
  scratch_.write("labs/01_add/lab.toml", R"(format = 1
    title = "Product"
    kernel = { name = "add", parameters = ["const int* a", "int* c", "int n"] }
    check = [{ use = "mine" }]
    [[case]]
    name = "three"
    blocks = 130
    threads = 130
    arguments = { n = 130, a = { use = "fill", count = 16900, value = 1 }, c = { use = "fill", count = 16900 } })");
  scratch_.write("solutions/01_add/cases.toml", "format = 1");
  const std::string answer = R"(__global__ void add(const int* a, int* c, int n) {
      for (int k = 0; k < n; ++k) c[blockIdx.x * n + threadIdx.x] += a[k * n + threadIdx.x];
    })";
  scratch_.write("solutions/01_add/add.cu", "__global__ void add(const int* a, int* c, int n) {}");
  const Finding finding = grade(example_with("case.args.a:watch"), answer).findings.at(0);
  EXPECT_EQ(finding.message, "one thread reads 130 elements of a");
  EXPECT_EQ(finding.repeats, 130 * 130 - 1);
}

}  // namespace
}  // namespace cdplab::grade
