/// @file
/// Draws a launch tree in a few lines.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/words.hpp"
#include "report/terminal.hpp"

namespace cdplab::report {
namespace {

std::string_view stream_remark(StreamKind kind) {
  switch (kind) {
    case StreamKind::kNamed: return ", named stream";
    case StreamKind::kPerThread: return ", per-thread stream";
    case StreamKind::kFireAndForget: return ", fire-and-forget";
    case StreamKind::kTail: return ", tail launch";
    case StreamKind::kGraph: return ", graph launch";
    default: return "";
  }
}

/// Siblings that look the same, down to their last descendants, but for their arguments.
struct Siblings {
  GridIndex first = 0;
  GridIndex last = 0;
  std::size_t count = 1;
};

class TreeText {
 public:
  TreeText(const Run& run, std::size_t max_lines)
      : run_(run), lines_left_(max_lines), fits_unfolded_(run.grids.size() <= max_lines) {
    children_.resize(run.grids.size() + 1);
    for (GridIndex grid = 0; grid < run.grids.size(); ++grid) {
      children_[std::min<std::size_t>(run.grids[grid].launcher.grid, run.grids.size())].push_back(
          grid);
    }
    std::map<std::pair<std::string, std::vector<std::size_t>>, std::size_t> known_looks;
    looks_.resize(run.grids.size());
    for (auto grid = GridIndex(run.grids.size()); grid-- > 0;) {
      std::vector<std::size_t> below;
      for (const GridIndex child : children_[grid]) below.push_back(looks_[child]);
      const std::string look = title(grid, fits_unfolded_ ? arguments({grid, grid}) : "");
      looks_[grid] = known_looks.emplace(std::pair(look, below), known_looks.size()).first->second;
    }
  }

  std::string draw() {
    add_children(run_.grids.size(), "");
    if (is_cut_) text_ += fmt::format("... ({} in all)\n", count_of(looks_.size(), "grid"));
    return text_;
  }

 private:
  /// Those that differ are shown as `first .. last`.
  [[nodiscard]] std::string arguments(const Siblings& group) const {
    std::vector<LaunchArgument> shown = run_.grids[group.first].arguments.values();
    const std::vector<LaunchArgument> last = run_.grids[group.last].arguments.values();
    for (std::size_t i = 0; i < std::min(shown.size(), last.size()); ++i) {
      if (shown[i].text != last[i].text)
        shown[i] = {shown[i].name, shown[i].text + " .. " + last[i].text};
    }
    return printable(describe_arguments(shown));
  }

  [[nodiscard]] std::string title(GridIndex index, std::string_view passed) const {
    const Grid& grid = run_.grids[index];
    return fmt::format("{}{}{}{}", printable(grid.kernel), describe_shape(grid.grid, grid.block),
                       passed, stream_remark(grid.stream_kind));
  }

  void add_children(std::size_t parent, const std::string& prefix) {
    std::vector<Siblings> groups;
    for (const GridIndex child : children_[parent]) {
      if (!groups.empty() && looks_[groups.back().first] == looks_[child]) {
        groups.back().last = child;
        ++groups.back().count;
      } else {
        groups.push_back({child, child});
      }
    }
    const bool is_host = parent == run_.grids.size();
    for (const Siblings& group : groups) {
      is_cut_ = lines_left_ == 0;
      if (is_cut_) return;
      --lines_left_;
      const bool is_last = &group == &groups.back();
      const std::string branch = is_last ? "`- " : "|- ";
      const std::string times = group.count > 1 ? fmt::format("{} x ", group.count) : "";
      text_ += fmt::format("{}{}{}{}\n", prefix, is_host ? "" : branch, times,
                           title(group.first, arguments(group)));
      add_children(group.first, is_host ? "" : prefix + (is_last ? "   " : "|  "));
    }
  }

  const Run& run_;
  std::size_t lines_left_;
  bool fits_unfolded_;  ///< Then only grids with the same arguments are folded.
  bool is_cut_ = false;
  std::vector<std::vector<GridIndex>> children_;  ///< By grid; the host's come last.
  std::vector<std::size_t> looks_;  ///< By grid; equal for subtrees that look the same.
  std::string text_;
};

}  // namespace

std::string format_launch_tree(const Run& run, std::size_t max_lines) {
  return TreeText(run, max_lines).draw();
}

}  // namespace cdplab::report
