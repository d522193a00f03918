#include <gmock/gmock.h>

#include <algorithm>

#include "base/errors.hpp"
#include "course/generator.hpp"

namespace cdplab::course {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;
using testing::SizeIs;
using testing::UnorderedElementsAre;

Generated made(const std::string& settings, const std::string& seed = "one") {
  Random random(seed);
  const FileFinder no_files = [](const std::string& /*name*/) { return std::nullopt; };
  return generate(Settings::parse("it = {" + settings + "}", "lab.toml").table("it"),
                  {random, no_files});
}

TEST(Marks, HasExactlyTheOnesAskedForAtSeededPlaces) {
  const std::string settings = "use = 'marks', count = 40, ones = 3";
  const std::vector<double> marks = made(settings)[kOnlyOutput].numbers;
  EXPECT_EQ(std::ranges::count(marks, 1), 3);
  EXPECT_EQ(std::ranges::count(marks, 0), 37);
  EXPECT_EQ(made(settings)[kOnlyOutput].numbers, marks);
  EXPECT_NE(made(settings, "two")[kOnlyOutput].numbers, marks);
}

TEST(Permutation, HasEachNumberOnceOutOfOrder) {
  const auto numbers = made("use = 'permutation', count = 7, min = -2")[kOnlyOutput].numbers;
  EXPECT_THAT(numbers, UnorderedElementsAre(-2, -1, 0, 1, 2, 3, 4));
  EXPECT_FALSE(std::ranges::is_sorted(numbers));
}

TEST(Plane, ListsPointsRowByRow) {
  Generated plane = made("use = 'plane', width = 2, left = -1, top = 10, side = 3");
  EXPECT_THAT(plane["points"].numbers, ElementsAre(-1, 10, 0.5, 10, -1, 11.5, 0.5, 11.5));
  EXPECT_THAT(plane["width"].numbers, ElementsAre(2));
  EXPECT_THAT(plane["image"].numbers, SizeIs(4));
  EXPECT_FALSE(plane["image"].initialized);
}

TEST(Sparse, KeepsListedRowsInOrderWithDistinctColumns) {
  Generated matrix = made("use = 'sparse', width = 5, lengths = [5, 0, 3]");
  EXPECT_THAT(matrix["offsets"].numbers, ElementsAre(0, 5, 5, 8));
  EXPECT_THAT(matrix["columns"].numbers,
              ElementsAre(0, 1, 2, 3, 4, 0, AllOf(Ge(1), Le(2)), AllOf(Ge(3), Le(4))));
  EXPECT_THAT(matrix["values"].numbers, AllOf(SizeIs(8), Each(AllOf(Ge(0.5), Le(1.5)))));
  EXPECT_THAT(matrix["x"].numbers, SizeIs(5));
  EXPECT_THAT(matrix["rows"].numbers, ElementsAre(3));
  EXPECT_THAT(matrix["y"].numbers, SizeIs(3));
  EXPECT_FALSE(matrix["y"].initialized);
}

TEST(Sparse, MixesListedRowsAmongShortOnes) {
  const std::vector<double> offsets =
      made("use = 'sparse', width = 50, lengths = [50, 20], rows = 30, others_up_to = 2")["offsets"]
          .numbers;
  std::vector<double> lengths;
  for (std::size_t row = 1; row < offsets.size(); ++row) {
    lengths.push_back(offsets[row] - offsets[row - 1]);
  }
  ASSERT_THAT(lengths, SizeIs(30));
  std::erase_if(lengths, [](double length) { return length <= 2; });
  EXPECT_THAT(lengths, UnorderedElementsAre(50, 20));
}

TEST(LabGenerators, RefuseImpossibleSettingsWithTheirLine) {
  for (const char* settings : {
           "use = 'marks', count = 2, ones = 3",
           "use = 'permutation', count = -1",
           "use = 'plane', width = 0, left = 0, top = 0, side = 1",
           "use = 'sparse', width = 4",
           "use = 'sparse', width = 4, lengths = [5]",
           "use = 'sparse', width = 4, lengths = [1.5]",
           "use = 'sparse', width = 4, lengths = [1, 1], rows = 1, others_up_to = 1",
           "use = 'sparse', width = 4000000, lengths = [4000000, 4000000]",
       }) {
    EXPECT_THAT([&] { return made(settings); },
                testing::ThrowsMessage<InputError>(HasSubstr("lab.toml:1")))
        << settings;
  }
}

}  // namespace
}  // namespace cdplab::course
