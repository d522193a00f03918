#include <gmock/gmock.h>

#include "grade/grader.hpp"
#include "tests/course/scratch_course.hpp"

namespace cdplab::grade {
namespace {

constexpr const char* kTypedManifest = R"(format = 1
title = "Move"

[kernel]
name = "add"
parameters = ["const float4* in", "Body* out", "int2 step"]
structs.Body = ["unsigned char kind", "double mass", "float2 path[2]"]
constants = ["float scale[3]", "int kind"]

[[check]]
use = "arrays"
arrays = ["out"]

[[case]]
name = "two"
threads = 2
tolerance = 0.1
arguments.in = [[1, 2, 3, 4], [5, 6, 7, 8]]
arguments.out = { use = "uninitialized", count = 2 }
arguments.step = [10, 20]
arguments.scale = [2, 3]
arguments.kind = 7
)";

constexpr const char* kTypedSolution = R"(
struct Body { unsigned char kind; double mass; float2 path[2]; };
__constant__ float scale[3];
__constant__ int kind;
__global__ void add(const float4* in, Body* out, int2 step) {
  const int i = threadIdx.x;
  out[i].kind = kind;
  out[i].mass = in[i].w * scale[i];
  out[i].path[1].y = in[i].y + step.y;
})";

class TypedInputs : public testing::Test {
 protected:
  TypedInputs() {
    course_.write("labs/01_add/lab.toml", kTypedManifest);
    course_.write("solutions/01_add/cases.toml", "format = 1");
    course_.write("solutions/01_add/add.cu", kTypedSolution);
  }

  /// What the solution is told after an edit.
  std::string told(const std::string& old, const std::string& by) {
    const Result result =
        grader_.grade(course_.lab(), {scratch::replaced(kTypedSolution, old, by), "add.cu"});
    return result.status == Status::kPassed ? "passed" : result.findings.at(0).message;
  }

 private:
  scratch::ScratchCourse course_;
  Grader grader_{{}};
};

TEST_F(TypedInputs, MembersAreComparedOneByOneWithinTheCasesTolerance) {
  EXPECT_EQ(told("step.y;", "step.y + 0.05f;"), "passed");
  EXPECT_EQ(told("step.y;", "step.y + i;"), "out[1].path[1].y is 27, and should be 26");
  EXPECT_EQ(told("out[i].kind = kind;", ""), "out[0].kind is not set, and should be 7");
}

TEST_F(TypedInputs, ConstantsHoldTheCasesValues) {
  EXPECT_EQ(told("scale[i];", "(2 + i) + scale[2];"), "passed");
  EXPECT_EQ(told("scale[i];", "scale[0];"), "out[1].mass is 16, and should be 24");
}

TEST_F(TypedInputs, AChangeToAnyMemberOfAnInputIsSeen) {
  EXPECT_THAT(told("step.y;", "step.y; const_cast<float4*>(in)[i].w = 0;"),
              testing::HasSubstr("is changed"));
}

TEST_F(TypedInputs, AnotherDeclarationIsToldWhatItShouldBe) {
  EXPECT_EQ(told("float scale[3]", "int scale[3]"),
            "add.cu must declare `__constant__ float scale[3];`");
  EXPECT_THAT(told("__constant__ int kind", "__device__ int kind"),
              testing::HasSubstr("__constant__"));
  EXPECT_THAT(told("unsigned char kind; double mass;", "double mass; unsigned char kind;"),
              testing::HasSubstr("must declare `struct Body { unsigned char kind; double mass;"));
}

}  // namespace
}  // namespace cdplab::grade
