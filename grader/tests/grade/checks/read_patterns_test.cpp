#include "analysis/read_patterns.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace cdplab::analysis {
namespace {

using Elements = std::vector<std::uint32_t>;

std::vector<AccessPattern> folded(const Elements& elements) {
  std::vector<AccessPattern> patterns;
  ReadPatternBuilder folder(patterns);
  ReadPatternBuilder::Folds& folds = folder.folds_of(0, 0, 0, 1).emplace_back();
  for (const std::uint32_t element : elements) folder.add(folds, {.first = element});
  folder.end_block(0);
  return patterns;
}

TEST(ReadPatternBuilder, KeepsThreeNestedLoopsAsOnePattern) {
  Elements elements;
  for (std::uint32_t k = 256; k-- > 0;) {
    for (std::uint32_t row = 0; row < 4; ++row) elements.insert(elements.end(), 4, row * 256 + k);
  }
  EXPECT_EQ(folded(elements).size(), 1);
}

TEST(ReadPatternBuilder, LosesAndInventsNoRead) {
  std::mt19937 random(12);
  for (int round = 0; round < 300; ++round) {
    Elements elements(random() % 200);
    for (std::uint32_t& element : elements) element = random() % (2 + round % 5);
    std::vector<AccessPattern> patterns = folded(elements);
    std::ranges::sort(patterns, {}, &AccessPattern::sequence);
    Elements unfolded;
    for (const AccessPattern& pattern : patterns) {
      pattern.for_each([&](std::uint32_t element) { unfolded.push_back(element); });
    }
    ASSERT_EQ(unfolded, elements);
  }
}

}  // namespace
}  // namespace cdplab::analysis
