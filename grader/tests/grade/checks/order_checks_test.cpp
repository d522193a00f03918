#include <gmock/gmock.h>

#include "base/errors.hpp"
#include "scene.hpp"

namespace cdplab::grade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

/// A chain a, b, c, and a free stage d. Grids 1 to 4 do them.
class StageOrderTest : public testing::Test {
 protected:
  StageOrderTest() {
    for (const char* name : {"a", "b", "c", "d"}) {
      scene.array(name, {0});
      scene.write(scene.launch(0), name, 0, 1);
    }
    scene.order(1, 2);
  }

  [[nodiscard]] std::vector<std::string> judge() const {
    return scene.judge("stage-order",
                       "stages = [{array = 'a'}, {array = 'b', after = 'a'}, "
                       "{array = 'c', after = 'b'}, {array = 'd'}]");
  }

  Scene scene;
};

TEST_F(StageOrderTest, NeedsEachLinkAndAllowsWhatFollowsFromThem) {
  EXPECT_THAT(judge(), ElementsAre("nothing makes the c stage wait for the b stage"));
  scene.order(2, 3);
  scene.order(1, 3);
  EXPECT_THAT(judge(), IsEmpty());
}

TEST_F(StageOrderTest, NeedsEveryGridOfAStageToBeWaitedFor) {
  scene.order(2, 3);
  scene.write(scene.launch(0), "a", 0, 2);
  EXPECT_THAT(judge(), ElementsAre("nothing makes the b stage wait for the a stage"));
}

TEST_F(StageOrderTest, SaysWhichStageWaitsNeedlessly) {
  scene.order(2, 3);
  scene.order(4, 3);
  EXPECT_THAT(judge(), ElementsAre("the c stage waits for the d stage, which it does not need"));
}

TEST_F(StageOrderTest, RefusesAGridWithTwoStages) {
  scene.write(1, "d", 0, 2);
  EXPECT_THAT(judge(), ElementsAre("one grid writes both a and d"));
}

TEST_F(StageOrderTest, RefusesAStageInAGrandchild) {
  scene.write(scene.launch(1), "b", 0, 2);
  EXPECT_THAT(judge(),
              ElementsAre("b is written by a grid that is not a child of the host's grid"));
}

TEST_F(StageOrderTest, RefusesSettingsThatMakeNoPipeline) {
  const auto refused = [&](const std::string& stages, const std::string& cause) {
    EXPECT_THAT([&] { return scene.judge("stage-order", "stages = " + stages); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refused("[]", "at least one stage");
  refused("[{array = 'a', after = 'b'}, {array = 'b'}]", "not the array of an earlier stage");
  refused("[{array = 'a'}, {array = 'a'}]", "two stages have this array");
}

TEST(SiblingsOverlap, ObjectsToOrderOrASharedStreamAmongSiblingsAlone) {
  Scene scene;
  const GridIndex left = scene.launch(0);
  const GridIndex right = scene.launch(0);
  scene.order(scene.launch(left), scene.launch(right));
  EXPECT_THAT(scene.judge("siblings-overlap", ""), IsEmpty());

  scene.order(scene.launch(0), left);
  scene.share_stream(right, scene.launch(0));
  EXPECT_THAT(scene.judge("siblings-overlap", ""),
              ElementsAre("two children of parent cannot run at the same time (+1)"));
}

TEST(DepthLimit, AllowsTheLimitItself) {
  Scene scene;
  scene.scalar("deepest", 2);
  const GridIndex last = scene.launch(scene.launch(0));
  EXPECT_THAT(scene.judge("depth-limit", "limit = 'deepest'"), IsEmpty());
  scene.launch(last);
  EXPECT_THAT(scene.judge("depth-limit", "limit = 'deepest'"),
              ElementsAre("a grid is launched at depth 3, but deepest is 2"));
  EXPECT_THAT(scene.judge("depth-limit", "limit = 1"),
              ElementsAre("a grid is launched at depth 2, but the limit is 1 (+1)"));
}

TEST(LaunchCount, TakesALimitForTheDeviceOrTheHost) {
  Scene scene;
  scene.scalar("n", 3);
  scene.launch(scene.launch(0));
  EXPECT_THAT(scene.judge("launch-count", "limit = 'n'"), IsEmpty());
  EXPECT_THAT(scene.judge("launch-count", "limit = 2"), IsEmpty());
  EXPECT_THAT(scene.judge("launch-count", "limit = 1"),
              ElementsAre("device code launches 2 grids, and should launch at most 1"));
  EXPECT_THAT(scene.judge("launch-count", "limit = 'n'\ncompare = 'exactly'"),
              ElementsAre("device code launches 2 grids, and should launch 3"));
  EXPECT_THAT(scene.judge("launch-count", "limit = 2\ncompare = 'at-least'\nfrom = 'host'"),
              ElementsAre("host code launches 1 grid, and should launch at least 2"));
}

}  // namespace
}  // namespace cdplab::grade
