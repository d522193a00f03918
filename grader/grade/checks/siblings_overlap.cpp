/// @file
/// `siblings-overlap`: the children of a grid are all free to run at the same time.

#include <fmt/core.h>

#include <algorithm>

#include "grade/checks/footprint.hpp"

namespace cdplab::grade {
namespace {

class SiblingsOverlap : public Check {
 public:
  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const Run& run = evidence.run;
    std::vector<std::vector<GridIndex>> children(run.grids.size());
    Breaches breaches(evidence);
    for (GridIndex grid = 0; grid < run.grids.size(); ++grid) {
      const GridIndex parent = run.grids[grid].launcher.grid;
      if (parent == kHost) continue;
      const auto rival = std::ranges::find_if(
          children[parent], [&](GridIndex sibling) { return !may_overlap(run, sibling, grid); });
      if (rival != children[parent].end() && breaches.is_first()) {
        breaches.describe(
            fmt::format("two children of {} cannot run at the same time", run.grids[parent].kernel),
            "a stream starts a grid only when the one before it is complete, with all that it "
            "launched. Launches that name no stream share their block's, and a tail launch waits "
            "for all its siblings.",
            "launch each child into a stream of its own, or into cudaStreamFireAndForget.");
        breaches.point_at_launch(grid, "this child takes turns");
        breaches.point_at_launch(*rival, "with this one");
      }
      children[parent].push_back(grid);
    }
    return breaches.findings();
  }
};

}  // namespace

std::unique_ptr<Check> make_siblings_overlap_check(const course::Settings& settings,
                                                   const course::Lab& /*lab*/) {
  settings.allow_only({});
  return std::make_unique<SiblingsOverlap>();
}

}  // namespace cdplab::grade
