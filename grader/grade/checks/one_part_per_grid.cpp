/// @file
/// `one-part-per-grid`: an array is cut into equal parts, and a grid reads from one at most.

#include <fmt/core.h>

#include <algorithm>

#include "grade/checks/footprint.hpp"

namespace cdplab::grade {
namespace {

class OnePartPerGrid : public Check {
 public:
  OnePartPerGrid(const course::Settings& settings, const course::Lab& lab)
      : array_(array_setting(settings, "array", lab)),
        size_(scalar_setting(settings, "size", lab).name),
        part_(settings.text("part", "part")) {}

  void prepare(Job& job) const override { trace_first_reads(job, array_); }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const auto size = std::uint64_t(std::max(1.0, evidence.scalar(size_)));
    std::vector<const ArrayAccess*> first_reads(evidence.run.grids.size());
    std::vector<bool> counted(evidence.run.grids.size());
    Breaches breaches(evidence);
    for (const ArrayAccess* read : reads_of(evidence, array_)) {
      const GridIndex grid = read->thread.grid;
      if (first_reads[grid] == nullptr) first_reads[grid] = read;
      const std::uint64_t first_part = first_reads[grid]->element / size;
      const std::uint64_t part = read->element / size;
      if (part == first_part || counted[grid]) continue;
      counted[grid] = true;
      if (!breaches.is_first()) continue;
      breaches.describe(
          fmt::format("one grid of {} reads both {} {} and {} {} of {}",
                      evidence.run.grids[grid].kernel, part_, first_part, part_, part, array_.name),
          fmt::format("in this lab a grid may read one {} of {} at most.", part_, array_.name),
          fmt::format("keep each grid to its own {}, and leave the others to other grids.", part_));
      breaches.point_at(*read, fmt::format("reads {}[{}] here, having read {}[{}]", array_.name,
                                           read->element, array_.name, first_reads[grid]->element));
      breaches.point_at_launch(grid, "that grid is launched here");
    }
    return breaches.findings();
  }

 private:
  course::Parameter array_;
  std::string size_;
  std::string part_;
};

}  // namespace

std::unique_ptr<Check> make_one_part_per_grid_check(const course::Settings& settings,
                                                    const course::Lab& lab) {
  settings.allow_only({"array", "size", "part"});
  return std::make_unique<OnePartPerGrid>(settings, lab);
}

}  // namespace cdplab::grade
