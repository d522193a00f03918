/// @file
/// `launch-count`: as many grids are launched as a limit or the reference says, or no more, or no
/// fewer.

#include <fmt/core.h>

#include <cstdint>
#include <optional>

#include "grade/check.hpp"

namespace cdplab::grade {
namespace {

class LaunchCountCheck : public Check {
 public:
  LaunchCountCheck(const course::Settings& settings, const course::Lab& lab) {
    settings.allow_only({"compare", "from", "limit"});
    if (settings.form("limit") == course::Settings::Form::kText) {
      limit_parameter_ = scalar_setting(settings, "limit", lab).name;
    } else if (settings.has("limit")) {
      limit_ = double(settings.integer_in("limit", 0, INT32_MAX));
    }
    allows_fewer_ = settings.has("limit");
    if (settings.has("compare")) {
      const std::string compare = settings.choice("compare", {"exactly", "at-most", "at-least"});
      allows_fewer_ = compare == "at-most";
      allows_more_ = compare == "at-least";
    }
    by_host_ = settings.has("from") && settings.choice("from", {"device", "host"}) == "host";
  }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    std::uint64_t launched = 0;
    const Grid* last = nullptr;
    for (const Grid& grid : evidence.run.grids) {
      if ((grid.depth == 0) != by_host_) continue;
      ++launched;
      last = &grid;
    }
    const std::optional<double> limit =
        limit_parameter_.empty() ? limit_ : evidence.scalar(limit_parameter_);
    const double wanted = limit.value_or(double(evidence.expected.grids_launched(by_host_)));
    const bool is_equal = double(launched) == wanted;
    if (evidence.expected.refusals > 0 && evidence.run.work.refused_launches == 0 && is_equal &&
        !allows_fewer_ && !limit && !by_host_) {
      return {{.kind = Kind::kLaunchRule,
               .message =
                   "device code does not try a launch that the runtime would refuse in this case"}};
    }
    if (is_equal || (double(launched) < wanted ? allows_fewer_ : allows_more_)) return {};

    const char* bound = allows_fewer_ ? "at most " : "";
    if (allows_more_) bound = "at least ";
    Finding finding{.kind = Kind::kLaunchRule};
    finding.message =
        fmt::format("{} code launches {}, and should launch {}{}", by_host_ ? "host" : "device",
                    count_of(launched, "grid"), bound, wanted);
    if (last == nullptr) return {finding};
    if (!by_host_) {
      evidence.point(finding, last->launch_site, last->launcher, "launches the last one here");
    } else if (last->launch_site != 0) {
      finding.labels = {evidence.label(last->launch_site, "the host launches the last one here")};
      finding.grids = {GridIndex(last - evidence.run.grids.data())};
    }
    return {finding};
  }

 private:
  std::optional<double> limit_;
  std::string limit_parameter_;
  bool allows_fewer_ = false;
  bool allows_more_ = false;
  bool by_host_ = false;
};

}  // namespace

std::unique_ptr<Check> make_launch_count_check(const course::Settings& settings,
                                               const course::Lab& lab) {
  return std::make_unique<LaunchCountCheck>(settings, lab);
}

}  // namespace cdplab::grade
