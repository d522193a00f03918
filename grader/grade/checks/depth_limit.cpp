/// @file
/// `depth-limit`: no grid is nested deeper than a case allows.

#include <fmt/core.h>

#include "grade/checks/footprint.hpp"

namespace cdplab::grade {
namespace {

class DepthLimit : public Check {
 public:
  DepthLimit(const course::Settings& settings, const course::Lab& lab)
      : limit_(scalar_setting(settings, "limit", lab).name) {}

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const double limit = evidence.scalar(limit_);
    Breaches breaches(evidence);
    for (GridIndex index = 0; index < evidence.run.grids.size(); ++index) {
      const Grid& grid = evidence.run.grids[index];
      if (grid.depth <= limit || !breaches.is_first()) continue;
      breaches.describe(
          fmt::format("a grid is launched at depth {}, but {} is {}", grid.depth, limit_, limit),
          "every level holds a slot of the pending-launch pool until all that is below it is "
          "complete. Without a limit, an unlucky input nests until launches are refused.",
          fmt::format("pass the depth on to each child, and at {} finish the work without "
                      "launching. The host's grid has depth 0.",
                      limit_));
      breaches.point_at_launch(index,
                               fmt::format("a grid at depth {} launches it", grid.depth - 1));
    }
    return breaches.findings();
  }

 private:
  std::string limit_;
};

}  // namespace

std::unique_ptr<Check> make_depth_limit_check(const course::Settings& settings,
                                              const course::Lab& lab) {
  settings.allow_only({"limit"});
  return std::make_unique<DepthLimit>(settings, lab);
}

}  // namespace cdplab::grade
