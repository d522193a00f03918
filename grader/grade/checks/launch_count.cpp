/// @file
/// `launch-count`: device code launches as many grids as the reference, or no more, or no fewer.

#include <fmt/core.h>

#include "grade/check.hpp"
#include "grade/checks/advice.hpp"

namespace cdplab::grade {
namespace {

class LaunchCountCheck : public Check {
 public:
  explicit LaunchCountCheck(const course::Settings& settings) {
    settings.allow_only({"compare", "rule"});
    if (settings.has("compare")) {
      const std::string compare = settings.choice("compare", {"exactly", "at-most", "at-least"});
      allows_fewer_ = compare == "at-most";
      allows_more_ = compare == "at-least";
    }
    rule_ = as_advice(settings.text("rule", ""));
  }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const std::uint64_t launched = evidence.run.grids.size() - 1;
    const std::uint64_t wanted = evidence.expected.launches;
    if (evidence.expected.refusals > 0 && evidence.run.work.refused_launches == 0 &&
        launched == wanted && !allows_fewer_) {
      return {{.kind = Kind::kLaunchRule,
               .message =
                   "device code does not try a launch that the runtime would refuse in this case",
               .fix = rule_}};
    }
    if (launched == wanted || (launched < wanted ? allows_fewer_ : allows_more_)) return {};

    const char* bound = allows_fewer_ ? "at most " : "";
    if (allows_more_) bound = "at least ";
    Finding finding{.kind = Kind::kLaunchRule, .fix = rule_};
    finding.message = fmt::format("device code launches {}, and should launch {}{}",
                                  count_of(launched, "grid"), bound, wanted);
    if (launched > 0) {
      const Grid& last = evidence.run.grids.back();
      evidence.point(finding, last.launch_site, last.launcher, "launches the last one here");
    }
    return {finding};
  }

 private:
  bool allows_fewer_ = false;
  bool allows_more_ = false;
  std::string rule_;
};

}  // namespace

std::unique_ptr<Check> make_launch_count_check(const course::Settings& settings,
                                               const course::Lab& /*lab*/) {
  return std::make_unique<LaunchCountCheck>(settings);
}

}  // namespace cdplab::grade
