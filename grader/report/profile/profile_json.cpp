/// @file
/// A profile as JSON: the report, whose form is documented, and the data of the page.

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "explain/explain_speed.hpp"
#include "report/html/data.hpp"
#include "report/html/template.hpp"
#include "report/json.hpp"
#include "report/profile/profile_report.hpp"

namespace cdplab::report {
namespace {

constexpr std::size_t kMostListedGrids = 2000;

/// To a nanosecond.
double rounded(double microseconds) { return std::round(microseconds * 1000) / 1000; }

Json counters_json(const Counters& counters) {
  Json json = Json::object();
  for (const CounterField& field : counter_fields()) json[field.name] = counters.*field.member;
  return json;
}

Json shape_json(const Dim3& shape) { return {shape.x, shape.y, shape.z}; }

Json access_json(const WarpAccess& access) {
  return {{"space", access.is_shared ? "shared" : "global"},
          {"is_store", access.is_store},
          {"bytes", access.bytes},
          {"cost", access.cost},
          {"ideal", access.ideal},
          {"offsets", access.offsets}};
}

Json lines_json(const Profile& profile, bool for_page) {
  Json lines = Json::array();
  for (const LineProfile& line : merged_lines(profile)) {
    Json json = {{"file", line.where.file},
                 {"line", line.where.line},
                 {"microseconds", rounded(line.microseconds)},
                 {"counters", counters_json(line.counters)}};
    if (for_page) json["remark"] = explain::remark_on(line.counters);
    if (for_page && line.access) json["access"] = access_json(*line.access);
    lines.push_back(std::move(json));
  }
  return lines;
}

/// In launch order. If there are too many, those on the critical path have the first claim.
std::set<std::uint32_t> listed_tasks(const Profile& profile) {
  std::set<std::uint32_t> listed;
  const auto offer = [&](std::uint32_t task) {
    const bool is_grid = profile.tasks[task].sort == TaskProfile::Sort::kGrid;
    if (is_grid && listed.size() < kMostListedGrids) listed.insert(task);
  };
  for (const PathStep& step : profile.estimate.critical_path) offer(step.task);
  for (std::uint32_t task = 0; task < profile.estimate.spans.size(); ++task) offer(task);
  return listed;
}

Json grids_json(const Profile& profile) {
  Json grids = Json::array();
  for (const std::uint32_t index : listed_tasks(profile)) {
    const TaskProfile& task = profile.tasks[index];
    const GridWork& grid = profile.grids[task.grid];
    const Span& span = profile.estimate.spans[index];
    Json needs = Json::object();
    for (std::size_t need = 0; need < kNeeds; ++need) {
      needs[need_name(Need(need))] = rounded(grid.alone.amounts[need]);
    }
    grids.push_back({{"id", index},
                     {"parent", task.parent == kNoTask ? Json() : Json(task.parent)},
                     {"kernel", profile.kernels[grid.kernel].name},
                     {"blocks", shape_json(grid.grid)},
                     {"threads", shape_json(grid.block)},
                     {"depth", task.depth},
                     {"stream", html::stream_text(task.stream_kind)},
                     {"file", profile.lines[task.line].where.file},
                     {"line", profile.lines[task.line].where.line},
                     {"launched", rounded(span.launched)},
                     {"started", rounded(span.started)},
                     {"exited", rounded(span.exited)},
                     {"completed", rounded(span.completed)},
                     {"needs", std::move(needs)},
                     {"counters", counters_json(grid.counters)}});
  }
  return grids;
}

/// Steps that follow each other for the same reason are one, if there are very many.
Json path_json(const Estimate& estimate) {
  const bool merges = estimate.critical_path.size() > 4 * kMostListedGrids;
  Json path = Json::array();
  for (const PathStep& step : estimate.critical_path) {
    const std::string bound(bound_name(step.bound));
    if (!path.empty() && path.back()["bound"] == bound &&
        (merges || path.back()["id"] == step.task)) {
      path.back()["to"] = rounded(step.to);
    } else {
      path.push_back({{"id", step.task},
                      {"bound", bound},
                      {"from", rounded(step.from)},
                      {"to", rounded(step.to)}});
    }
  }
  return path;
}

Json profile_json(const ProfileReport& report, bool for_page) {
  const Profile& profile = report.profile;
  const Estimate& estimate = profile.estimate;
  const bool has_ended = profile.ending == Ending::kFinished;
  Json json = {{"format", kJsonFormat},
               {"estimate_microseconds", has_ended ? Json(rounded(estimate.microseconds)) : Json()},
               {"bound", profile.has_estimate() ? Json(bound_name(estimate.bound)) : Json()},
               {"card", profile.card},
               {"counters", counters_json(profile.counters)},
               {"depth", profile.depth},
               {"pool_peak", profile.pool_peak},
               {"notes", report.notes}};
  for (const char* list : {"versions", "kernels", "findings"}) json[list] = Json::array();
  for (const Version& version : report.versions) {
    json["versions"].push_back(
        {{"name", version.name},
         {"estimate_microseconds", rounded(version.cost.microseconds)},
         {"bound", bound_name(version.cost.bound)},
         {"measured_microseconds", version.measured ? Json(rounded(*version.measured)) : Json()},
         {"counters", counters_json(version.cost.counters)}});
  }
  for (const KernelProfile& kernel : profile.kernels) {
    json["kernels"].push_back({{"name", kernel.name},
                               {"grids", kernel.grids},
                               {"microseconds", rounded(kernel.microseconds)},
                               {"counters", counters_json(kernel.counters)}});
  }
  for (std::size_t index = 0; index < profile.findings.size(); ++index) {
    const Finding& finding = profile.findings[index];
    json["findings"].push_back(for_page ? html::finding_data(finding, nullptr)
                                        : finding_to_json(finding));
    const WarpAccess* access = access_behind(profile, index);
    if (for_page && access != nullptr) json["findings"].back()["access"] = access_json(*access);
  }
  json["lines"] = lines_json(profile, for_page);
  json["grids"] = grids_json(profile);
  json["critical_path"] = path_json(estimate);
  return json;
}

}  // namespace

std::vector<LineProfile> merged_lines(const Profile& profile) {
  std::map<std::pair<std::string, int>, LineProfile> by_place;
  const auto waste = [](const std::optional<WarpAccess>& access) {
    return access ? 1 + access->cost - access->ideal : 0;
  };
  for (const LineProfile& line : profile.lines) {
    const auto [known, is_new] = by_place.try_emplace({line.where.file, line.where.line}, line);
    if (is_new) continue;
    LineProfile& merged = known->second;
    merged.counters.add(line.counters);
    merged.microseconds += line.microseconds;
    if (waste(line.access) > waste(merged.access)) merged.access = line.access;
  }
  std::vector<LineProfile> lines;
  lines.reserve(by_place.size());
  for (auto& entry : by_place) lines.push_back(std::move(entry.second));
  return lines;
}

const WarpAccess* access_behind(const Profile& profile, std::size_t finding) {
  if (finding >= profile.savings.size()) return nullptr;
  const Saving& saving = profile.savings[finding];
  const std::optional<WarpAccess>& access = profile.lines[saving.line].access;
  const bool is_about_access =
      saving.sort == Saving::Sort::kCoalesce || saving.sort == Saving::Sort::kBankConflicts;
  return is_about_access && access ? &*access : nullptr;
}

std::string profile_document(const ProfileReport& report) {
  return dump(profile_json(report, false));
}

std::string profile_page(const ProfileReport& report, const SourceLookup& sources) {
  Json data = profile_json(report, true);
  data["title"] = report.title;
  data["measured_on"] = report.measured_on;
  data["grid_count"] = report.profile.grids.size();
  data["by_bound"] = Json::object();
  for (std::size_t bound = 0; bound < kBounds; ++bound) {
    data["by_bound"][bound_name(Bound(bound))] = report.profile.estimate.by_bound[bound];
  }
  data["sources"] = Json::array();
  std::set<std::string> seen;
  const auto add_source = [&](const std::string& file) {
    if (!seen.insert(file).second) return;
    if (const auto text = sources(file)) data["sources"].push_back(html::source_data(file, *text));
  };
  add_source(report.file);
  for (const LineProfile& line : report.profile.lines) add_source(line.where.file);
  return html::fill_page(html::profile_template(), std::move(data),
                         format_profile(report, sources, Style{}));
}

}  // namespace cdplab::report
