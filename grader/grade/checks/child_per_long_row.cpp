/// @file
/// `child-per-long-row`: of rows in CSR form, children take the long ones, one each.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grade/checks/footprint.hpp"

namespace cdplab::grade {
namespace {

class ChildPerLongRow : public Check {
 public:
  ChildPerLongRow(const course::Settings& settings, const course::Lab& lab)
      : offsets_(array_setting(settings, "offsets", lab)),
        entries_(array_setting(settings, "entries", lab)),
        threshold_(scalar_setting(settings, "threshold", lab).name) {}

  void prepare(Job& job) const override { trace_first_reads(job, entries_); }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const std::vector<double> offsets = evidence.input(offsets_);
    const double threshold = evidence.scalar(threshold_);
    std::map<GridIndex, std::size_t> first_rows;
    std::set<std::pair<GridIndex, std::size_t>> seen;
    Breaches misplaced(evidence);
    Breaches several(evidence);
    for (const ArrayAccess* read : reads_of(evidence, entries_)) {
      const auto row_end = std::ranges::upper_bound(offsets, double(read->element));
      if (row_end == offsets.begin() || row_end == offsets.end()) continue;
      const auto row = std::size_t(row_end - offsets.begin() - 1);
      const GridIndex grid = read->thread.grid;
      if (!seen.emplace(grid, row).second) continue;

      const double length = offsets[row + 1] - offsets[row];
      const bool by_child = evidence.run.grids[grid].depth > 0;
      const std::size_t first_row = first_rows.try_emplace(grid, row).first->second;
      const bool wrong_grid = by_child != (length > threshold);
      Breaches& breaches = wrong_grid ? misplaced : several;
      if ((!wrong_grid && (!by_child || row == first_row)) || !breaches.is_first()) continue;
      breaches.describe(
          wrong_grid ? fmt::format("{} reads row {}, whose length is {}; {} is {}",
                                   by_child ? "a child" : "the host's grid", row, length,
                                   threshold_, threshold)
                     : fmt::format("one child reads both row {} and row {}", first_row, row),
          fmt::format("in this lab a row of more than {} entries has a child of its own, and any "
                      "other row stays in the host's grid.",
                      threshold_),
          fmt::format("compare the row's length with {}, and keep a child within its row.",
                      threshold_));
      breaches.point_at(*read, fmt::format("reads {}[{}] here", entries_.name, read->element));
      breaches.point_at_launch(grid, "that grid is launched here");
    }
    return several.findings(misplaced.findings());
  }

 private:
  course::Parameter offsets_;
  course::Parameter entries_;
  std::string threshold_;
};

}  // namespace

std::unique_ptr<Check> make_child_per_long_row_check(const course::Settings& settings,
                                                     const course::Lab& lab) {
  settings.allow_only({"offsets", "entries", "threshold"});
  return std::make_unique<ChildPerLongRow>(settings, lab);
}

}  // namespace cdplab::grade
