/// @file
/// `greetings-first`: CUDA guarantees that a block's greetings precede every line of its children.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grade/checks/output_matching.hpp"

namespace cdplab::grade {
namespace {

class GreetingsFirstCheck : public Check {
 public:
  explicit GreetingsFirstCheck(const course::Settings& settings) {
    settings.allow_only({"greeting"});
    form_ = without_numbers(fill_format(format_setting(settings, "greeting", 3), {"0", "0", "0"}));
  }

  [[nodiscard]] std::string criterion() const override { return course::kSafetyCriterion; }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const Run& run = evidence.run;
    std::map<std::pair<GridIndex, std::uint32_t>, std::vector<Line>> greetings;
    std::vector<std::vector<Line>> by_grid(run.grids.size());
    for (const Line& line : evidence.lines) {
      const ThreadRef& by = line.call->thread;
      by_grid[by.grid].push_back(line);
      if (without_numbers(line.text) == form_) greetings[{by.grid, by.block}].push_back(line);
    }

    for (GridIndex index = 1; index < run.grids.size(); ++index) {
      const Grid& child = run.grids[index];
      for (const Line& greeting : greetings[{child.launcher.grid, child.launcher.block}]) {
        const Moment greeted = greeting.call->moment;
        if (run.order->before(greeted, child.start)) continue;
        const auto loose = std::ranges::find_if(by_grid[index], [&](const Line& line) {
          return !run.order->before(greeted, line.call->moment);
        });
        if (loose != by_grid[index].end()) return {describe(evidence, greeting, child, *loose)};
      }
    }
    return {};
  }

 private:
  static Finding describe(const Evidence& evidence, const Line& greeting, const Grid& child,
                          const Line& childs_line) {
    Finding finding{.kind = Kind::kOutputOrder,
                    .message = "a child may print before all of its parent block has greeted"};
    evidence.point(finding, child.launch_site, child.launcher, "launches the child here");
    evidence.point(finding, greeting.call->site, greeting.call->thread,
                   "may not have greeted by then");
    finding.why = fmt::format(
        "a child may start as soon as it is launched. It is sure to come only after what its "
        "launching thread did before the launch; the block's other threads may be anywhere. In "
        "this run {}.",
        greeting.call < childs_line.call ? "the order happened to hold, as it usually does on a GPU"
                                         : "the child did print first");
    finding.fix =
        greeting.call->thread == child.launcher
            ? "greet before the launch, or launch into a stream that waits for the whole grid."
            : "make the launch wait for the block's greetings: a barrier between the two, or a "
              "stream that waits for the whole grid. A fence waits for no other thread, and "
              "__syncwarp() only for one warp.";
    finding.notes.push_back("this line:         " + quote(greeting.text));
    finding.notes.push_back("must come before:  " + quote(childs_line.text));
    return finding;
  }

  std::string form_;
};

}  // namespace

std::unique_ptr<Check> make_greetings_first_check(const course::Settings& settings,
                                                  const course::Lab& /*lab*/) {
  return std::make_unique<GreetingsFirstCheck>(settings);
}

}  // namespace cdplab::grade
