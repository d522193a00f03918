/// @file
/// `splits-ranges`: a recursive sort splits long ranges, and stops launching at short ones.

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "grade/checks/footprint.hpp"

namespace cdplab::grade {
namespace {

/// From the first element that is touched to the last.
struct TouchedRange {
  std::uint32_t begin = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t end = 0;

  [[nodiscard]] std::uint32_t size() const { return end > begin ? end - begin : 0; }
  void widen(const TouchedRange& other) {
    begin = std::min(begin, other.begin);
    end = std::max(end, other.end);
  }
};

/// One partition can finish off an input that has a pattern, such as one in reverse order. Only on
/// distinct values without a trend does finishing early show that a grid sorted.
bool is_shuffled(std::vector<double> values) {
  std::size_t descents = 0;
  for (std::size_t i = 1; i < values.size(); ++i) descents += values[i] < values[i - 1] ? 1 : 0;
  std::ranges::sort(values);
  return std::ranges::adjacent_find(values) == values.end() && 4 * descents > values.size() &&
         4 * descents < 3 * values.size();
}

class SplitsRanges : public Check {
 public:
  SplitsRanges(const course::Settings& settings, const course::Lab& lab)
      : array_(array_setting(settings, "array", lab)),
        cutoff_(scalar_setting(settings, "cutoff", lab).name),
        max_depth_(scalar_setting(settings, "max_depth", lab).name) {}

  void prepare(Job& job) const override { trace_first_reads(job, array_); }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    // A grid's range takes in those of its descendants.
    std::vector<TouchedRange> ranges = own_ranges(evidence.run);
    for (std::size_t grid = ranges.size(); grid-- > 1;) {
      ranges[evidence.run.grids[grid].launcher.grid].widen(ranges[grid]);
    }
    const Findings findings =
        unsplit_ranges(evidence, ranges).findings(short_ranges(evidence, ranges).findings());
    return is_shuffled(evidence.input(array_)) ? sorted_alone(evidence).findings(findings)
                                               : findings;
  }

  /// At a `max_depth` of 1, stopping one level early looks the same.
  [[nodiscard]] bool is_evaded(const Evidence& evidence) const override {
    const std::vector<double> input = evidence.input(array_);
    if (evidence.scalar(max_depth_) < 2 || !is_shuffled(input)) return false;
    const Findings alone = sorted_alone(evidence).findings();
    if (alone.empty()) return false;
    const bool is_by_host = alone.front().grids.front() == 0;
    return is_by_host || elements_read(evidence).front().size() < input.size();
  }

 private:
  /// By grid.
  [[nodiscard]] std::vector<std::set<std::uint32_t>> elements_read(const Evidence& evidence) const {
    std::vector<std::set<std::uint32_t>> elements(evidence.run.grids.size());
    for (const ArrayAccess* read : reads_of(evidence, array_)) {
      elements[read->thread.grid].insert(read->element);
    }
    return elements;
  }

  [[nodiscard]] std::vector<TouchedRange> own_ranges(const Run& run) const {
    std::vector<TouchedRange> ranges(run.grids.size());
    for (const ArrayAccess& access : run.accesses) {
      if (access.array != array_.array) continue;
      ranges[access.thread.grid].widen({access.element, access.element + 1});
    }
    return ranges;
  }

  [[nodiscard]] Breaches short_ranges(const Evidence& evidence,
                                      const std::vector<TouchedRange>& ranges) const {
    const double cutoff = evidence.scalar(cutoff_);
    Breaches breaches(evidence);
    for (GridIndex child = 1; child < ranges.size(); ++child) {
      const std::uint32_t size = ranges[evidence.run.grids[child].launcher.grid].size();
      if (size > cutoff || !breaches.is_first()) continue;
      breaches.describe(
          fmt::format("a grid launches a child for a range of {}, but {} is {}",
                      count_of(size, "element"), cutoff_, cutoff),
          "a launch costs more than sorting a short range does.",
          fmt::format("sort a range of at most {} elements without launching.", cutoff_));
      breaches.point_at_launch(child, "this launch");
    }
    return breaches;
  }

  [[nodiscard]] Breaches unsplit_ranges(const Evidence& evidence,
                                        const std::vector<TouchedRange>& ranges) const {
    const std::vector<std::set<std::uint32_t>> read = elements_read(evidence);
    Breaches breaches(evidence);
    for (GridIndex child = 1; child < ranges.size(); ++child) {
      const GridIndex parent = evidence.run.grids[child].launcher.grid;
      const TouchedRange& whole = ranges[parent];
      // An unlucky pivot may leave a side as long as the range, but its partition read it all.
      if (ranges[child].size() < whole.size() || read[parent].size() == whole.size()) continue;
      if (!breaches.is_first()) continue;
      breaches.describe(fmt::format("a grid hands on all of {}[{}..{}) without partitioning it",
                                    array_.name, whole.begin, whole.end),
                        "each level must do its own share of the work, or it only adds a launch.",
                        "partition the range first, and give each child one side.");
      breaches.point_at_launch(child, "this launch");
    }
    return breaches;
  }

  [[nodiscard]] Breaches sorted_alone(const Evidence& evidence) const {
    // A partition may sort two short sides itself, and puts a few more elements in place by chance.
    constexpr double kByChance = 16;
    const double allowed = 2 * evidence.scalar(cutoff_) + kByChance;
    std::vector<const ArrayAccess*> last_changes(evidence.input(array_).size());
    for (const Change& change : changes_of(evidence, array_)) {
      last_changes[change.access->element] = change.access;
    }
    std::vector<std::vector<const ArrayAccess*>> placed(evidence.run.grids.size());
    for (const ArrayAccess* change : last_changes) {
      if (change != nullptr) placed[change->thread.grid].push_back(change);
    }

    Breaches breaches(evidence);
    for (GridIndex grid = 0; grid < placed.size(); ++grid) {
      const std::uint32_t depth = evidence.run.grids[grid].depth;
      if (depth >= evidence.scalar(max_depth_) || double(placed[grid].size()) <= allowed) continue;
      if (!breaches.is_first()) continue;
      breaches.describe(
          fmt::format("a grid at depth {} puts {} elements in their final places itself", depth,
                      placed[grid].size()),
          fmt::format("in this lab only a grid at {} may sort a long range alone. Any other may "
                      "finish 2 * {} + {} elements at most.",
                      max_depth_, cutoff_, kByChance),
          "partition the range once, and leave the sides to children.");
      breaches.point_at(*placed[grid].front(), "writes the first of them here");
      breaches.point_at_launch(grid, "that grid is launched here");
    }
    return breaches;
  }

  course::Parameter array_;
  std::string cutoff_;
  std::string max_depth_;
};

}  // namespace

std::unique_ptr<Check> make_splits_ranges_check(const course::Settings& settings,
                                                const course::Lab& lab) {
  settings.allow_only({"array", "cutoff", "max_depth"});
  return std::make_unique<SplitsRanges>(settings, lab);
}

}  // namespace cdplab::grade
