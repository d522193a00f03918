/// @file
/// `launch-tree`: each thread, or each block, launches one grid of the shape that the reference
/// has at the next depth, and nothing where the reference has none.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "grade/check.hpp"

namespace cdplab::grade {
namespace {

class LaunchTreeCheck : public Check {
 public:
  explicit LaunchTreeCheck(const course::Settings& settings) {
    settings.allow_only({"by", "exact_shape"});
    by_thread_ = settings.choice("by", {"thread", "block"}) == "thread";
    exact_shape_ = settings.flag("exact_shape");
  }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    Launches launches;
    std::optional<Finding> finding = wrong_launch(evidence, launches);
    if (!finding) finding = missing_launch(evidence, launches);
    if (!finding) return {};
    finding->kind = Kind::kLaunchRule;
    if (evidence.run.launches() == evidence.expected.launches) return {*finding};
    finding->notes.push_back(fmt::format("in all, device code launches {} and should launch {}",
                                         count_of(evidence.run.launches(), "grid"),
                                         evidence.expected.launches));
    return {*finding};
  }

 private:
  using Launcher = std::tuple<GridIndex, std::uint32_t, std::uint32_t>;
  using Launches = std::map<Launcher, const Grid*>;

  static const LaunchGroup* wanted_at(const Evidence& evidence, std::uint32_t depth) {
    const auto found = std::ranges::find(evidence.expected.groups, depth, &LaunchGroup::depth);
    return found == evidence.expected.groups.end() ? nullptr : &*found;
  }

  [[nodiscard]] bool same(const Dim3& left, const Dim3& right) const {
    return exact_shape_ ? left == right : left.volume() == right.volume();
  }

  std::optional<Finding> wrong_launch(const Evidence& evidence, Launches& launches) const {
    for (const Grid& grid : evidence.run.grids) {
      const ThreadRef& by = grid.launcher;
      if (by.grid == kHost) continue;
      const LaunchGroup* wanted = wanted_at(evidence, grid.depth);
      const Grid*& earlier = launches[{by.grid, by.block, by_thread_ ? by.thread : 0}];
      Finding finding;
      if (wanted == nullptr) {
        finding.message = fmt::format(
            "a grid at depth {} launches a child, but the tree should end there", grid.depth - 1);
      } else if (!same(grid.grid, wanted->grid) || !same(grid.block, wanted->block)) {
        finding.message = fmt::format("a grid at depth {} has the shape {}, and should have {}",
                                      grid.depth, describe_shape(grid.grid, grid.block),
                                      describe_shape(wanted->grid, wanted->block));
      } else if (earlier != nullptr) {
        finding.message =
            fmt::format("a {} launches more than one grid", by_thread_ ? "thread" : "block");
      } else {
        earlier = &grid;
        continue;
      }
      evidence.point(finding, grid.launch_site, by, "launches it here");
      if (earlier != nullptr) {
        evidence.point(finding, earlier->launch_site, earlier->launcher,
                       "has launched one already");
      }
      return finding;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Finding> missing_launch(const Evidence& evidence,
                                                      const Launches& launches) const {
    for (GridIndex index = 0; index < evidence.run.grids.size(); ++index) {
      const Grid& grid = evidence.run.grids[index];
      const LaunchGroup* wanted = wanted_at(evidence, grid.depth + 1);
      const std::uint64_t in_block = by_thread_ ? grid.block.volume() : 1;
      for (std::uint64_t at = 0; wanted != nullptr && at < grid.grid.volume() * in_block; ++at) {
        const ThreadRef idle{index, std::uint32_t(at / in_block), std::uint32_t(at % in_block)};
        if (launches.contains({index, idle.block, idle.thread})) continue;
        const std::string block =
            fmt::format("block {} of {}", describe_index(idle.block, grid.grid), grid.kernel);
        return Finding{.message = fmt::format("{}, at depth {}, launches nothing, and should "
                                              "launch a grid of the shape {}",
                                              by_thread_ ? evidence.who(idle) : block, grid.depth,
                                              describe_shape(wanted->grid, wanted->block))};
      }
    }
    return std::nullopt;
  }

  bool by_thread_ = false;
  bool exact_shape_ = false;
};

}  // namespace

std::unique_ptr<Check> make_launch_tree_check(const course::Settings& settings,
                                              const course::Lab& /*lab*/) {
  return std::make_unique<LaunchTreeCheck>(settings);
}

}  // namespace cdplab::grade
