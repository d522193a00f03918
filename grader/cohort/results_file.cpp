#include "cohort/results_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "cohort/out_folder.hpp"
#include "report/json.hpp"

namespace cdplab::cohort {
namespace {

namespace fs = std::filesystem;
using report::Json;

Json standing_json(const Record& record, const Standing& standing) {
  Json json = report::result_to_json(
      standing.result != nullptr ? *standing.result
                                 : grade::blank_result(*standing.lab, grade::Status::kMissing));
  if (standing.result == nullptr) {
    for (const char* key : {"file", "partial", "criteria", "debug_output", "provenance"}) {
      json.erase(key);
    }
  }
  if (const lms::Answer* answer = standing.answer) {
    json["submission"] = {{"file", answer->path},
                          {"note", answer->note},
                          {"source", record.source_path(*standing.lab)}};
  }
  if (standing.override != nullptr) {
    json["override"] = {{"reason", standing.override->reason}, {"graded_score", json["score"]}};
    json["score"] = standing.override->score;
  }
  return json;
}

Json student_json(const Record& record) {
  const lms::Student& student = *record.student;
  Json json = {{"id", student.id},
               {"name", student.name},
               {"aliases", student.person == nullptr ? lms::Words{} : student.person->aliases},
               {"late", student.late()},
               {"doubt", student.doubt},
               {"labs", Json::array()},
               {"unmatched", Json::array()}};
  for (const Standing& standing : record.standings)
    json["labs"].push_back(standing_json(record, standing));
  if (student.submission == nullptr) return json;
  for (const lms::Unused& file : student.submission->match.unused) {
    json["unmatched"].push_back({{"file", file.path}, {"reason", file.reason}});
  }
  return json;
}

using Parsed = nlohmann::json;

const Parsed& student_called(const Parsed& students, const std::string& alias) {
  std::vector<const Parsed*> called;
  lms::Words ids;
  for (const Parsed& student : students) {
    if (student.at("id") == alias) return student;
    const auto same = [&](const std::string& known) {
      return lms::ascii_lower(known) == lms::ascii_lower(alias);
    };
    if (std::ranges::any_of(student.at("aliases").get<lms::Words>(), same) ||
        lms::name_key(student.at("name").get<std::string>()) == lms::name_key(alias)) {
      called.push_back(&student);
      ids.push_back(student.at("id"));
    }
  }
  if (called.size() == 1) return *called[0];
  throw InputError(
      called.empty()
          ? fmt::format("no student is called '{}'; grades.csv lists the ids", lms::tidy(alias))
          : "several students fit; give one of these ids: " + lms::join(ids, ", "));
}

RecordedLab read_lab(const fs::path& out, Json json) {
  RecordedLab lab{.path = json.at("submission").at("file"),
                  .note = json.at("submission").at("note")};
  if (json.contains("override")) {
    lab.override = {.score = json.at("score"), .reason = json["override"].at("reason")};
    json["score"] = json["override"].at("graded_score");
  }
  lab.result = report::result_from_json(json);
  const fs::path source = out / json["submission"].at("source").get<std::string>();
  lab.result.source = read_file(source);
  if (sha256(lab.result.source) != lab.result.provenance.source_hash) {
    throw InputError(fmt::format(
        "{} is not what was graded; to restore it, move it away and grade again", source.string()));
  }
  return lab;
}

}  // namespace

// One student at a time, because the tree of a whole class takes ten times the memory of its text.
std::string results_json(const Cohort& cohort, const Records& records) {
  std::string text = fmt::format(R"({{"format": {}, "platform": "{}", )", report::kJsonFormat,
                                 lms::ascii_lower(platform_name(cohort.download.platform)));
  if (const std::optional<Shard>& shard = cohort.request.shard) {
    text += fmt::format(R"("shard": "{}/{}", )", shard->index, shard->count);
  }
  text += "\"students\": [";
  for (const Record& record : records) {
    text += &record == records.data() ? "\n" : ",\n";
    text += student_json(record).dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return text + "\n]}\n";
}

RecordedStudent read_student(const fs::path& out, const std::string& alias) {
  const Parsed results = read_state(out / "results.json");
  if (!results.contains("students")) {
    throw InputError(
        fmt::format("{} holds no results; give the --out folder of grade", out.string()));
  }
  try {
    const Parsed& json = student_called(results["students"], alias);
    RecordedStudent student{.id = json.at("id"), .name = json.at("name")};
    for (const Parsed& lab : json.at("labs")) {
      if (lab.contains("submission")) student.labs.push_back(read_lab(out, Json(lab)));
    }
    return student;
  } catch (const Json::exception& error) {
    throw InputError(
        fmt::format("{} is damaged: {}", (out / "results.json").string(), error.what()));
  }
}

}  // namespace cdplab::cohort
