#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <string_view>

#include "report/html/data.hpp"

namespace cdplab::report::html {
namespace {

constexpr std::size_t kLongestOutputLine = 300;

Json extent_data(const Dim3& shape) { return Json::array({shape.x, shape.y, shape.z}); }

/// A row for each grid. Many share a kernel and shape, so those stand in a table of their own.
void add_grid_rows(Json& data, std::span<const Grid> grids) {
  std::map<std::string, std::size_t> known;
  Json launches = Json::array();
  Json rows = Json::array();
  for (const Grid& grid : grids) {
    const auto [launch, is_new] = known.try_emplace(launch_text(grid), known.size());
    if (is_new) {
      launches.push_back({{"text", launch->first},
                          {"kernel", grid.kernel},
                          {"grid", extent_data(grid.grid)},
                          {"block", extent_data(grid.block)}});
    }
    rows.push_back(
        Json::array({launch->second, grid_number(grid.launcher.grid), grid.launcher.block,
                     grid.launcher.thread, grid.launch_site, stream_text(grid.stream_kind),
                     grid.stream, grid.launched_at, grid.started_at, grid.exited_at,
                     grid.completed_at, describe_arguments(grid.arguments.values())}));
  }
  data["launches"] = std::move(launches);
  data["grids"] = std::move(rows);
}

/// A row for each line, or part of a line, that one call printed.
void add_output_rows(Json& data, const Run& run, std::size_t most) {
  Json rows = Json::array();
  std::size_t count = 0;
  for (const Printed& printed : run.output) {
    for (std::string_view rest = printed.text; !rest.empty(); ++count) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(rest.size(), line.size() + 1));
      if (count >= most) continue;
      std::string text(line.substr(0, kLongestOutputLine));
      if (text.size() < line.size()) text += "…";
      rows.push_back(Json::array({text, grid_number(printed.thread.grid), printed.thread.block,
                                  printed.thread.thread, printed.site}));
    }
  }
  data["output"] = std::move(rows);
  data["lineCount"] = count;
}

}  // namespace

std::string launch_text(const Grid& grid) {
  return grid.kernel + describe_shape(grid.grid, grid.block);
}

std::string_view stream_text(StreamKind kind) {
  switch (kind) {
    case StreamKind::kHost: return "host";
    case StreamKind::kImplicit: return "implicit";
    case StreamKind::kNamed: return "named";
    case StreamKind::kPerThread: return "per-thread";
    case StreamKind::kFireAndForget: return "fire-and-forget";
    case StreamKind::kTail: return "tail";
    case StreamKind::kGraph: break;
  }
  return "graph";
}

Json run_data(const Run& run, const Caps& caps) {
  Json data = {{"schedule", run.schedule},
               {"finished", run.ending == Ending::kFinished},
               {"failed", has_error(run.findings)},
               {"gridCount", run.grids.size()},
               {"refused", run.work.refused_launches},
               {"sites", Json::array()},
               {"findings", Json::array()}};
  // A parent precedes its children, so the first grids always form a tree.
  add_grid_rows(data, std::span(run.grids).first(std::min(run.grids.size(), caps.grids)));
  add_output_rows(data, run, caps.lines);
  for (const SourceLocation& site : run.sites) {
    data["sites"].push_back(Json::array({site.file, site.line}));
  }
  for (const Finding& finding : run.findings) {
    data["findings"].push_back({{"kind", kind_name(finding.kind)}, {"grids", finding.grids}});
  }
  return data;
}

}  // namespace cdplab::report::html
