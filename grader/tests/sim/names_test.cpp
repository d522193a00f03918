#include "sim/decode/names.hpp"

#include <gtest/gtest.h>

namespace cdplab::sim {
namespace {

TEST(Names, FunctionsReadAsInTheSource) {
  EXPECT_EQ(function_name("dfs"), "dfs");
  EXPECT_EQ(function_name("_Z5childP6Origin"), "child");
  EXPECT_EQ(function_name("_Z6volumeILi2EEvPFviE"), "volume<2>");
  EXPECT_EQ(function_name("_ZN12_GLOBAL__N_14stepEi"), "step");
  EXPECT_EQ(function_name("_ZN11_INTERNAL_x9atomicAddEPii"), "atomicAdd");
  EXPECT_EQ(function_name("__nv_static_5__abcd__Z4stepi"), "step");
  EXPECT_EQ(function_name("__cudaCDP2Memcpy3DAsync"), "cudaMemcpy3DAsync");
}

TEST(Names, StayShortWhateverTheSymbol) {
  // Each pair is made of two of the pair before it.
  std::string doubling = "_ZN3lab4stepE1PIiiE";
  for (const char earlier : std::string("123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")) {
    doubling += {'S', '0', '_', 'I', 'S', earlier, '_', 'S', earlier, '_', 'E'};
  }
  EXPECT_EQ(function_name(doubling), "lab::step");
  EXPECT_EQ(function_name(std::string(5000, 'k')), std::string(200, 'k') + "...");
}

TEST(Names, VariablesLoseTheirScope) {
  EXPECT_EQ(variable_name("next_id"), "next_id");
  EXPECT_EQ(variable_name("_ZZ5childP6OriginE9max_depth"), "max_depth");
  EXPECT_EQ(variable_name("$str$3"), "");
}

}  // namespace
}  // namespace cdplab::sim
