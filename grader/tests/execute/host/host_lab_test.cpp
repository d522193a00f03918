// A lab whose entry is a host function with device pointers, from its manifest to its marks.

#include <gmock/gmock.h>

#include "base/errors.hpp"
#include "grade/grader.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::grade {
namespace {

using testing::HasSubstr;

// Each case makes the answer below take another way.
constexpr const char* kHostManifest = R"(format = 1
title = "Sum"
errors = ["heap-leak"]

[host]
name = "add"
pointers = "device"
parameters = ["const int* in", "int* out", "int way"]

[[check]]
use = "arrays"
arrays = ["out"]

[[check]]
use = "kernels-compute"
)";

constexpr const char* kSummingKernel = R"(
__global__ void sum(const int* in, int* out) { atomicAdd(out, in[threadIdx.x]); }
)";

constexpr const char* kHostSolution = R"(void add(const int* in, int* out, int) {
  cudaMemsetAsync(out, 0, sizeof(int));
  sum<<<1, 3>>>(in, out);
})";

constexpr const char* kAnswerOfManyWays = R"(void add(const int* in, int* out, int way) {
  cudaStream_t aside;
  cudaStreamCreateWithFlags(&aside, way == 1 ? cudaStreamNonBlocking : cudaStreamDefault);
  cudaMemsetAsync(out, 0, sizeof(int), aside);
  sum<<<1, 2>>>(in, out);
  if (way != 2) sum<<<1, 1>>>(in + 2, out);
  if (way == 2) {
    int most, last;
    cudaMemcpy(&most, out, sizeof most, cudaMemcpyDeviceToHost);
    cudaMemcpy(&last, in + 2, sizeof last, cudaMemcpyDeviceToHost);
    most += last;
    cudaMemcpy(out, &most, sizeof most, cudaMemcpyHostToDevice);
  }
  if (way == 3) cudaMemset(const_cast<int*>(in), 0, sizeof(int));
  if (way == 4) cudaFree(out);
  if (way == 5) cudaDeviceReset();
})";

class HostLab : public testing::Test {
 protected:
  HostLab() {
    std::string manifest = kHostManifest;
    for (const char way : std::string("012345")) {
      manifest += std::string("[[case]]\nname = \"way") + way + "\"\narguments = { way = " + way +
                  ", in = [40, 500, 6000], out = { use = \"uninitialized\", count = 1 } }\n";
    }
    course_.write("labs/01_add/lab.toml", manifest);
    course_.write("solutions/01_add/add.cu", std::string(kSummingKernel) + kHostSolution);
    course_.write("solutions/01_add/cases.toml", "format = 1\n");
  }

  Result grade(const std::string& source) {
    return Grader({}).grade(course_.lab(), {source, "add.cu"});
  }

  std::string refusal_after(const std::string& old, const std::string& by) {
    course_.edit_manifest(old, by);
    try {
      std::ignore = course_.lab();
    } catch (const InputError& error) {
      course_.edit_manifest(by, old);
      return error.what();
    }
    return "accepted";
  }

 private:
  scratch::ScratchCourse course_;
};

TEST_F(HostLab, EachMistakeFailsItsOwnCase) {
  const Result result = grade(std::string(kSummingKernel) + kAnswerOfManyWays);
  ASSERT_EQ(result.cases.size(), 6);
  EXPECT_EQ(result.cases[0].status, Status::kPassed);
  for (const CaseResult& each : std::span(result.cases).subspan(1)) {
    EXPECT_EQ(each.status, Status::kFailed) << each.name;
  }
  EXPECT_THAT(result.cases[2].failed_checks, testing::ElementsAre("kernels-compute"));
  EXPECT_THAT(result.cases[3].failed_checks, testing::ElementsAre("read-only"));
  EXPECT_THAT(failures_of(result), testing::IsSupersetOf({"race", "invalid-free"}));
}

TEST_F(HostLab, WorkMayBeLeftOnlyWhereTheDefaultStreamWaitsForIt) {
  const Result result =
      grade(std::string(kSummingKernel) + R"(void add(const int* in, int* out, int way) {
    cudaStream_t aside;
    cudaEvent_t done;
    cudaStreamCreateWithFlags(&aside, way == 0 ? cudaStreamDefault : cudaStreamNonBlocking);
    cudaEventCreate(&done);
    cudaMemsetAsync(out, 0, sizeof(int), aside);
    sum<<<1, 3, 0, aside>>>(in, out);
    cudaEventRecord(done, aside);
    if (way == 1) cudaStreamSynchronize(aside);
    if (way == 2) cudaStreamWaitEvent(0, done);
    if (way == 3) while (cudaEventQuery(done) != cudaSuccess) {}
    if (way == 4) cudaStreamDestroy(aside);
  })");
  for (std::size_t way = 0; way < 6; ++way) {
    EXPECT_EQ(result.cases.at(way).status, way < 4 ? Status::kPassed : Status::kFailed) << way;
  }
  EXPECT_THAT(result.findings.at(0).message, HasSubstr("non-blocking"));
}

TEST_F(HostLab, TheEntryIsHeldToItsSignature) {
  const Result result = grade("\nvoid add(int* in, int* out) {}\n");
  ASSERT_EQ(result.findings.size(), 1);
  EXPECT_EQ(result.findings[0].kind, Kind::kWrongSignature);
  EXPECT_EQ(result.findings[0].labels.at(0).where.line, 2);
}

TEST_F(HostLab, MistakesInTheManifestAreNamed) {
  EXPECT_THAT(refusal_after("pointers = \"device\"", "# no pointers"), HasSubstr("pointers"));
  EXPECT_THAT(refusal_after("name = \"way0\"", "threads = 32\nname = \"first\""),
              HasSubstr("chooses its own launches"));
  EXPECT_THAT(refusal_after("[host]", "[kernel]\nname = \"add\"\n[host]"), HasSubstr("not both"));
}

}  // namespace
}  // namespace cdplab::grade
