#include <gmock/gmock.h>

#include "base/errors.hpp"
#include "scene.hpp"

namespace cdplab::grade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

/// 40 elements, a cutoff of 2, and a depth limit of 2.
Scene sorting(bool shuffled) {
  std::vector<double> data(40);
  for (int i = 0; i < 40; ++i) data[i] = shuffled ? i * 17 % 40 : 40 - i;
  Scene scene;
  scene.array("data", data);
  scene.scalar("cutoff", 2);
  scene.scalar("deepest", 2);
  scene.read(0, "data", {0, 39});
  return scene;
}

std::vector<std::string> judge_sort(const Scene& scene) {
  return scene.judge("splits-ranges", "array = 'data'\ncutoff = 'cutoff'\nmax_depth = 'deepest'");
}

void overwrite(Scene& scene, GridIndex grid, std::uint32_t count) {
  for (std::uint32_t i = 0; i < count; ++i) scene.write(grid, "data", i, 100 + grid);
}

TEST(SplitsRanges, LetsOnlyARangeAboveTheCutoffLaunch) {
  Scene scene = sorting(/*shuffled=*/false);
  const GridIndex child = scene.launch(0);
  const GridIndex grandchild = scene.launch(child);
  scene.read(child, "data", {4, 5});
  EXPECT_THAT(judge_sort(scene),
              ElementsAre("a grid launches a child for a range of 2 elements, but cutoff is 2"));
  scene.read(grandchild, "data", {6});
  EXPECT_THAT(judge_sort(scene), IsEmpty());
}

TEST(SplitsRanges, AllowsAWholeRangeToBeHandedOnOnlyAfterAPartition) {
  Scene scene = sorting(/*shuffled=*/true);
  for (std::uint32_t i = 0; i < 40; ++i) scene.read(0, "data", {i});
  const GridIndex child = scene.launch(0);
  scene.read(scene.launch(child), "data", {0, 39});
  EXPECT_THAT(judge_sort(scene),
              ElementsAre("a grid hands on all of data[0..40) without partitioning it"));
  for (std::uint32_t i = 1; i < 40; ++i) scene.read(child, "data", {i, i});
  EXPECT_THAT(judge_sort(scene), ElementsAre(HasSubstr("without partitioning it")));
  scene.read(child, "data", {0});
  EXPECT_THAT(judge_sort(scene), IsEmpty());
}

TEST(SplitsRanges, CountsOnlyTheLastChangeOfAnElement) {
  Scene scene = sorting(/*shuffled=*/true);
  overwrite(scene, 0, 21);
  EXPECT_THAT(judge_sort(scene),
              ElementsAre("a grid at depth 0 puts 21 elements in their final places itself"));
  overwrite(scene, scene.launch(0), 1);
  EXPECT_THAT(judge_sort(scene), IsEmpty());
}

TEST(SplitsRanges, LetsAGridAtTheDepthLimitSort) {
  Scene scene = sorting(/*shuffled=*/true);
  const GridIndex child = scene.launch(0);
  scene.read(child, "data", {35});
  overwrite(scene, scene.launch(child), 30);
  EXPECT_THAT(judge_sort(scene), IsEmpty());
}

TEST(SplitsRanges, LetsOnePartitionFinishAReversedInput) {
  Scene scene = sorting(/*shuffled=*/false);
  overwrite(scene, 0, 40);
  EXPECT_THAT(judge_sort(scene), IsEmpty());
}

/// One tile of 8 x 8, where only the first pixel differs. So it is split, its first quarter is
/// computed, and the other three are filled.
Scene drawing(double min_size = 4) {
  std::vector<double> image(64);
  image[0] = 1;
  Scene scene;
  scene.array("image", image);
  scene.array("points", std::vector<double>(128));
  scene.scalar("width", 8);
  scene.scalar("size", 8);
  scene.scalar("least", min_size);
  return scene;
}

std::vector<std::string> judge_drawing(const Scene& scene) {
  return scene.judge("subdivision",
                     "image = 'image'\ninputs = 'points'\nwidth = 'width'\nsize = 'size'\n"
                     "min_size = 'least'");
}

void compute(Scene& scene, GridIndex grid, std::uint32_t x, std::uint32_t y) {
  scene.read(grid, "points", {2 * (8 * y + x), 2 * (8 * y + x) + 1});
}

TEST(Subdivision, AllowsBordersAndTheInsideOfAMixedLeaf) {
  Scene scene = drawing();
  compute(scene, 0, 7, 5);
  const GridIndex child = scene.launch(0);
  compute(scene, child, 7, 5);
  compute(scene, child, 4, 5);
  compute(scene, child, 1, 2);
  EXPECT_THAT(judge_drawing(scene), IsEmpty());
}

TEST(Subdivision, CountsEachPixelComputedInsideAFilledTile) {
  Scene scene = drawing();
  compute(scene, 0, 5, 1);
  compute(scene, 0, 6, 6);
  EXPECT_THAT(judge_drawing(scene),
              ElementsAre("pixel (5, 1) is computed, though it lies inside a tile with a uniform "
                          "border (+1)"));
}

TEST(Subdivision, WantsEachNeededPixelOfARightImageComputed) {
  Scene scene = drawing();
  const GridIndex child = scene.launch(0);
  const auto is_on_border = [](std::uint32_t at) { return at % 4 == 0 || at % 4 == 3; };
  for (std::uint32_t y = 0; y < 8; ++y) {
    for (std::uint32_t x = 0; x < 8; ++x) {
      if (is_on_border(x) || is_on_border(y)) compute(scene, child, x, y);
    }
  }
  EXPECT_THAT(judge_drawing(scene), IsEmpty());
  scene.end_as_expected();
  EXPECT_THAT(
      judge_drawing(scene),
      ElementsAre("pixel (1, 1) must be computed, but no grid reads its place in points (+3)"));
  for (std::uint32_t i = 0; i < 4; ++i) compute(scene, child, 1 + i % 2, 1 + i / 2);
  EXPECT_THAT(judge_drawing(scene), IsEmpty());
}

TEST(Subdivision, KeepsAGridToOneSizeOfTile) {
  // A tile of 16, whose first quarter is split again while the last is filled.
  std::vector<double> image(256);
  image[0] = 1;
  Scene scene;
  scene.array("image", image);
  scene.array("points", image);
  scene.scalar("width", 16);
  scene.scalar("size", 16);
  scene.scalar("least", 4);
  scene.read(0, "points", {255, 8 * 16 + 8});
  EXPECT_THAT(judge_drawing(scene), IsEmpty());
  scene.read(0, "points", {16 + 1});
  EXPECT_THAT(judge_drawing(scene),
              ElementsAre("one grid of parent works on tiles of more than one size"));
}

TEST(Subdivision, RefusesACaseWhoseTilesDoNotHalve) {
  EXPECT_THAT([] { return judge_drawing(drawing(3)); },
              ThrowsMessage<InputError>(HasSubstr("times a power of two")));
}

}  // namespace
}  // namespace cdplab::grade
