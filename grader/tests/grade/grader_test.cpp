#include "grade/grader.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <nlohmann/json.hpp>

#include "authoring/export.hpp"
#include "base/errors.hpp"
#include "grade/parallel.hpp"
#include "grade/same_code.hpp"
#include "report/json.hpp"
#include "report/terminal.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::grade {
namespace {

using scratch::kScratchSolution;
using scratch::replaced;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string all_text(const Result& result) {
  return report::format_result(result, {}) + report::results_document({&result, 1});
}

class Grading : public testing::Test {
 protected:
  Result grade(const std::string& source, const Options& options = {}) {
    return grader_.grade(course_.lab(), {source, "add.cu"}, options);
  }
  static std::string solution_with(const std::string& old, const std::string& by) {
    return replaced(kScratchSolution, old, by);
  }

  scratch::ScratchCourse course_;
  Grader grader_{{}};
};

struct MarkCase {
  const char* name;
  const char* right;  ///< A piece of the solution.
  const char* wrong;  ///< What the answer has in its place.
  Status status;
  double score;
  const char* failure;
};

// Of three cases, the one with n = 0 is met by any answer that then does nothing.
const MarkCase kMarkCases[] = {
    {"Right", "+ 1", "- -1", Status::kPassed, 10, nullptr},
    {"WrongValue", "+ 1", "+ 2", Status::kFailed, 7.33, "wrong-result"},
    // It does 2 of 3 and 4 of 5, which is 73% of the work.
    {"ElementLeftUnset", "<<<1, n>>>", "<<<1, n - 1>>>", Status::kFailed, 5.37, "wrong-result"},
    {"ConstantEverywhere", "in[threadIdx.x] + 1", "12345", Status::kFailed, 0, "wrong-result"},
    {"SurplusLaunch", "(in, out);", "(in, out), child<<<1, 1>>>(in, out);", Status::kFailed, 8,
     "launch-count"},
    {"RaceCostsOnlySafety", "(in, out);", "(in, out), *out = 0;", Status::kFailed, 8,
     "schedule-dependent"},
    {"AddingToAnUnsetOutputCostsOnlySafety", "out[threadIdx.x] = in[threadIdx.x] + 1",
     "atomicAdd(out + threadIdx.x, in[threadIdx.x] + 1)", Status::kFailed, 9, "uninitialized-read"},
    {"ChangedInput", "+ 1;", "+ 1; const_cast<int*>(in)[threadIdx.x] = 0;", Status::kFailed, 8,
     "read-only-write"},
    {"InputRewrittenUnchanged", "+ 1;", "+ 1; atomicAdd((int*)in + threadIdx.x, 0);",
     Status::kPassed, 10, nullptr},
    {"RightResultWithoutALaunch", "if (n > 0) child<<<1, n>>>(in, out);",
     "for (int i = 0; i < n; ++i) out[i] = in[i] + 1;", Status::kFailed, 0, "launch-rule"},
    {"IdleLaunch", "out[threadIdx.x] = in[threadIdx.x] + 1;", "", Status::kFailed, 0,
     "wrong-result"},
    {"CompileError", "+ 1;", "+ one;", Status::kFailed, 0, "compile-error"},
    {"WrongSignature", "int* out, int n", "int* out, long n", Status::kFailed, 0,
     "wrong-signature"},
    {"Unsupported", "+ 1;",
     "+ 1; asm volatile(\"{ .reg .b32 r; movmatrix.sync.aligned.m8n8.trans.b16 r, r; }\");",
     Status::kNotGraded, 0, "unsupported"},
};

class Marks : public Grading, public testing::WithParamInterface<MarkCase> {};

TEST_P(Marks, FollowTheCriteria) {
  const Result result = grade(solution_with(GetParam().right, GetParam().wrong));
  SCOPED_TRACE(report::format_result(result, {}));
  EXPECT_EQ(result.status, GetParam().status);
  EXPECT_DOUBLE_EQ(result.score, GetParam().score);
  if (GetParam().failure != nullptr) {
    EXPECT_THAT(failures_of(result), Contains(GetParam().failure));
  }
}

INSTANTIATE_TEST_SUITE_P(Answers, Marks, testing::ValuesIn(kMarkCases),
                         [](const auto& row) { return row.param.name; });

TEST_F(Grading, AResultThatUsesAnAbsentLaneIsBlamedOnTheShuffle) {
  const Result result = grade(solution_with("+ 1", "+ 1 + __shfl_sync(~0U, 0, 31)"));
  EXPECT_EQ(result.status, Status::kFailed);
  EXPECT_THAT(all_text(result), HasSubstr("this reads from a lane that is outside the mask"));
  const Result discarded = grade(solution_with("+ 1", "+ 1 + 0 * __shfl_sync(~0U, 0, 31)"));
  EXPECT_EQ(discarded.status, Status::kPassed);
}

TEST_F(Grading, ASkeletonSaysOnlyWhereToBegin) {
  const Result result = grade(scratch::kScratchSkeleton);
  EXPECT_EQ(result.score, 0);
  ASSERT_EQ(result.findings.size(), 1);
  EXPECT_EQ(result.findings[0].kind, Kind::kNotStarted);
  EXPECT_EQ(result.findings[0].labels.at(0).where.line, 2);
}

TEST_F(Grading, ASkeletonThatLaunchesScoresZeroEvenWithANameOnIt) {
  const std::string given = solution_with("+ 1", "+ 2");
  course_.write("labs/01_add/add.skeleton", given);
  EXPECT_EQ(grade("// By a student.\n" + given).score, 0);
  EXPECT_GT(grade(solution_with("+ 1", "+ 3")).score, 0);
}

TEST_F(Grading, ACaseAloneNeedsNoLaunchWhereTheReferenceMakesNone) {
  const Result result = grade(kScratchSolution, {.only_case = "none"});
  EXPECT_EQ(result.status, Status::kPassed);
  EXPECT_TRUE(result.partial);
}

TEST_F(Grading, AWrongElementIsToldWithItsWriterAndReplay) {
  const Finding finding = grade(solution_with("+ 1", "+ 1 + threadIdx.x")).findings.at(0);
  EXPECT_EQ(finding.message, "out[1] is 7, and should be 6");
  EXPECT_EQ(finding.labels.at(0).where.line, 2);
  EXPECT_THAT(finding.labels.at(0).text, HasSubstr("thread 1 of block 0 of child"));
  EXPECT_EQ(finding.replay, "./cdplab check add --case three --schedule children-last");
}

TEST_F(Grading, HiddenDataLeaksThroughNoResultPrintOrFault) {
  for (const char* leak : {"+ 2;", "+ 1; printf(\"%d\\n\", *in); out[0] = 0;", "+ out[*in];"}) {
    const std::string answer = solution_with(
        "+ 1;", std::string("+ 1; if (*in < 99) return; out[threadIdx.x] = *in ") + leak);
    const Result hidden = grade(answer, {.keep_runs = true});
    EXPECT_EQ(hidden.status, Status::kFailed);
    EXPECT_EQ(hidden.cases.back().detail, nullptr);
    EXPECT_THAT(report::format_result(hidden, {}), Not(HasSubstr("777"))) << leak;
    EXPECT_THAT(report::findings_document(hidden.findings), Not(HasSubstr("777"))) << leak;
  }
  const Result shown = grade(solution_with("+ 1", "+ 1 + (*in > 99)"), {.reveal_hidden = true});
  EXPECT_THAT(report::format_result(shown, {}), HasSubstr("777"));
}

TEST_F(Grading, DebuggingOutputIsShownAndCostsNothing) {
  const Result result = grade(solution_with("if (n > 0)", "printf(\"n=%d\\n\", n); if (n > 0)"));
  EXPECT_EQ(result.status, Status::kPassed);
  EXPECT_THAT(result.debug_output.lines, ElementsAre(testing::FieldsAre("n=3", 4)));
}

TEST_F(Grading, AWorkLimitSkipsTheRestWithAnyNumberOfThreads) {
  course_.edit_manifest("[kernel]", "limits.steps = 5000\n[kernel]");
  const std::string answer = solution_with("if (n > 0)", "for (volatile int i = n; i == 0;) {} ");
  const Result alone = grade(answer);
  EXPECT_THAT(failures_of(alone), ElementsAre("work-limit"));
  EXPECT_EQ(alone.cases[0].status, Status::kPassed);
  EXPECT_EQ(alone.cases[2].status, Status::kSkipped);
  EXPECT_EQ(all_text(grade(answer, {.threads = 5})), all_text(alone));
}

TEST_F(Grading, ACaseThatHasFailedNeedsNoScheduleThatIsTooMuchWork) {
  course_.edit_manifest("[kernel]", "limits.steps = 80000\n[kernel]");
  // Some schedules run the lanes of an atomic one by one, which takes far more steps.
  const std::string busy = R"(__device__ int count;
    __global__ void child(const int* in, int* out, int n) {
      for (int i = 0; i < 20; ++i) atomicAdd(&count, 1);
      if (blockIdx.x == 0 && threadIdx.x < n) out[threadIdx.x] = in[threadIdx.x] + 1;
    }
    __global__ void add(const int* in, int* out, int n) {
      if (n > 0) child<<<32, 32>>>(in, out, n);
    })";
  EXPECT_EQ(grade(busy).status, Status::kNotGraded);
  const Result wrong = grade(replaced(busy, "+ 1;", "+ 2;"));
  EXPECT_EQ(wrong.status, Status::kFailed);
  EXPECT_TRUE(wrong.has_final_score());
  EXPECT_EQ(wrong.score, grade(solution_with("+ 1;", "+ 2;")).score);
}

TEST_F(Grading, ARightAnswerWithWideChildrenIsNotGradedAndIsToldWhichLaunch) {
  course_.edit_manifest("[kernel]", "limits.steps = 5000\n[kernel]");
  const Result result = grade("__global__ void idle() {}\n" +
                              solution_with("if (n > 0)", "idle<<<512, 512>>>(); if (n > 0)"));
  EXPECT_EQ(result.status, Status::kNotGraded);
  EXPECT_THAT(all_text(result), HasSubstr("idle<<<512, 512>>>"));
  EXPECT_THAT(all_text(result), Not(HasSubstr("never ends")));
}

TEST_F(Grading, MoreAccessesThanRulesCanBeShownAreTooMuchWork) {
  const Result result =
      grade("__global__ void flood(int* out) { atomicMax(out, 0); }\n" +
            solution_with("(in, out);", "(in, out); if (n == 3) flood<<<2049, 1024>>>(out);"));
  EXPECT_EQ(result.status, Status::kNotGraded);
  EXPECT_THAT(failures_of(result), testing::ElementsAre("work-limit"));
  EXPECT_THAT(all_text(result), HasSubstr("arrays are accessed more than"));
}

struct HeavyCase {
  const char* name;
  const char* also;  ///< What `add` does before the solution's launch. n is 3, 0 and then 5.
  Status status;
  double score;  ///< Each case is worth a third.
};

const HeavyCase kHeavyCases[] = {
    {"RightElsewhere", "if (n == 5) HEAVY;", Status::kNotGraded, 0},
    {"WrongBefore", "if (n == 3) ++in, --n; if (n == 5) HEAVY;", Status::kFailed, 3.54},
    {"WrongAfter", "if (n == 3) HEAVY; if (n == 5) child<<<1, 1>>>(in, out);", Status::kFailed,
     5.66},
    {"RaceBeforeItIsGivenUp", "if (n == 5) race<<<1, 2>>>(out), HEAVY;", Status::kFailed, 6.66},
    {"RefusalThatItWouldRead",
     "if (n == 5) { cudaStream_t s; cudaStreamCreateWithFlags(&s, 0); HEAVY; cudaGetLastError(); }",
     Status::kNotGraded, 0},
    {"WrongBesideWhatTheSimulatorLacks",
     "if (n == 3) --n; if (n == 5) *out = tex1Dfetch<int>(n, 0);", Status::kNotGraded, 0},
};

class TooHeavy : public Grading, public testing::WithParamInterface<HeavyCase> {};

TEST_P(TooHeavy, HidesNoFailureAndLeavesNoFinalScore) {
  course_.edit_manifest("[kernel]", "limits.steps = 5000\n[kernel]");
  const std::string answer = R"(
    __global__ void idle() {}
    __global__ void race(int* out) { *out = threadIdx.x; }
    #define HEAVY idle<<<512, 512>>>()
  )" + solution_with("if (n > 0)", std::string(GetParam().also) + " if (n > 0)");
  const Result result = grade(answer);
  SCOPED_TRACE(report::format_result(result, {}));
  EXPECT_EQ(result.status, GetParam().status);
  EXPECT_DOUBLE_EQ(result.score, GetParam().score);
  EXPECT_FALSE(result.has_final_score());
  const report::Json written = report::result_to_json(result);
  EXPECT_TRUE(written.at("score").is_null());
  EXPECT_DOUBLE_EQ(report::result_from_json(written).score, GetParam().score);
  for (const char* words : {"This score is provisional", "\"provisional_score\": "}) {
    EXPECT_EQ(all_text(result).find(words) != std::string::npos, result.status == Status::kFailed);
  }
  EXPECT_EQ(all_text(grade(answer, {.threads = 5})), all_text(result));
}

INSTANTIATE_TEST_SUITE_P(Answers, TooHeavy, testing::ValuesIn(kHeavyCases),
                         [](const auto& row) { return row.param.name; });

TEST_F(Grading, ALabCanMakeALeakAnError) {
  const std::string answer =
      solution_with("if (n > 0)", "*(volatile int*)malloc(4) = 0; if (n > 0)");
  EXPECT_EQ(grade(answer).status, Status::kPassed);
  course_.edit_manifest("[kernel]", "errors = [\"heap-leak\"]\n[kernel]");
  EXPECT_THAT(failures_of(grade(answer)), ElementsAre("heap-leak"));
}

TEST_F(Grading, TheElementsOfAnImageArePixels) {
  course_.edit_manifest("[kernel]",
                        "view = { kind = 'image', pixels = 'out', width = 'n' }\n[kernel]");
  const Finding wrong = grade(solution_with("+ 1", "+ 1 + threadIdx.x / 2")).findings.at(0);
  EXPECT_EQ(wrong.message, "pixel (2, 0) of out is 8, and should be 7");
  EXPECT_THAT(wrong.notes, Contains(HasSubstr(": pixel (2, 0) is 8 (expected 7)")));
  EXPECT_THAT(grade(solution_with("(in, out);", "(in, out), out[1] = 0;")).findings.at(0).message,
              HasSubstr("pixel (1, 0) of out"));
  EXPECT_THAT(grade(solution_with("out[threadIdx.x]", "out[3]")).findings.at(0).message,
              HasSubstr("out[3]"));
}

TEST_F(Grading, FloatsAgreeWithinTheTolerance) {
  const std::string solution =
      replaced(solution_with("int* out", "float* out"), "int* out", "float* out");
  course_.write("solutions/01_add/add.cu", solution);
  course_.edit_manifest("int* out", "float* out");
  course_.edit_manifest("arrays = [\"out\"]", "arrays = [\"out\"]\ntolerance = 0.3");
  EXPECT_EQ(grade(replaced(solution, "+ 1", "+ 1.25f")).status, Status::kPassed);
  EXPECT_EQ(grade(replaced(solution, "+ 1", "+ 1.5f")).status, Status::kFailed);
  EXPECT_EQ(grade(replaced(solution, "+ 1", "+ nanf(\"\")")).status, Status::kFailed);
}

TEST_F(Grading, ABrokenSolutionIsNotTheStudentsFault) {
  course_.write("solutions/01_add/add.cu", solution_with("out[threadIdx.x]", "out[99]"));
  const Result result = grade(kScratchSolution);
  EXPECT_EQ(result.status, Status::kNotGraded);
  EXPECT_THAT(failures_of(result), ElementsAre("grader-fault"));
}

TEST_F(Grading, BadUsageAndBadChecksAreInputErrors) {
  EXPECT_THROW(std::ignore = grade("", {.only_case = "other"}), InputError);
  EXPECT_THROW(std::ignore = grade("", {.only_schedule = "other"}), InputError);
  course_.edit_manifest("[\"out\"]", "[\"n\"]");
  EXPECT_THAT([&] { return grade(""); },
              testing::ThrowsMessage<InputError>(HasSubstr("lab.toml:10: add has no pointer")));
}

TEST_F(Grading, ARecordingGradesAsTheSolutionDoesUntilTheLabChanges) {
  course_.write("course.toml", "format = 1\nseed = 'a \"b\" \\c'\npoints = 7\n");
  const course::Course original({.root = course_.root()});
  const std::vector<course::Lab> labs = original.load_all();
  const TemporaryFolder copy;
  for (const auto& [path, text] : authoring::export_lab(grader_, labs[0], Cases::kAll)) {
    write_file(copy.path() / path, text);
  }
  write_file(copy.path() / "course.toml",
             authoring::export_course_file(original, labs, Cases::kAll));
  const auto grade_copy = [&](const std::string& source) {
    return grader_.grade(course::Course({.root = copy.path()}).load("add"), {source, "add.cu"});
  };
  for (const std::string& answer : {solution_with("+ 1", "+ 2"), std::string(kScratchSolution)}) {
    EXPECT_EQ(report::format_result(grade_copy(answer), {}),
              report::format_result(grade(answer), {}));
  }
  write_file(copy.path() / "course.toml", "format = 1\nseed = 'another'\n");
  EXPECT_EQ(grade_copy(kScratchSolution).status, Status::kNotGraded);
}

/// Leaves every array as it got it.
class IdleCard : public gpu::Card {
 public:
  [[nodiscard]] std::string name() const override { return "idle card"; }
  [[nodiscard]] std::vector<Run> run(const std::string& /*ptx*/,
                                     std::span<const Job> jobs) override {
    ++calls;
    std::vector<Run> runs;
    for (const Job& job : jobs) {
      runs.emplace_back();
      for (const Array& array : job.arrays) runs.back().arrays.push_back({array.bytes});
    }
    return runs;
  }
  int calls = 0;
};

TEST_F(Grading, TheCardGetsOnlyWhatPassedAndChangesNoMark) {
  IdleCard card;
  const Options options{.card = [&] { return &card; }};
  EXPECT_THAT(grade(solution_with("+ 1", "+ 2"), options).ran_on, ElementsAre("simulator"));
  EXPECT_EQ(card.calls, 0);

  const Result result = grade(kScratchSolution, options);
  EXPECT_THAT(result.ran_on, ElementsAre("simulator", "gpu"));
  EXPECT_EQ(result.score, 10);
  ASSERT_EQ(result.findings.size(), 1);
  EXPECT_EQ(result.findings[0].kind, Kind::kGpuDisagrees);
  EXPECT_EQ(result.findings[0].severity, Severity::kWarning);
}

TEST(SameCode, IgnoresCommentsAndSpacingButNotLiterals) {
  EXPECT_TRUE(same_code("int a = 1; // one\n", "/* x */ int a=1;\r\n"));
  EXPECT_FALSE(same_code("int a = 1;", "int a = 2;"));
  EXPECT_FALSE(same_code("f(\"a b\");", "f(\"ab\");"));
  EXPECT_FALSE(same_code("f(\"\\\"//\", 1);", "f(\"\\\"//\", 2);"));
}

TEST(RunUntilFalse, EndsAsAPlainLoopWould) {
  for (const unsigned threads : {1U, 4U}) {
    std::atomic<int> before_the_end = 0;
    const std::size_t done = run_until_false(100, threads, [&](std::size_t index) {
      if (index > 40) throw CannotJudge("a plain loop never gets here");
      ++before_the_end;
      return index != 40;
    });
    EXPECT_EQ(done, 41);
    EXPECT_EQ(before_the_end, 41);
    EXPECT_THROW(run_until_false(9, threads, [](std::size_t) -> bool { throw CannotJudge(""); }),
                 CannotJudge);
  }
}

}  // namespace
}  // namespace cdplab::grade
