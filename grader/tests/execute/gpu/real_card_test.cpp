#include <gtest/gtest.h>

#include <cstring>

#include "compile/compiler.hpp"
#include "execute/gpu/card.hpp"

namespace cdplab::gpu {
namespace {

class RealCard : public testing::Test {
 protected:
  void SetUp() override {
    static const Opened opened = open_card();
    if (!opened.card) GTEST_SKIP() << opened.problem;
    card_ = opened.card.get();
  }

  /// Launches `work<<<1, 1>>>(p)`, where `*p` starts at 0.
  cdplab::Run run_work(const std::string& source, Job job = {}) {
    static compile::Compiler compiler({});
    const compile::Compiled compiled = compiler.compile(
        {.source = source, .kernel = "work", .parameter_types = {"int*"}, .optimized = true});
    job.kernel = compiled.entry;
    job.arguments = {ArrayArgument{0}};
    job.arrays = {{.bytes = Bytes(sizeof(int))}, {}};
    return card_->run(compiled.ptx, {&job, 1}).at(0);
  }

  int result_of(const std::string& source, const Job& job = {}) {
    const cdplab::Run run = run_work(source, job);
    int value = -1;
    if (run.ending != Ending::kFinished) ADD_FAILURE() << run.findings.at(0).message;
    if (!run.arrays.at(0).bytes.empty())
      std::memcpy(&value, run.arrays[0].bytes.data(), sizeof value);
    return value;
  }

 private:
  Card* card_ = nullptr;
};

TEST_F(RealCard, RunsNestedLaunchesAndCapturesTheirOutput) {
  const auto run = run_work(R"(__global__ void work(int* p) {
    printf("level %d\n", *p);
    if (++*p < 3) work<<<1, 1>>>(p);
  })");
  EXPECT_EQ(run.arrays.at(0).bytes, (Bytes{3, 0, 0, 0}));
  ASSERT_EQ(run.output.size(), 3);
  EXPECT_EQ(run.output[2].text, "level 2\n");
}

TEST_F(RealCard, FindsAStaticKernelFromEitherCompiler) {
  const std::string source =
      "static __global__ void work(int* p) { if (++*p < 2) work<<<1, 1>>>(p); }";
  EXPECT_EQ(result_of(source), 2);
  EXPECT_EQ(result_of(source + "int host() { return 0; }"), 2);
}

TEST_F(RealCard, StartsVariablesAfresh) {
  const std::string source = "__device__ int n = 5; __global__ void work(int* p) { *p = ++n; }";
  EXPECT_EQ(result_of(source), 6);
  EXPECT_EQ(result_of(source), 6);
}

TEST_F(RealCard, RecoversFromAFault) {
  const auto run = run_work("__global__ void work(int* p) { assert(*p == 1); }");
  EXPECT_EQ(run.findings.at(0).kind, Kind::kAssertFailed);
  EXPECT_EQ(result_of("__global__ void work(int* p) { *p = 1; }"), 1);
}

TEST_F(RealCard, GivesEachJobTheWholeHeap) {
  const std::string leak = R"(__device__ void* volatile kept;
    __global__ void work(int* p) { kept = malloc(3 << 20); *p = kept != nullptr; })";
  for (int i = 0; i < 4; ++i) EXPECT_EQ(result_of(leak), 1);
}

TEST_F(RealCard, AppliesTheJobsLimits) {
  const std::string source = R"(__global__ void idle() {}
    __global__ void work(int* p) {
      for (int i = 0; i < 3000; ++i) {
        idle<<<1, 1, 0, cudaStreamTailLaunch>>>();
        *p += cudaGetLastError() == cudaSuccess;
      }
    })";
  EXPECT_EQ(result_of(source, {.limits = {.pending_launches = 4096}}), 3000);
  EXPECT_LE(result_of(source), 2048);
}

TEST_F(RealCard, RunsAGraphThatRelaunchesItself) {
  const std::string source = R"(__global__ void work(int* p) {
    if (++*p < 5) cudaGraphLaunch(cudaGetCurrentGraphExec(), cudaStreamGraphTailLaunch);
  })";
  EXPECT_EQ(result_of(source, {.as_device_graph = true}), 5);
}

}  // namespace
}  // namespace cdplab::gpu
