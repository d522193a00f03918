#include "report/html.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <vector>

#include "report/html/data.hpp"
#include "report/html/template.hpp"

namespace cdplab::report {
namespace {

/// Runs are added to a page until their data takes this much.
constexpr std::size_t kFullPageBytes = std::size_t{6} << 20;
constexpr std::size_t kSmallLabBytes = std::size_t{32} << 10;

/// The cases that can be drawn, the failed ones first. A small page takes no hidden one.
std::vector<std::size_t> drawable_cases(const grade::Result& result, PageSize size) {
  std::vector<std::size_t> cases;
  for (std::size_t i = 0; i < result.cases.size(); ++i) {
    const grade::CaseResult& one = result.cases[i];
    if (one.hidden && size == PageSize::kSmall) continue;
    if (one.detail && one.detail->shown < one.detail->runs.size()) cases.push_back(i);
  }
  std::stable_partition(cases.begin(), cases.end(), [&](std::size_t i) {
    return result.cases[i].status == grade::Status::kFailed;
  });
  return cases;
}

struct RunPlace {
  std::size_t of_case = 0;
  std::size_t run = 0;
};

/// Most worth drawing first: all of the first case, the telling run of each other, then the rest.
std::vector<RunPlace> runs_by_worth(const grade::Result& result, PageSize size) {
  std::vector<RunPlace> first;
  std::vector<RunPlace> later;
  const std::vector<std::size_t> cases = drawable_cases(result, size);
  for (const std::size_t i : cases) {
    const grade::CaseDetail& detail = *result.cases[i].detail;
    first.push_back({i, detail.shown});
    for (std::size_t run = 0; run < detail.runs.size(); ++run) {
      if (run != detail.shown) (i == cases.front() ? first : later).push_back({i, run});
    }
  }
  first.insert(first.end(), later.begin(), later.end());
  return first;
}

/// The first run is drawn whatever the budget.
void add_drawn_runs(Json& cases, const grade::Result& result, PageSize size, std::size_t budget) {
  const html::Caps& caps = size == PageSize::kFull ? html::kFullCaps : html::kSmallCaps;
  std::size_t spent = 0;
  for (const RunPlace& place : runs_by_worth(result, size)) {
    const grade::CaseDetail& detail = *result.cases[place.of_case].detail;
    Json& drawn = cases[place.of_case];
    if (!drawn.contains("detail")) {
      drawn["detail"] = html::case_data(result, detail, caps);
      spent += html::compact_json(drawn["detail"]).size();
    }
    Json run = html::case_run_data(result, detail, detail.runs[place.run], caps);
    run["number"] = place.run;
    spent += html::compact_json(run).size();
    drawn["detail"]["runs"].push_back(std::move(run));
    if (spent >= budget) return;
  }
}

/// A result's findings are merged from many runs, and only a run's own point into its grids.
Json located_finding_data(const Finding& finding, const grade::Result& result, PageSize size) {
  for (const RunPlace& place : runs_by_worth(result, size)) {
    const Run& run = result.cases[place.of_case].detail->runs[place.run].run;
    const auto own = std::ranges::find_if(run.findings, [&](const Finding& other) {
      // This kind retells what was found under one of the schedules.
      const bool same_kind = other.kind == finding.kind || finding.kind == Kind::kScheduleDependent;
      return same_kind && other.labels == finding.labels && other.grids == finding.grids;
    });
    if (own == run.findings.end()) continue;
    Json data = html::finding_data(finding, &run);
    data["seen"] = {{"case", place.of_case}, {"run", place.run}, {"grids", finding.grids}};
    return data;
  }
  return html::finding_data(finding, nullptr);
}

void add_marks_data(Json& data, const grade::Result& result) {
  const bool judged =
      result.status == grade::Status::kPassed || result.status == grade::Status::kFailed;
  if (!judged || result.partial) return;
  data["score"] = format_score(result.score);
  data["maxScore"] = format_score(result.max_score);
  data["workNote"] = work_note(result);
  data["criteria"] = Json::array();
  for (const grade::CriterionResult& criterion : result.criteria) {
    data["criteria"].push_back({{"name", criterion.name},
                                {"score", format_score(criterion.score)},
                                {"maxScore", format_score(criterion.max_score)}});
  }
}

Json lab_page_data(const grade::Result& result, PageSize size, std::size_t budget) {
  Json data = {{"name", result.lab},
               {"title", result.title},
               {"status", grade::status_name(result.status)},
               {"partial", result.partial},
               {"ranOn", result.ran_on},
               {"views", result.views},
               {"sources", Json::array()},
               {"findings", Json::array()},
               {"cases", Json::array()}};
  add_marks_data(data, result);
  if (!result.source.empty()) {
    data["sources"].push_back(html::source_data(result.file, result.source));
  }
  for (const Finding& finding : result.findings) {
    data["findings"].push_back(located_finding_data(finding, result, size));
  }
  for (const grade::CaseResult& one : result.cases) {
    data["cases"].push_back({{"name", one.name},
                             {"about", one.about},
                             {"hidden", one.hidden},
                             {"status", grade::status_name(one.status)},
                             {"failedCriteria", one.failed_criteria}});
  }
  add_drawn_runs(data["cases"], result, size, budget);
  return data;
}

std::size_t lab_budget(const grade::Result& result, PageSize size, std::size_t labs) {
  if (size == PageSize::kFull) return kFullPageBytes / labs;
  return result.status == grade::Status::kPassed ? 0 : kSmallLabBytes;
}

/// The program's own file, and each other that a finding names.
Json program_sources_data(const Run& run, const std::string& file, const SourceLookup& sources) {
  std::set<std::string> seen;
  Json data = Json::array();
  const auto add = [&](const std::string& name) {
    if (!seen.insert(name).second) return;
    if (const auto text = sources(name)) data.push_back(html::source_data(name, *text));
  };
  add(file);
  for (const Finding& finding : run.findings) {
    for (const Label& label : finding.labels) add(label.where.file);
  }
  return data;
}

grade::Status program_status(const Run& run, int exit_status) {
  const auto stops_judging = [](const Finding& finding) {
    return finding.severity == Severity::kError &&
           (finding.kind == Kind::kUnsupported || finding.kind == Kind::kGraderFault);
  };
  if (run.ending == Ending::kUnsupported || std::ranges::any_of(run.findings, stops_judging)) {
    return grade::Status::kNotGraded;
  }
  const bool clean = exit_status == 0 && !has_error(run.findings);
  return clean ? grade::Status::kPassed : grade::Status::kFailed;
}

}  // namespace

std::string results_page(std::span<const grade::Result> results, const std::string& student,
                         PageSize size) {
  Json labs = Json::array();
  std::string text;
  for (const grade::Result& result : results) {
    labs.push_back(lab_page_data(result, size, lab_budget(result, size, results.size())));
    text += format_result(result, Style{}) + "\n";
  }
  return html::fill_page(html::page_template(), {{"student", student}, {"labs", std::move(labs)}},
                         text);
}

std::string run_page(const Run& run, const std::string& file, const SourceLookup& sources,
                     int exit_status) {
  Json drawn = html::run_data(run, html::kFullCaps);
  drawn["number"] = 0;
  Json program = {{"name", file},
                  {"title", file},
                  {"status", grade::status_name(program_status(run, exit_status))},
                  {"exitStatus", exit_status},
                  {"sources", program_sources_data(run, file, sources)},
                  {"findings", Json::array()},
                  {"run", std::move(drawn)}};
  std::string text = run.findings.empty() ? "No findings.\n" : "";
  for (const Finding& finding : run.findings) {
    Json data = html::finding_data(finding, &run);
    data["seen"] = {{"case", 0}, {"run", 0}, {"grids", finding.grids}};
    program["findings"].push_back(std::move(data));
    text += format_finding(finding, sources, Style{}) + "\n";
  }
  return html::fill_page(html::page_template(), {{"program", std::move(program)}}, text);
}

}  // namespace cdplab::report
