#include "report/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "report/terminal.hpp"

namespace cdplab::report {
namespace {

template <typename Item, typename Convert>
Json json_list(const std::span<const Item>& items, Convert convert) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(convert(item));
  return list;
}

template <typename Item, typename Convert>
Json json_list(const std::vector<Item>& items, Convert convert) {
  return json_list(std::span<const Item>(items), convert);
}

Json label_json(const Label& label) {
  return {{"file", label.where.file},
          {"line", label.where.line},
          {"column", label.where.column},
          {"label", label.text}};
}

Json element_json(const std::optional<Element>& element) {
  if (!element) return nullptr;
  return {{"array", element->array}, {"index", element->index}, {"member", element->member}};
}

Json criterion_json(const grade::CriterionResult& criterion) {
  return {{"name", criterion.name},
          {"score", criterion.score},
          {"max_score", criterion.max_score},
          {"cases_passed", criterion.cases_passed}};
}

Json case_json(const grade::CaseResult& each) {
  return {{"name", each.name},
          {"about", each.about},
          {"hidden", each.hidden},
          {"status", status_name(each.status)},
          {"failed_criteria", each.failed_criteria},
          {"failed_checks", each.failed_checks}};
}

Json debug_line_json(const grade::DebugLine& line) {
  return {{"text", line.text}, {"line", line.line}};
}

grade::Status status_in(const Json& json) {
  const std::optional<grade::Status> status =
      grade::status_named(json.at("status").get<std::string>());
  if (!status) throw InputError("a result has the unknown status " + json.at("status").dump());
  return *status;
}

void read_parts(const Json& json, grade::Result& result) {
  for (const Json& each : json.at("findings")) result.findings.push_back(finding_from_json(each));
  result.work_done = json.value("work_done", 1.0);
  for (const Json& each : json.at("criteria")) {
    result.criteria.push_back(
        {each.at("name"), each.at("score"), each.at("max_score"), each.at("cases_passed")});
  }
  for (const Json& each : json.at("cases")) {
    result.cases.push_back({each.at("name"), each.at("about"), each.at("hidden"), status_in(each),
                            each.at("failed_criteria"), each.at("failed_checks")});
  }
  const Json& output = json.at("debug_output");
  result.debug_output = {.case_name = output.at("case"), .omitted = output.at("omitted")};
  for (const Json& line : output.at("lines")) {
    result.debug_output.lines.push_back({line.at("text"), line.at("line")});
  }
  const Json& origin = json.at("provenance");
  result.provenance = {origin.at("source_hash"), origin.at("lab_hash"), origin.at("seed_hash"),
                       origin.at("tools")};
}

}  // namespace

Json finding_to_json(const Finding& finding) {
  return {{"kind", kind_name(finding.kind)},
          {"severity", severity_name(finding.severity)},
          {"message", finding.message},
          {"locations", json_list(places_of(finding), label_json)},
          {"why", finding.why},
          {"fix", finding.fix},
          {"notes", finding.notes},
          {"repeats", finding.repeats},
          {"replay", finding.replay},
          {"debug", debug_command(finding)},
          {"element", element_json(finding.element)},
          {"effects", json_list(finding.effects, finding_to_json)}};
}

Json result_to_json(const grade::Result& result) {
  const grade::Provenance& origin = result.provenance;
  const Json debug_output = {{"case", result.debug_output.case_name},
                             {"lines", json_list(result.debug_output.lines, debug_line_json)},
                             {"omitted", result.debug_output.omitted}};
  const Json provenance = {{"source_hash", origin.source_hash},
                           {"lab_hash", origin.lab_hash},
                           {"seed_hash", origin.seed_hash},
                           {"tools", origin.tools}};
  const bool has_mark = result.status != grade::Status::kNotGraded && !result.is_provisional();
  Json json = {{"lab", result.lab},
               {"title", result.title},
               {"file", result.file},
               {"status", status_name(result.status)},
               {"score", has_mark ? Json(result.score) : Json()},
               {"max_score", result.max_score},
               {"work_done", result.work_done},
               {"partial", result.partial},
               {"ran_on", result.ran_on},
               {"criteria", json_list(result.criteria, criterion_json)},
               {"findings", json_list(result.findings, finding_to_json)},
               {"cases", json_list(result.cases, case_json)},
               {"debug_output", debug_output},
               {"provenance", provenance}};
  if (result.is_provisional()) json["provisional_score"] = result.score;
  return json;
}

Finding finding_from_json(const Json& json) try {
  const std::optional<Kind> kind = kind_named(json.at("kind").get<std::string>());
  if (!kind) throw InputError("a finding has the unknown kind " + json.at("kind").dump());
  Finding finding{
      .kind = *kind,
      .severity = json.at("severity") == "error" ? Severity::kError : Severity::kWarning,
      .message = json.at("message"),
      .why = json.at("why"),
      .fix = json.at("fix"),
      .notes = json.at("notes"),
      .repeats = json.at("repeats"),
      .replay = json.at("replay")};
  for (const Json& at : json.at("locations")) {
    finding.labels.push_back({{at.at("file"), at.at("line"), at.at("column")}, at.at("label")});
  }
  if (const Json element = json.value("element", Json()); !element.is_null())
    finding.element = {element.at("array"), element.at("index"), element.at("member")};
  for (const Json& effect : json.value("effects", Json::array()))
    finding.effects.push_back(finding_from_json(effect));
  return finding;
} catch (const Json::exception& error) {
  throw InputError(std::string("a finding cannot be read: ") + error.what());
}

grade::Result result_from_json(const Json& json) try {
  grade::Result result{.lab = json.at("lab"),
                       .title = json.at("title"),
                       .file = json.at("file"),
                       .status = status_in(json),
                       .score = json.at("score").is_null() ? json.value("provisional_score", 0.0)
                                                           : json.at("score").get<double>(),
                       .max_score = json.at("max_score"),
                       .partial = json.at("partial"),
                       .ran_on = json.at("ran_on")};
  read_parts(json, result);
  return result;
} catch (const Json::exception& error) {
  throw InputError(std::string("a result cannot be read: ") + error.what());
}

std::string dump(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string results_document(std::span<const grade::Result> results) {
  return dump({{"format", kJsonFormat}, {"labs", json_list(results, result_to_json)}});
}

std::string findings_document(std::span<const Finding> findings) {
  return dump({{"format", kJsonFormat}, {"findings", json_list(findings, finding_to_json)}});
}

}  // namespace cdplab::report
