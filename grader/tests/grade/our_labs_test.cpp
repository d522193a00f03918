/// @file
/// What `verify` cannot say of our own labs: marks, and answers that take too long to store.

#include <gmock/gmock.h>

#include <cmath>

#include "base/files.hpp"
#include "grade/grader.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::grade {
namespace {

class OurLabs : public testing::Test {
 protected:
  [[nodiscard]] course::Lab lab(const std::string& name) const { return course_.load(name); }

  Result grade_answer(const std::string& name, const std::string& source) {
    return grader_.grade(lab(name), {source, "answer.cu"});
  }

  double launch_marks(const course::Lab& of, const std::string& source) {
    const Result result = grader_.grade(of, {source, "answer.cu"});
    EXPECT_EQ(result.status, Status::kFailed);
    EXPECT_DOUBLE_EQ(result.score, 7 + result.criteria.at(1).score);
    return result.criteria.at(1).score;
  }

  static std::string stored(const course::Lab& of, const std::string& file) {
    return read_file(of.files.solution.parent_path() / file);
  }

  Result grade_one_run(const course::Lab& of, const std::string& source, const std::string& name) {
    return grader_.grade(of, {source, "answer.cu"},
                         {.only_case = name, .only_schedule = "children-last", .keep_runs = true});
  }

  /// Of one run, which must pass.
  WorkCounts work_of(const course::Lab& of, const std::string& source, const std::string& name) {
    const Result result = grade_one_run(of, source, name);
    EXPECT_EQ(result.status, Status::kPassed);
    return result.cases.at(0).detail->runs.at(0).run.work;
  }

 private:
  course::Course course_{{.root = CDPLAB_SOURCE_DIR}};
  Grader grader_{{}};
};

TEST_F(OurLabs, WorkLeftToOneGridEarnsNothingForLaunches) {
  const course::Lab sort = lab("quicksort");
  EXPECT_EQ(launch_marks(sort, stored(sort, "wrong/sorted_before_launching.cu")), 0);
  EXPECT_EQ(launch_marks(sort, stored(sort, "wrong/sorted_by_one_child.cu")), 0);
  const course::Lab image = lab("mandelbrot");
  EXPECT_EQ(launch_marks(image, stored(image, "wrong/subdivided_in_a_loop.cu")), 0);
}

TEST_F(OurLabs, ARaceKeepsThreeTenthsWhereSpeedIsJudgedInOneCaseAndLost) {
  const Result result = grade_answer("vector_add", R"(
    __global__ void add(const float* a, const float* b, float* c, int n) {
      for (int i = 0; i < n; ++i) c[i] = a[i] + b[i] + 1 + threadIdx.x;
    }
    void vector_add(const float* a, const float* b, float* c, int n) {
      float* d;
      cudaMalloc(&d, 3 * n * sizeof(float));
      cudaMemcpy(d, a, n * sizeof(float), cudaMemcpyDefault);
      cudaMemcpy(d + n, b, n * sizeof(float), cudaMemcpyDefault);
      add<<<1, 2>>>(d, d + n, d + 2 * n, n);
      cudaMemcpy(c, d + 2 * n, n * sizeof(float), cudaMemcpyDefault);
      cudaFree(d);
    })");
  EXPECT_EQ(result.criteria.back().score, 0);
  EXPECT_GE(result.score, 3);
}

TEST_F(OurLabs, ASortThatStopsOneLevelEarlyLosesOnlyTheCasesThatShowIt) {
  const course::Lab sort = lab("quicksort");
  EXPECT_GT(launch_marks(sort, scratch::replaced(sort.solution, "depth >=", "depth + 1 >=")), 1.5);
}

TEST_F(OurLabs, TheLargestCaseHasRoomForABlockForEachElementInEveryChild) {
  const std::string answer = R"(
    __global__ void add_one(int* data, int i) {
      const int mine = blockIdx.x * blockDim.x + threadIdx.x;
      if (mine == i) data[mine] += 1;
    }
    __global__ void parent_double(int* data, int n) {
      const int i = blockIdx.x * blockDim.x + threadIdx.x;
      if (i >= n) return;
      data[i] *= 2;
      add_one<<<n, 256>>>(data, i);
    })";
  const course::Lab doubling = lab("parent_child");
  const auto largest = std::ranges::find(doubling.cases, "n1024", &course::Case::name);
  // Its work grows with the square of n.
  EXPECT_LT(double(work_of(doubling, answer, "n130").steps) * std::pow(1024.0 / 130, 2),
            double(largest->job.work_limits.steps));
}

TEST_F(OurLabs, ThreadsThatAllReadTheSameDoNotFillTheTrace) {
  using scratch::replaced;
  const course::Lab image = lab("mandelbrot");
  std::string answer = replaced(image.solution, "i = threadIdx.x; i < 4 * size; i += blockDim.x",
                                "i = 0; i < 4 * size; ++i");
  answer = replaced(answer, "min(256, size * size / 4)", "256");
  EXPECT_GT(work_of(image, answer, "whole").steps, 0);
}

TEST_F(OurLabs, AQuarterCopiedBackIsNoMistakeInARunThatIsGivenUp) {
  const std::string source = R"(__global__ void idle() {}
    void vector_add(const float* a, const float* b, float* c, int n) {
      float* sums;
      cudaMalloc(&sums, n * sizeof(float));
      cudaMemset(sums, 0, n * sizeof(float));
      cudaMemcpy(c, sums, n / 4 * sizeof(float), cudaMemcpyDeviceToHost);
      idle<<<1 << 30, 1024>>>();
      cudaDeviceSynchronize();
    })";
  EXPECT_EQ(grade_one_run(lab("vector_add"), source, "n131072").status, Status::kNotGraded);
}

// Each request of such a block takes the one sector that it must, so the ratios cannot tell.
TEST_F(OurLabs, BlocksOfOneThreadAreNotCoalesced) {
  const auto lost = [&](const char* name, const char* largest, const char* old, const char* by) {
    const course::Lab of = lab(name);
    const std::string source = scratch::replaced(of.solution, old, by);
    return grade_one_run(of, source, largest).cases.at(0).failed_criteria;
  };
  EXPECT_THAT(lost("vector_add", "n131072", "threads = 256", "threads = 1"),
              testing::ElementsAre("speed"));
  EXPECT_THAT(lost("transpose", "256x256", "kTile = 32", "kTile = 1"),
              testing::ElementsAre("speed"));
}

}  // namespace
}  // namespace cdplab::grade
