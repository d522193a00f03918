#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "report/html/data.hpp"
#include "report/terminal.hpp"

namespace cdplab::report::html {
namespace {

/// A longer chain of launches is drawn as its first and last link.
constexpr std::size_t kLongestDrawnChain = 3;

/// From the host's launch down to @p grid.
std::vector<GridIndex> lineage_of(const Run& run, GridIndex grid) {
  std::vector<GridIndex> lineage;
  for (; grid < run.grids.size(); grid = run.grids[grid].launcher.grid) lineage.push_back(grid);
  std::ranges::reverse(lineage);
  return lineage;
}

Json link_data(const Run& run, GridIndex index) {
  const Grid& grid = run.grids[index];
  Json link = {{"grid", index},
               {"text", launch_text(grid) + describe_arguments(grid.arguments.values())},
               {"by", "the host"}};
  if (grid.launcher.grid != kHost) {
    const Grid& parent = run.grids[grid.launcher.grid];
    link["by"] =
        fmt::format("thread {} of block {}", describe_index(grid.launcher.thread, parent.block),
                    describe_index(grid.launcher.block, parent.grid));
    link["stream"] = stream_text(grid.stream_kind);
  }
  if (grid.launch_site < run.sites.size()) link["line"] = run.sites[grid.launch_site].line;
  return link;
}

Json chain_data(const Run& run, std::span<const GridIndex> chain) {
  if (chain.size() > kLongestDrawnChain) {
    return Json::array({link_data(run, chain.front()), Json{{"skipped", chain.size() - 2}},
                        link_data(run, chain.back())});
  }
  Json links = Json::array();
  for (const GridIndex grid : chain) links.push_back(link_data(run, grid));
  return links;
}

/// The last grid that both accesses descend from, and the launches from there to each.
Json fork_data(const Run& run, GridIndex first, GridIndex second) {
  const std::vector<GridIndex> left = lineage_of(run, first);
  const std::vector<GridIndex> right = lineage_of(run, second);
  const auto [left_rest, right_rest] = std::ranges::mismatch(left, right);
  return {{"common", left_rest == left.begin() ? Json() : link_data(run, *(left_rest - 1))},
          {"chains", Json::array({chain_data(run, {left_rest, left.end()}),
                                  chain_data(run, {right_rest, right.end()})})}};
}

}  // namespace

Json finding_data(const Finding& finding, const Run* run) {
  Json data = {{"kind", kind_name(finding.kind)},
               {"severity", severity_name(finding.severity)},
               {"message", finding.message},
               {"why", finding.why},
               {"fix", finding.fix},
               {"notes", finding.notes},
               {"repeats", finding.repeats},
               {"replay", finding.replay},
               {"debug", debug_command(finding)},
               {"labels", Json::array()},
               {"hasCause", finding.cause.has_value()},
               {"effects", Json::array()}};
  for (const Label& label : places_of(finding)) {
    data["labels"].push_back(
        {{"file", label.where.file}, {"line", label.where.line}, {"text", label.text}});
  }
  for (const Finding& effect : finding.effects)
    data["effects"].push_back(finding_data(effect, nullptr));
  if (run != nullptr && finding.kind == Kind::kRace && finding.grids.size() >= 2) {
    data["fork"] = fork_data(*run, finding.grids[0], finding.grids[1]);
  }
  return data;
}

}  // namespace cdplab::report::html
