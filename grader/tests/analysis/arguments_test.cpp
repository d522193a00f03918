/// @file
/// What a Run knows of each launch's arguments, and the DWARF that it is read by.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "ptx/debug_info.hpp"
#include "sim/code.hpp"
#include "tests/analysis/probe.hpp"

namespace cdplab {
namespace {

struct ArgumentCase {
  const char* name;
  const char* child;
  const char* body;
  const char* expected;
};

const ArgumentCase kArgumentCases[] = {
    {"Numbers",
     "__global__ void k(int a, unsigned char c, long long w, float f, double, bool y) {}",
     "k<<<1, 1>>>(-3, 200, -(1LL << 40), 0.1f, 2.5, true);",
     "(a=-3, c=200, w=-1099511627776, f=0.1, 2.5, y=true)"},
    {"Pointers", "__global__ void k(int* p, const int* q, int* out, char* odd, void* none) {}",
     "k<<<1, 1>>>(p, p + 3, p - 1, (char*)p + 2, nullptr);",
     "(p, q=&p[3], out=&p[-1], odd=(char*)p + 2, none=nullptr)"},
    {"Variable", "__device__ double table[4]; __global__ void k(double* at) {}",
     "k<<<1, 1>>>(table + 2);", "(at=&table[2])"},
    {"Heap", "__global__ void k(short* at) { free(at - 2); }",
     "k<<<1, 1>>>((short*)malloc(8) + 2);", "(at=&(heap block #1)[2])"},
    {"Struct",
     "enum Side { kLeft, kRight = -2 }; struct Base { int z; };"
     "struct Part : Base { int* at; short two[2]; Side side; int low : 3, high : 5; };"
     "__global__ void k(Part part) {}",
     "Part part{{9}, p + 1, {4, 5}, kRight, -2, 7}; k<<<1, 1>>>(part);",
     "(part={{z=9}, at=&p[1], two={4, 5}, side=kRight, low=-2, high=7})"},
    {"Unset", "struct Two { int x, y; }; __global__ void k(Two two) {}",
     "Two two; two.y = 1; k<<<1, 1>>>(two);", "(two={x=<unset>, y=1})"},
    {"UnusedStruct", "struct Big { int v[40]; }; __global__ void k(Big big, int n) {}",
     "k<<<1, 1>>>(Big{}, 5);", "(..., n=5)"},
    {"Long",
     "struct Big { int v[100]; }; __global__ void k(Big big, int late) { big.v[late] = 0; }",
     "k<<<1, 1>>>(Big{{1, 2}}, 5);", "(big={v={1, 2, 0, 0, 0, 0, 0, 0, ...}}, late=...)"},
};

class LaunchArguments : public testing::TestWithParam<ArgumentCase> {};

TEST_P(LaunchArguments, AreShownByNameAfterTheProgramIsGone) {
  const auto run = [] {
    const probe::Kernel kernel(GetParam().body, GetParam().child);
    return kernel.run(kernel.job());
  }();
  EXPECT_EQ(describe_arguments(run.grids.at(1).arguments.values()), GetParam().expected);
}

INSTANTIATE_TEST_SUITE_P(Each, LaunchArguments, testing::ValuesIn(kArgumentCases),
                         [](const auto& row) { return row.param.name; });

TEST(LaunchArgument, IsData) {
  const probe::Kernel kernel("k<<<1, 1>>>(p + 3, -7, 0.5f);",
                             "__global__ void k(int* at, int n, float x) {}");
  const std::vector<LaunchArgument> values = kernel.run(kernel.job()).grids[1].arguments.values();
  ASSERT_EQ(values.size(), 3U);
  EXPECT_EQ(values[0].array, "p");
  EXPECT_EQ(values[0].element, 3);
  EXPECT_EQ(std::get<std::int64_t>(values[1].number), -7);
  EXPECT_EQ(std::get<double>(values[2].number), 0.5);
}

TEST(Dwarf, GivesScopesAndPlacesOfVariables) {
  const probe::Kernel kernel("int a[2][3];\n for (int i = 0; i < 2; ++i) a[i][0] = scale;",
                             "__device__ float scale;");
  const ptx::DebugInfo& info = kernel.program().code().sources[0]->info();
  EXPECT_EQ(info.types[info.type_at("scale").value()].name, "float");
  const std::vector<ptx::SourceScope>& scopes = info.functions.at(kernel.job().kernel).scopes;
  ASSERT_EQ(scopes.size(), 3U);
  EXPECT_TRUE(scopes[0].variables.at(0).is_parameter);
  const ptx::SourceVariable& array = scopes[1].variables.at(0);
  EXPECT_EQ(info.types[array.type].name, "int[2][3]");
  EXPECT_EQ(info.types[array.type].size, 24U);
  EXPECT_THAT(array.symbol, testing::StartsWith("__local_depot"));
  const ptx::SourceVariable& counter = scopes[2].variables.at(0);
  EXPECT_EQ(scopes[2].parent, 1U);
  EXPECT_EQ(counter.name, "i");
  EXPECT_EQ(counter.line, 2U);
  EXPECT_THAT(counter.registers, testing::Contains(testing::StartsWith("%r")));
}

TEST(Dwarf, ThatIsDamagedGivesOnlyTypesThatExist) {
  const probe::Kernel kernel("Node node{}; p[0] = node.next == 0;", "struct Node { Node* next; };");
  const std::string& whole = kernel.program().code().sources[0]->text();
  std::size_t variables = 0;
  for (std::size_t at = whole.find(".section"); at < whole.size(); at += 23) {
    std::string text = whole;
    text[at] = char('0' + at % 10);
    const ptx::DebugInfo info = ptx::read_debug_info(text);
    for (const auto& [name, function] : info.functions) {
      for (const ptx::SourceVariable& each : function.scopes.at(0).variables) {
        EXPECT_LT(each.type, info.types.size());
        ++variables;
      }
    }
  }
  EXPECT_GT(variables, 0U);
}

}  // namespace
}  // namespace cdplab
