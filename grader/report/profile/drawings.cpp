/// @file
/// Pictures of a profile that are made of characters.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/words.hpp"
#include "report/profile/profile_report.hpp"

namespace cdplab::report {
namespace {

constexpr std::int64_t kWordsInRow = 32;
constexpr std::int64_t kWordsInSector = 8;
constexpr std::size_t kMostAccessRows = 4;
constexpr std::size_t kMostTimelineRows = 12;

/// What a cell of the timeline shows. A later one hides an earlier.
enum class Cell { kIdle, kPending, kRunning, kCriticalLaunch, kCriticalWork };

struct TimelineRow {
  std::set<std::uint32_t> kernels;
  std::uint64_t grids = 0;
  std::vector<Cell> cells;
};

std::string draw_cells(const std::vector<Cell>& cells, const Style& style) {
  constexpr std::array kSigns = {" ", "·", "▬", "▒", "█"};
  constexpr std::array kColors = {Color::kDim, Color::kDim, Color::kBlue, Color::kYellow,
                                  Color::kRed};
  std::string text;
  for (auto from = cells.begin(); from != cells.end();) {
    const auto to = std::find_if(from, cells.end(), [&](Cell cell) { return cell != *from; });
    std::string run;
    for (auto at = from; at != to; ++at) run += kSigns[std::size_t(*from)];
    if (*from != Cell::kIdle || to != cells.end()) {
      text += paint(run, kColors[std::size_t(*from)], style);
    }
    from = to;
  }
  return text;
}

}  // namespace

std::string draw_access(const WarpAccess& access, const Style& style) {
  std::map<std::int64_t, std::set<std::int64_t>> rows;
  for (const std::int64_t offset : access.offsets) {
    for (std::int64_t at = offset; offset >= 0 && at < offset + access.bytes; at += 4) {
      rows[at / 4 / kWordsInRow].insert(at / 4 % kWordsInRow);
    }
  }
  std::string text =
      wrap("  ",
           access.is_shared ? "One warp's access. Each column is a bank, and a word in use is ■:"
                            : "One warp's access. Each [ ] is a sector, and a word in use is ■:",
           style.width);
  std::size_t drawn = 0;
  for (const auto& [row, words] : rows) {
    if (drawn++ == kMostAccessRows) break;
    text += paint(fmt::format("  {:>8} ", fmt::format("+{}", row * kWordsInRow * 4)), Color::kDim,
                  style);
    for (std::int64_t word = 0; word < kWordsInRow; ++word) {
      if (!access.is_shared && word % kWordsInSector == 0) text += "[";
      text += words.contains(word) ? paint("■", Color::kRed, style) : "·";
      if (!access.is_shared && word % kWordsInSector == kWordsInSector - 1) text += "]";
    }
    text += "\n";
  }
  if (rows.size() <= kMostAccessRows) return text;
  return text + fmt::format("{:11}and {} of 128 bytes\n", "",
                            count_of(rows.size() - kMostAccessRows, "more row"));
}

std::string draw_timeline(const Profile& profile, const Style& style) {
  constexpr std::size_t kLabelWidth = 26;
  const Estimate& estimate = profile.estimate;
  const std::size_t width = style.width - kLabelWidth - 4;
  // A row is one kernel at one depth. If there are too many, it is a band of depths.
  std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for (const TaskProfile& task : profile.tasks) {
    if (task.sort == TaskProfile::Sort::kGrid)
      pairs.emplace(task.depth, profile.grids[task.grid].kernel);
  }
  const bool is_banded = pairs.size() > kMostTimelineRows;
  const std::uint32_t band = profile.depth / kMostTimelineRows + 1;
  std::map<std::pair<std::uint32_t, std::uint32_t>, TimelineRow> rows;
  const auto row_of = [&](const TaskProfile& task) -> TimelineRow& {
    return rows[is_banded ? std::pair(task.depth / band * band, 0U)
                          : std::pair(task.depth, profile.grids[task.grid].kernel)];
  };
  // Only what covers the middle of a cell marks it as critical, so that shares stay to scale.
  const auto fill = [&](TimelineRow& row, double from, double to, Cell cell) {
    row.cells.resize(width);
    const double scale = double(width) / estimate.microseconds;
    const double margin = cell >= Cell::kCriticalLaunch ? 0.5 : 0;
    const double end = std::min(double(width), to * scale - margin);
    for (auto at = std::size_t(std::max(0.0, from * scale + margin)); double(at) < end; ++at) {
      row.cells[at] = std::max(row.cells[at], cell);
    }
  };
  for (std::size_t index = 0; index < profile.tasks.size(); ++index) {
    const TaskProfile& task = profile.tasks[index];
    if (task.sort != TaskProfile::Sort::kGrid) continue;
    TimelineRow& row = row_of(task);
    row.kernels.insert(profile.grids[task.grid].kernel);
    ++row.grids;
    fill(row, estimate.spans[index].launched, estimate.spans[index].started, Cell::kPending);
    fill(row, estimate.spans[index].started, estimate.spans[index].exited, Cell::kRunning);
  }
  for (const PathStep& step : estimate.critical_path) {
    if (profile.tasks[step.task].sort != TaskProfile::Sort::kGrid) continue;
    fill(row_of(profile.tasks[step.task]), step.from, step.to,
         is_launch_time(step.bound) ? Cell::kCriticalLaunch : Cell::kCriticalWork);
  }

  const std::string end = describe_time(estimate.microseconds);
  std::string text =
      paint(fmt::format("  {:<{}}  0{:>{}}", "depth, kernel, grids", kLabelWidth, end, width - 1),
            Color::kDim, style) +
      "\n";
  for (const auto& [key, row] : rows) {
    const std::string name = row.kernels.size() == 1
                                 ? printable(profile.kernels[*row.kernels.begin()].name)
                                 : count_of(row.kernels.size(), "kernel");
    const std::string depth = fmt::format("{}{} ", key.first, is_banded && band > 1 ? "+" : "");
    const std::string count = row.grids > 1 ? fmt::format(" x{}", row.grids) : "";
    const std::string label =
        fmt::format("{}{:.{}}{}", depth, name, kLabelWidth - depth.size() - count.size(), count);
    text += fmt::format("  {:<{}}  {}\n", label, kLabelWidth, draw_cells(row.cells, style));
  }
  const auto key = [&](Cell cell) { return draw_cells({cell}, style); };
  return text +
         fmt::format("  critical path: {} work, {} launching{}off it: {} running, {} pending\n",
                     key(Cell::kCriticalWork), key(Cell::kCriticalLaunch),
                     style.is_narrow() ? "\n  " : "; ", key(Cell::kRunning), key(Cell::kPending));
}

}  // namespace cdplab::report
