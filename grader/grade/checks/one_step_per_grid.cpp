/// @file
/// `one-step-per-grid`: an array counts steps of work, and a grid may count one at most.

#include <fmt/core.h>

#include <cmath>

#include "grade/checks/advice.hpp"
#include "grade/checks/footprint.hpp"

namespace cdplab::grade {
namespace {

class OneStepPerGrid : public Check {
 public:
  OneStepPerGrid(const course::Settings& settings, const course::Lab& lab)
      : array_(array_setting(settings, "array", lab)), fix_(as_advice(settings.text("fix"))) {}

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    std::vector<double> steps(evidence.run.grids.size());
    Breaches breaches(evidence);
    for (const Change& change : changes_of(evidence, array_)) {
      const bool was_within = steps[change.grid()] <= 1;
      steps[change.grid()] += std::abs(change.to - change.from);
      if (!was_within || steps[change.grid()] <= 1 || !breaches.is_first()) continue;
      breaches.describe(
          fmt::format("one grid of {} changes {} by more than 1",
                      evidence.run.grids[change.grid()].kernel, array_.name),
          fmt::format("in this lab a grid takes one step at most, so it may add only 1 to {}.",
                      array_.name),
          fix_);
      breaches.point_at(*change.access,
                        fmt::format("takes {}[{}] from {} to {}", array_.name,
                                    change.access->element, change.from, change.to));
    }
    return breaches.findings();
  }

 private:
  course::Parameter array_;
  std::string fix_;
};

}  // namespace

std::unique_ptr<Check> make_one_step_per_grid_check(const course::Settings& settings,
                                                    const course::Lab& lab) {
  settings.allow_only({"array", "fix"});
  return std::make_unique<OneStepPerGrid>(settings, lab);
}

}  // namespace cdplab::grade
