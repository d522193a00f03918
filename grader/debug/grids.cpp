#include "debug/grids.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/words.hpp"

namespace cdplab::debug {
namespace {

std::string name_task(const Replay& replay, const sim::Task& task) {
  if (replay.recorder().is_grid(task.id))
    return fmt::format("grid {}", replay.recorder().reference_to({task.id}).grid);
  if (std::holds_alternative<sim::Marker>(task.work)) return "an event";
  return std::holds_alternative<sim::GraphLaunch>(task.work) ? "a graph" : "a copy or fill";
}

std::string reason_not_to_start(const Replay& replay, const sim::Task& task) {
  if (const Replay::OpenTask* ahead = replay.open_task(task.previous))
    return fmt::format("for {}, ahead of it in its stream", name_task(replay, *ahead->task));
  for (const sim::TaskId earlier : task.after) {
    if (const Replay::OpenTask* open = replay.open_task(earlier))
      return fmt::format("for {}, in another stream", name_task(replay, *open->task));
  }
  if (task.stream_kind == StreamKind::kTail && !task.parent->has_settled) {
    return fmt::format("for {} and its other children, as a tail launch",
                       name_task(replay, *task.parent));
  }
  return "for its turn in this schedule; CUDA would let it start";
}

std::string state_of(const Replay& replay, GridIndex index) {
  const Replay::OpenTask* open = replay.open_task(replay.task_of_grid()[index]);
  if (open == nullptr) return "complete";
  const sim::Task& task = *open->task;
  if (task.has_exited) {
    const std::uint32_t children = task.open_children + task.open_tails;
    return fmt::format("waiting for {} that it launched", count_of(children, "grid"));
  }
  if (replay.recorder().grids()[index].started_at != 0) return "running";
  return "waiting " + reason_not_to_start(replay, task);
}

}  // namespace

std::vector<GridState> grid_states(const Replay& replay, std::size_t most) {
  const std::vector<Grid>& grids = replay.recorder().grids();
  std::vector<GridIndex> chosen(std::min(grids.size(), replay.task_of_grid().size()));
  std::iota(chosen.begin(), chosen.end(), 0);
  std::ranges::stable_sort(chosen, {}, [&](GridIndex index) {
    const Grid& grid = grids[index];
    return std::tuple(grid.completed_at != 0, grid.started_at == 0, grid.exited_at != 0);
  });
  chosen.resize(std::min(chosen.size(), most));
  std::ranges::sort(chosen);
  std::vector<GridState> states;
  for (const GridIndex index : chosen) {
    const Grid& grid = grids[index];
    states.push_back({index,
                      grid.kernel + describe_shape(grid.grid, grid.block) +
                          describe_arguments(grid.arguments.values()),
                      state_of(replay, index)});
  }
  return states;
}

}  // namespace cdplab::debug
