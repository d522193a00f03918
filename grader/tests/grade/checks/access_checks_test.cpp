#include <gmock/gmock.h>

#include "scene.hpp"

namespace cdplab::grade {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(ChildrenOnly, ObjectsToTheHostsReadsOrChangesAlone) {
  Scene scene;
  scene.array("a", {0, 0});
  const auto judge = [&](const std::string& access) {
    return scene.judge("children-only", "array = 'a'\naccess = '" + access + "'");
  };
  const GridIndex child = scene.launch(0);
  scene.write(0, "a", 0, 0);
  scene.read(child, "a", {0});
  scene.write(child, "a", 0, 5);
  EXPECT_THAT(judge("read"), IsEmpty());
  EXPECT_THAT(judge("write"), IsEmpty());

  scene.read(0, "a", {1, 0});
  EXPECT_THAT(judge("read"), ElementsAre("the host's grid reads a[1] itself (+1)"));
  EXPECT_THAT(judge("write"), IsEmpty());
  scene.write(0, "a", 1, 7);
  EXPECT_THAT(judge("write"), ElementsAre("the host's grid writes a[1] itself"));
}

TEST(ChildrenOnly, CountsAnyFirstValueAsAChange) {
  Scene scene;
  scene.array("a", {0}, /*initialized=*/false);
  scene.write(0, "a", 0, 0);
  EXPECT_THAT(scene.judge("children-only", "array = 'a'\naccess = 'write'"),
              ElementsAre("the host's grid writes a[0] itself"));
}

TEST(OnePartPerGrid, AllowsAWholePartButNoStepAcrossItsEnd) {
  Scene scene;
  scene.array("a", std::vector<double>(9));
  scene.scalar("n", 3);
  const std::string settings = "array = 'a'\nsize = 'n'\npart = 'row'";
  scene.read(0, "a", {0, 2});
  const GridIndex child = scene.launch(0);
  scene.read(child, "a", {5, 3});
  EXPECT_THAT(scene.judge("one-part-per-grid", settings), IsEmpty());

  scene.read(child, "a", {6, 7}, /*thread=*/1);
  EXPECT_THAT(scene.judge("one-part-per-grid", settings),
              ElementsAre("one grid of child reads both row 1 and row 2 of a"));
}

TEST(WrittenInStream, CountsDescendantsButNotAncestors) {
  Scene scene;
  scene.array("a", {0});
  const GridIndex child = scene.launch(0);
  const GridIndex tail = scene.launch(child, StreamKind::kTail);
  scene.write(tail, "a", 0, 1);
  scene.write(scene.launch(tail), "a", 0, 2);
  EXPECT_THAT(scene.judge("written-in-stream", "array = 'a'\nstream = 'tail'"), IsEmpty());
  EXPECT_THAT(scene.judge("written-in-stream", "array = 'a'\nstream = 'fire-and-forget'"),
              ElementsAre("a is written by a grid that is not a fire-and-forget launch (+1)"));

  scene.write(child, "a", 0, 3);
  EXPECT_THAT(scene.judge("written-in-stream", "array = 'a'\nstream = 'tail'"),
              ElementsAre("a is written by a grid that is not a tail launch"));
}

TEST(OneStepPerGrid, CatchesTwoStepsAndOneLongOne) {
  Scene scene;
  scene.array("a", {0, 0});
  const std::string settings = "array = 'a'\nfix = 'Launch.'";
  scene.write(0, "a", 0, 1);
  scene.write(0, "a", 0, 1);
  scene.write(scene.launch(0), "a", 0, 2);
  EXPECT_THAT(scene.judge("one-step-per-grid", settings), IsEmpty());

  scene.write(0, "a", 1, 1);
  scene.write(scene.launch(0), "a", 0, 4);
  EXPECT_THAT(scene.judge("one-step-per-grid", settings),
              ElementsAre("one grid of parent changes a by more than 1 (+1)"));
}

TEST(OneWriter, IgnoresAGridThatChangesNothing) {
  Scene scene;
  scene.array("a", {0});
  const GridIndex child = scene.launch(0);
  scene.write(0, "a", 0, 0);
  scene.write(child, "a", 0, 1);
  scene.write(child, "a", 0, 2);
  EXPECT_THAT(scene.judge("one-writer", "array = 'a'"), IsEmpty());

  scene.write(scene.launch(0), "a", 0, 3);
  EXPECT_THAT(scene.judge("one-writer", "array = 'a'"),
              ElementsAre("more than one grid changes a"));
}

TEST(UsesHeap, NeedsABlockThatIsRead) {
  Scene scene;
  EXPECT_THAT(scene.judge("uses-heap", ""), ElementsAre("nothing is allocated on the device heap"));
  scene.allocate();
  EXPECT_THAT(scene.judge("uses-heap", ""),
              ElementsAre("memory is allocated on the device heap, but nothing is read from it"));
  scene.read_heap();
  EXPECT_THAT(scene.judge("uses-heap", ""), IsEmpty());
}

TEST(ReadsPerThread, CountsDifferentElementsOfEachThread) {
  Scene scene;
  scene.array("a", std::vector<double>(4));
  scene.scalar("most", 2);
  const std::string settings = "array = 'a'\nlimit = 'most'";
  scene.read(0, "a", {0, 1, 0});
  scene.read(0, "a", {2, 3}, /*thread=*/1);
  scene.read(scene.launch(0), "a", {2, 3});
  EXPECT_THAT(scene.judge("reads-per-thread", settings), IsEmpty());

  scene.read(0, "a", {3});
  EXPECT_THAT(scene.judge("reads-per-thread", settings),
              ElementsAre("one thread reads 3 elements of a, but most is 2"));
}

/// Rows of 2, 0, 3 and 3 entries, of which the last two are long.
class ChildPerLongRowTest : public testing::Test {
 protected:
  ChildPerLongRowTest() {
    scene.array("offsets", {0, 2, 2, 5, 8});
    scene.array("values", std::vector<double>(8));
    scene.scalar("limit", 2);
    scene.read(0, "values", {0, 1});
    scene.read(scene.launch(0), "values", {2, 3, 4});
    scene.read(scene.launch(0), "values", {5, 6, 7});
  }

  [[nodiscard]] std::vector<std::string> judge() const {
    return scene.judge("child-per-long-row",
                       "offsets = 'offsets'\nentries = 'values'\nthreshold = 'limit'");
  }

  Scene scene;
};

TEST_F(ChildPerLongRowTest, TakesARowAtTheThresholdAsShort) {
  EXPECT_THAT(judge(), IsEmpty());
  scene.read(scene.launch(0), "values", {1});
  EXPECT_THAT(judge(), ElementsAre("a child reads row 0, whose length is 2; limit is 2"));
}

TEST_F(ChildPerLongRowTest, KeepsTheHostsGridOutOfALongRow) {
  scene.read(0, "values", {2});
  EXPECT_THAT(judge(), ElementsAre("the host's grid reads row 2, whose length is 3; limit is 2"));
}

TEST_F(ChildPerLongRowTest, KeepsAChildToOneRow) {
  scene.read(1, "values", {5});
  EXPECT_THAT(judge(), ElementsAre("one child reads both row 2 and row 3"));
}

}  // namespace
}  // namespace cdplab::grade
