// Each marked line is one mistake: it gets one error, which points there first.

#include <gmock/gmock.h>

#include "report/terminal.hpp"
#include "tests/explain/findings_of.hpp"
#include "tests/marks.hpp"

namespace cdplab::explain {
namespace {

struct Mistakes {
  const char* name;
  std::uint32_t threads;
  const char* says;  ///< Part of the first error's text.
  const char* source;
};

void PrintTo(const Mistakes& row, std::ostream* out) { *out << row.name; }

const Mistakes kMistakes[] = {
    {"OneGuardForTwoArrays", 65, "a[64]", R"(__global__ void work(int* a, int* b) {
      int x = a[threadIdx.x];  // CAUSE
      b[threadIdx.x] = x;
    })"},
    {"OverrunsAtBothEnds", 64, "a[-1]", R"(__global__ void work(int* a, int* b) {
      int i = threadIdx.x, x = a[i - 1];  // CAUSE
      x += a[i + 1];  // CAUSE
      b[i] = x;
    })"},
    {"TwoForgottenAtomics", 2, "a[0]", R"(__global__ void work(int* a, int* b) {
      a[0] += 1;  // CAUSE
      b[0] += 1;  // CAUSE
    })"},
    {"CodeMeantForOneThread", 2, "meant for one thread", R"(__global__ void work(int* a, int* b) {
      __shared__ int last;
      a[0] += 1;  // CAUSE
      b[0] += 1;
      last = threadIdx.x;
    })"},
    {"OneBarrierForTwoTiles", 64, "__syncthreads", R"(__global__ void work(int* a, int* b) {
      a[threadIdx.x] = 1;
      b[threadIdx.x] = 2;
      int x = a[threadIdx.x ^ 1];  // CAUSE
      x += b[threadIdx.x ^ 1];
    })"},
    {"TwoBarriers", 64, "__syncthreads", R"(__global__ void work(int* a, int* b) {
      a[threadIdx.x] = 1;
      int x = a[threadIdx.x ^ 1];  // CAUSE
      b[threadIdx.x] = x;
      x = b[threadIdx.x ^ 1];  // CAUSE
    })"},
    {"RaceAndOverrun", 2, "a[64]", R"(__global__ void work(int* a, int* b) {
      a[0] += 1;  // CAUSE
      a[63 + threadIdx.x] = 1;  // CAUSE
    })"},
    {"RecordBeforeTheLaunch", 1, "recorded before set", R"(
    __global__ void set(int* a) { a[0] = 1; }
    __global__ void use(int* a) { a[1] = a[0]; }
    __global__ void work(int* a, int* b) {
      cudaStream_t s, t;
      cudaEvent_t e;
      cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
      cudaStreamCreateWithFlags(&t, cudaStreamNonBlocking);
      cudaEventCreateWithFlags(&e, cudaEventDisableTiming);
      cudaEventRecord(e, s);  // CAUSE
      set<<<1, 1, 0, s>>>(a);
      cudaStreamWaitEvent(t, e, 0);
      use<<<1, 1, 0, t>>>(a);
    })"},
    {"WaitAfterTheLaunch", 1, "after the launch of use", R"(
    __global__ void set(int* a) { a[0] = 1; }
    __global__ void use(int* a) { a[1] = a[0]; }
    __global__ void work(int* a, int* b) {
      cudaStream_t s, t;
      cudaEvent_t e;
      cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);
      cudaStreamCreateWithFlags(&t, cudaStreamNonBlocking);
      cudaEventCreateWithFlags(&e, cudaEventDisableTiming);
      set<<<1, 1, 0, s>>>(a);
      cudaEventRecord(e, s);
      use<<<1, 1, 0, t>>>(a);
      cudaStreamWaitEvent(t, e, 0);  // CAUSE
    })"},
    {"NoThirdArgument", 1, "third argument", R"(__global__ void child() {
      extern __shared__ int cells[];
      cells[threadIdx.x] = 1;
      cells[threadIdx.x + 8] = 1;
    }
    __global__ void work(int* a, int* b) {
      child<<<1, 8>>>();  // CAUSE
    })"},
    {"CountAsThirdArgument", 1, "8 bytes, not for 8", R"(__global__ void child() {
      extern __shared__ int cells[];
      cells[threadIdx.x] = 1;
    }
    __global__ void work(int* a, int* b) {
      child<<<1, 8, 8>>>();  // CAUSE
    })"},
    {"CountGivenToMalloc", 1, "sizeof", R"(__global__ void child(int* p, int n) {
      for (int i = 0; i < n; ++i) p[i] = i;
      free(p);
    }
    __global__ void work(int* a, int* b) {
      int* p = (int*)malloc(12);  // CAUSE
      child<<<1, 1>>>(p, 12);
    })"},
    {"RightSizeWithoutAGuard", 1, "compare the index", R"(__global__ void child(int* p, int n) {
      p[threadIdx.x] = n;  // CAUSE
    }
    __global__ void work(int* a, int* b) { child<<<1, 32>>>((int*)malloc(8 * sizeof(int)), 8); })"},
    {"CountGivenToMemset", 1, "sizeof", R"(
    __global__ void child(int* p, int* a) { a[0] = p[7] > 0 ? a[1] : a[p[7] + 2]; }
    __global__ void work(int* a, int* b) {
      int* p = (int*)malloc(8 * sizeof(int));
      cudaMemsetAsync(p, 0, 8);  // CAUSE
      child<<<1, 1>>>(p, a);
    })"},
    {"GridRoundedDown", 1, "round the number of blocks up", R"(
    __global__ void set(int* p) { p[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
    __global__ void use(int* p, int* a) { a[p[9]] = 1; }
    __global__ void work(int* a, int* b) {
      int* p = (int*)malloc(10 * sizeof(int));
      set<<<10 / 4, 4>>>(p);  // CAUSE
      use<<<1, 1>>>(p, a);
    })"},
    {"UnsignedBelowZero", 1, "so -1 wraps", R"(__global__ void work(int* a, int* b) {
      a[threadIdx.x - 1] = 1;  // CAUSE
    })"},
    {"GridIndexInSharedMemory", 1, "threadIdx alone", R"(__global__ void child() {
      __shared__ int cells[4];
      cells[blockIdx.x * blockDim.x + threadIdx.x] = 1;  // CAUSE
    }
    __global__ void work(int* a, int* b) { child<<<2, 4>>>(); })"},
    {"ShapedArray", 2, "b[2][5]", R"(__global__ void work(int* a, int* b) {
      b[21] = threadIdx.x;  // CAUSE
    })"},
    {"TableVariable", 2, "tile[3][1]", R"(__device__ float tile[4][5];
    __global__ void work(int* a, int* b) {
      tile[3][1] = threadIdx.x;  // CAUSE
    })"},
    {"MemberOfAVariable", 2, "curves[1].control[2].y", R"(
    struct Curve { int count; float2 control[3]; };
    __device__ Curve curves[2];
    __global__ void work(int* a, int* b) {
      curves[1].control[2].y = threadIdx.x;  // CAUSE
    })"},
};

class Causes : public testing::TestWithParam<Mistakes> {};

TEST_P(Causes, EachGetsOneErrorAtItsLine) {
  const std::vector<Finding> findings = findings_of(GetParam().source, GetParam().threads);
  std::vector<int> found;
  std::string shown;
  for (const Finding& finding : findings) {
    found.push_back(places_of(finding).at(0).where.line);
    shown += report::format_finding(finding, nullptr, {});
  }
  std::vector<int> marked;
  for (const scratch::Mark& mark : scratch::marks_in(GetParam().source, "CAUSE"))
    marked.push_back(mark.line);
  ASSERT_THAT(found, testing::UnorderedElementsAreArray(marked)) << shown;
  EXPECT_THAT(scratch::text_of(findings.front()), testing::HasSubstr(GetParam().says));
}

INSTANTIATE_TEST_SUITE_P(Explain, Causes, testing::ValuesIn(kMistakes),
                         [](const auto& row) { return row.param.name; });

Sighting seen(Kind kind, int line, const char* check, const std::vector<const char*>& cases) {
  Sighting sighting{{.kind = kind, .labels = {{{"answer.cu", line}}}}, check};
  for (const char* name : cases) sighting.schedules[name] = {"children-last"};
  return sighting;
}

TEST(Folding, AResultThatIsAlwaysWrongStaysBesideARace) {
  EXPECT_EQ(fold_under_causes({seen(Kind::kRace, 4, "", {"small"}),
                               seen(Kind::kWrongResult, 4, "arrays", {"small"})})
                .size(),
            2);
}

TEST(Folding, ARuleOnTheLaunchOfARaceStaysBesideIt) {
  EXPECT_EQ(fold_under_causes({seen(Kind::kRace, 4, "", {"small"}),
                               seen(Kind::kLaunchRule, 4, "launch-count", {"small"})})
                .size(),
            2);
}

TEST(Folding, AnEffectInACaseWithoutTheCauseStaysApart) {
  const Sighting race = seen(Kind::kRace, 4, "", {"small"});
  const auto varies = [](const std::vector<const char*>& cases) {
    return seen(Kind::kScheduleDependent, 9, "arrays", cases);
  };
  EXPECT_EQ(fold_under_causes({race, varies({"small"})}).size(), 1);
  EXPECT_EQ(fold_under_causes({race, varies({"small", "large"})}).size(), 2);
}

TEST(Folding, AnErrorNeverGoesUnderAWarning) {
  const Finding full{
      .kind = Kind::kHeapExhausted, .severity = Severity::kWarning, .clues = {.upsets = {"heap"}}};
  const Finding null{.kind = Kind::kOutOfBounds, .clues = {.follows = {"heap"}}};
  EXPECT_TRUE(has_error(fold_under_causes(std::vector{full, null})));
}

}  // namespace
}  // namespace cdplab::explain
