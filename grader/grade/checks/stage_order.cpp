/// @file
/// `stage-order`: child grids form a pipeline, with the order that it needs and no more.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grade/checks/footprint.hpp"

namespace cdplab::grade {
namespace {

/// A stage is known by the array that it fills in.
struct Stage {
  course::Parameter array;
  std::set<std::size_t> needs;     ///< Earlier stages.
  std::set<std::size_t> upstream;  ///< Those, and all that they need in turn.
};

/// For each stage, the grids that do its work.
using StageGrids = std::vector<std::vector<GridIndex>>;

class StageOrder : public Check {
 public:
  StageOrder(const course::Settings& settings, const course::Lab& lab) {
    for (const course::Settings& table : settings.tables("stages")) add_stage(table, lab);
    if (stages_.empty()) settings.fail("stages", "there must be at least one stage");
  }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    Breaches misplaced(evidence);
    const StageGrids grids = find_stages(evidence, misplaced);
    if (Findings findings = misplaced.findings(); !findings.empty()) return findings;

    Breaches missing(evidence);
    Breaches needless(evidence);
    for (std::size_t later = 0; later < stages_.size(); ++later) {
      for (std::size_t earlier = 0; earlier < later; ++earlier) {
        if (stages_[later].needs.contains(earlier)) {
          require_order(evidence.run, grids, earlier, later, missing);
        } else if (!stages_[later].upstream.contains(earlier)) {
          require_freedom(evidence.run, grids, earlier, later, needless);
        }
      }
    }
    return needless.findings(missing.findings());
  }

 private:
  void add_stage(const course::Settings& table, const course::Lab& lab) {
    table.allow_only({"array", "after"});
    Stage stage{.array = array_setting(table, "array", lab)};
    const auto find = [&](const std::string& name) {
      return std::ranges::find_if(stages_, [&](const Stage& s) { return s.array.name == name; });
    };
    if (find(stage.array.name) != stages_.end()) table.fail("array", "two stages have this array");
    for (const std::string& name : table.texts("after")) {
      const auto needed = find(name);
      if (needed == stages_.end()) {
        table.fail("after", fmt::format("\"{}\" is not the array of an earlier stage", name));
      }
      stage.needs.insert(std::size_t(needed - stages_.begin()));
      stage.upstream.insert(needed->upstream.begin(), needed->upstream.end());
    }
    stage.upstream.insert(stage.needs.begin(), stage.needs.end());
    stages_.push_back(std::move(stage));
  }

  [[nodiscard]] const std::string& name(std::size_t stage) const {
    return stages_[stage].array.name;
  }

  [[nodiscard]] StageGrids find_stages(const Evidence& evidence, Breaches& misplaced) const {
    StageGrids grids(stages_.size());
    std::map<GridIndex, std::size_t> stage_of;
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
      for (const Change& change : changes_of(evidence, stages_[stage].array)) {
        const auto [known, is_new] = stage_of.try_emplace(change.grid(), stage);
        if (is_new) grids[stage].push_back(change.grid());
        const bool is_child = evidence.run.grids[change.grid()].depth == 1;
        if ((is_child && known->second == stage) || !misplaced.is_first()) continue;
        misplaced.describe(
            is_child
                ? fmt::format("one grid writes both {} and {}", name(known->second), name(stage))
                : fmt::format("{} is written by a grid that is not a child of the host's grid",
                              name(stage)),
            "in this lab each stage has grids of its own, which the host's grid launches.",
            "launch every stage from the entry kernel, and order them with streams and events.");
        misplaced.point_at(*change.access, fmt::format("writes {} here", name(stage)));
        misplaced.point_at_launch(change.grid(), "that grid is launched here");
      }
      if (grids[stage].empty()) grids[stage] = writers_of(evidence.run, stages_[stage].array);
    }
    return grids;
  }

  /// A stage that starts too early may compute just what its array held, and so change nothing.
  static std::vector<GridIndex> writers_of(const Run& run, const course::Parameter& array) {
    std::set<GridIndex> writers;
    for (const ArrayAccess& access : run.accesses) {
      if (access.is_write && access.array == array.array &&
          run.grids[access.thread.grid].depth == 1) {
        writers.insert(access.thread.grid);
      }
    }
    return {writers.begin(), writers.end()};
  }

  void require_order(const Run& run, const StageGrids& grids, std::size_t earlier,
                     std::size_t later, Breaches& breaches) const {
    for (const GridIndex first : grids[earlier]) {
      for (const GridIndex second : grids[later]) {
        if (completes_before(run, first, second) || !breaches.is_first()) continue;
        breaches.describe(
            fmt::format("nothing makes the {} stage wait for the {} stage", name(later),
                        name(earlier)),
            "launching one grid after another orders them only if they share a stream. A wait "
            "covers what the other stream held when the event was recorded.",
            "put both in one stream; or record an event after the first launch, and make the "
            "second stream wait for it before the second launch.");
        breaches.point_at_launch(second, fmt::format("{} may start at once", name(later)));
        breaches.point_at_launch(first, fmt::format("{} may not be complete", name(earlier)));
      }
    }
  }

  void require_freedom(const Run& run, const StageGrids& grids, std::size_t one, std::size_t other,
                       Breaches& breaches) const {
    for (const GridIndex a : grids[one]) {
      for (const GridIndex b : grids[other]) {
        if (may_overlap(run, a, b) || !breaches.is_first()) continue;
        const bool a_waits = completes_before(run, b, a);
        breaches.describe(
            fmt::format("the {} stage waits for the {} stage, which it does not need",
                        name(a_waits ? one : other), name(a_waits ? other : one)),
            "in this lab stages that do not depend on each other must be free to overlap. A "
            "stream runs one grid at a time, an event stands for all that its stream holds, and a "
            "tail launch waits for everything.",
            "give them different streams, and record each event right after the stage that it "
            "stands for.");
        breaches.point_at_launch(a_waits ? a : b, "this cannot start");
        breaches.point_at_launch(a_waits ? b : a, "until this is complete");
      }
    }
  }

  std::vector<Stage> stages_;
};

}  // namespace

std::unique_ptr<Check> make_stage_order_check(const course::Settings& settings,
                                              const course::Lab& lab) {
  settings.allow_only({"stages"});
  return std::make_unique<StageOrder>(settings, lab);
}

}  // namespace cdplab::grade
