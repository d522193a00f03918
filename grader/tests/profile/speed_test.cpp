#include <gmock/gmock.h>

#include <algorithm>
#include <tuple>

#include "authoring/export.hpp"
#include "base/errors.hpp"
#include "grade/comparison.hpp"
#include "grade/grader.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::grade {
namespace {

constexpr const char* kTotalManifest = R"(format = 1
title = "Total"
weights = { result = 40, safety = 30, speed = 30 }

[kernel]
name = "add"
parameters = ["const int* in", "int* out", "int n"]

[[check]]
use = "arrays"
arrays = ["out"]

[[check]]
use = "speed"
cases = ["large"]
limits = [{ counter = "global_atomics", at_most = 0.125, times = "n" }]

[[case]]
name = "small"
threads = 32
arguments = { n = 3, in = [4, 5, 6], out = [0] }

[[case]]
name = "large"
threads = 32
arguments = { n = 256, in = { use = "random", count = 256, min = 1, max = 9 }, out = [0] }

[profile]
usual_case = "huge"
flat = { file = "flat.cu", threads = 1 }

[[profile.case]]
name = "huge"
threads = 32
arguments = { n = 8192, in = { use = "fill", count = 8192, value = 1 }, out = [0] }
)";

constexpr const char* kOneAtomicEach = R"(__global__ void add(const int* in, int* out, int n) {
  int sum = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) sum += in[i];
  atomicAdd(out, sum);
})";

constexpr const char* kAtomicForEachElement =
    R"(__global__ void add(const int* in, int* out, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    atomicAdd(out, in[i]);
})";

class Speed : public testing::Test {
 protected:
  Speed() {
    course_.write("labs/01_add/lab.toml", kTotalManifest);
    course_.write("labs/01_add/flat.cu", kOneAtomicEach);
    course_.write("solutions/01_add/add.cu", kOneAtomicEach);
    course_.write("solutions/01_add/cases.toml", "format = 1\n");
  }

  Result mark(const std::string& source) {
    return grader_.grade(course_.lab(), {source, "add.cu"});
  }

  void keep_only_a_recording() {
    for (const auto& [path, text] : authoring::export_lab(grader_, course_.lab(), Cases::kPublic)) {
      course_.write(path, text);
    }
    std::filesystem::remove_all(course_.root() / "solutions");
  }

  void expect_only_speed_lost(const std::string& message) {
    EXPECT_EQ(mark(kOneAtomicEach).status, Status::kPassed);
    const Result slow = mark(kAtomicForEachElement);
    EXPECT_EQ(slow.status, Status::kFailed);
    EXPECT_EQ(slow.score, 7);
    ASSERT_EQ(slow.findings.size(), 1U);
    EXPECT_EQ(slow.findings[0].kind, Kind::kSlow);
    EXPECT_THAT(slow.findings[0].message, testing::HasSubstr(message));
    EXPECT_EQ(slow.findings[0].labels.at(0).where.line, 3);
  }

  scratch::ScratchCourse course_;
  Grader grader_{{}};
};

TEST_F(Speed, ALimitThatIsJustMetPassesAndOnePastItCostsTheWholeCriterion) {
  expect_only_speed_lost("256 atomics on global memory, and this lab allows 32 (0.125 times n)");
  course_.edit_manifest("0.125", "0.124");
  EXPECT_EQ(mark(kOneAtomicEach).score, 7);
}

TEST_F(Speed, ALimitMayBeRelativeToTheReferenceOrItsRecording) {
  course_.edit_manifest("0.125, times = \"n\"", "2, times = \"reference\"");
  expect_only_speed_lost("allows 64 (2 times the reference's)");
  keep_only_a_recording();
  expect_only_speed_lost("allows 64 (2 times the reference's)");
}

TEST_F(Speed, ARuleSeesTheSameCounters) {
  course_.write("labs/01_add/few.lua", R"(criterion = "speed"
    function judge(run)
      if run.counters.global_loads ~= run.args.n then report{ message = "miscounted" } end
      run:limit("global_atomics", run.reference_counters.global_atomics + 1, "one more")
    end)");
  course_.edit_manifest("use = \"speed\"", "use = \"few\"");
  course_.edit_manifest("limits =", "# ");
  expect_only_speed_lost("allows 33 (one more)");
}

TEST_F(Speed, WithoutAWeightItChangesNothingUntilACourseGivesOne) {
  course_.edit_manifest("speed = 30", "speed = 0");
  const Result slow = mark(kAtomicForEachElement);
  EXPECT_EQ(slow.status, Status::kPassed);
  EXPECT_EQ(std::ranges::count(slow.criteria, "speed", &CriterionResult::name), 0);
  keep_only_a_recording();
  course_.write("course.toml", "format = 1\n[labs.add]\nweights.speed = 30\n");
  expect_only_speed_lost("256 atomics");
}

TEST_F(Speed, DoingNothingInTheCountedCaseEarnsNothingForIt) {
  const Result idle =
      mark(scratch::replaced(kOneAtomicEach, "int sum", "if (n > 9) return; int sum"));
  EXPECT_EQ(std::ranges::find(idle.criteria, "speed", &CriterionResult::name)->score, 0);
}

TEST_F(Speed, CodeThatSkipsTheWorkWhenOptimisedIsNotGraded) {
  const Result result = mark(scratch::replaced(kAtomicForEachElement, "  for",
                                               "#ifndef __CUDACC_DEBUG__\nreturn;\n#endif\nfor"));
  EXPECT_EQ(result.status, Status::kNotGraded);
}

TEST_F(Speed, AMistakeInTheSettingsIsNamed) {
  for (const auto& [good, bad, cause] :
       {std::tuple("\"global_atomics\"", "\"atomics\"", "there is no counter \"atomics\""),
        std::tuple("times = \"n\"", "times = \"in\"", "\"in\" is not \"reference\""),
        std::tuple("[\"large\"]", "[\"big\"]", "there is no public case \"big\""),
        std::tuple(", speed = 30", "", "`weights` has no \"speed\"")}) {
    course_.write("labs/01_add/lab.toml", scratch::replaced(kTotalManifest, good, bad));
    EXPECT_THAT([this] { mark(kOneAtomicEach); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(cause)));
  }
}

TEST_F(Speed, AnAnswerIsComparedWithTheReferenceAndTheFlatVersion) {
  const auto compare = [&](const ComparisonOptions& options) {
    return compare_versions(grader_.compiler(), course_.lab(), {kAtomicForEachElement, "add.cu"},
                            options)
        .versions;
  };
  const std::vector<Version> live = compare({});
  ASSERT_EQ(live.size(), 3U);
  EXPECT_EQ(live[0].cost.counters.global_atomics, 8192U);
  EXPECT_EQ(live[1].cost.counters.global_atomics, 32U);
  EXPECT_EQ(live[2].cost.counters.global_atomics, 1U);
  EXPECT_THROW(compare({.assignments = {"n=1.5"}}), InputError);
  EXPECT_THROW(compare({.case_name = "vast"}), InputError);

  keep_only_a_recording();
  EXPECT_NEAR(compare({}).at(1).cost.microseconds, live[1].cost.microseconds, 0.01);
  const std::vector<Version> changed = compare({.assignments = {"n=100"}});
  ASSERT_EQ(changed.size(), 2U);
  EXPECT_EQ(changed[0].cost.counters.global_atomics, 100U);
}

TEST(FlatVersions, GiveTheReferencesResults) {
  Grader grader({});
  const course::Course course({.root = CDPLAB_SOURCE_DIR});
  for (const auto& [name, case_name] :
       {std::pair("quicksort", "shuffled"), std::pair("sparse_rows", "rows70"),
        std::pair("mandelbrot", "left")}) {
    const course::Lab lab = course.load(name);
    const course::Case& of = *std::ranges::find(lab.cases, case_name, &course::Case::name);
    const cdplab::Run reference =
        CountedAnswer(grader.compiler(), lab, {lab.solution, "solution.cu"}).count(of.job, {}).run;
    Job job = of.job;
    job.grid = lab.profile.flat_grid.value_or(job.grid);
    job.block = lab.profile.flat_block.value_or(job.block);
    const cdplab::Run flat =
        CountedAnswer(grader.compiler(), lab, {lab.profile.flat_source, "flat.cu"})
            .count(job, {})
            .run;
    EXPECT_EQ(flat.grids.size(), 1U) << name;
    EXPECT_TRUE(disagreements({lab, of, summarize(of, reference), flat}, make_checks(lab)).empty())
        << name;
  }
}

}  // namespace
}  // namespace cdplab::grade
