#include "cohort/changes.hpp"

#include <nlohmann/json.hpp>

#include "cohort/out_folder.hpp"

namespace cdplab::cohort {
namespace {

using MarkFacts = std::map<std::string, std::string>;

MarkFacts facts_of(const lms::Student& student, const Standing& standing) {
  MarkFacts facts{{"name", student.name}, {"status", std::string(status_name(standing.status()))}};
  if (standing.mark) facts["mark"] = lms::format_number(*standing.mark);
  if (standing.override != nullptr) {
    facts["override"] = standing.override->reason;
    facts["override_for"] = standing.override_for;
  }
  if (standing.result == nullptr) return facts;
  if (!standing.result->has_final_score()) facts["status"] = "not-graded";
  const grade::Provenance& provenance = standing.result->provenance;
  facts["source"] = provenance.source_hash;
  facts["lab"] = provenance.lab_hash;
  facts["seed"] = provenance.seed_hash;
  for (const auto& [tool, version] : provenance.tools) {
    if (tool != "gpu") facts["tools"] += tool + ' ' + version + ';';
  }
  return facts;
}

std::string cause_of_change(MarkFacts before, MarkFacts after) {
  const auto differs = [&](const char* fact) { return before[fact] != after[fact]; };
  if (before.empty()) return "the student is new";
  if (after.empty()) return "the student is no longer in the download or on the roster";
  if (!after["override"].empty()) return "override: " + after["override"];
  if (differs("override")) return "the override was removed";
  if (after["status"] == "not-graded") return "it could not be graded this time";
  if (before["status"] == "not-graded" && !differs("source"))
    return "it could not be graded before";
  if (after["source"].empty()) {
    if (differs("source")) return "the answer is no longer in the download";
    return after["mark"].empty() ? "missing work no longer gets zero"
                                 : "missing work now gets zero";
  }
  if (before["source"].empty()) return "an answer was handed in";
  lms::Words causes;
  if (differs("source")) causes.emplace_back("the submission changed");
  if (differs("seed")) causes.emplace_back("the seed changed");
  if (differs("lab") && !differs("seed")) causes.emplace_back("the lab or its weights changed");
  if (differs("tools")) causes.emplace_back("the version of cdplab or the compiler changed");
  return causes.empty() ? "it was graded afresh by another build of cdplab"
                        : lms::join(causes, "; ");
}

}  // namespace

MarkLog::MarkLog(const std::filesystem::path& out) : file_(out / kStateFolder / "marks.json") {
  by_lab_and_student_ = read_state(file_).value("marks", by_lab_and_student_);
}

std::string MarkLog::overridden_answer(const std::string& student, const Standing& standing) const {
  const auto lab = by_lab_and_student_.find(standing.lab->name);
  if (lab == by_lab_and_student_.end() || !lab->second.contains(student))
    return standing.answer_id();
  Facts last = lab->second.at(student);
  const bool was_there = last["override"] == standing.override->reason &&
                         last["mark"] == lms::format_number(standing.override->score);
  if (was_there && !last["override_for"].empty()) return last["override_for"];
  return was_there || !last["source"].empty() ? id_of_answer(last["source"]) : standing.answer_id();
}

Table MarkLog::update(const Cohort& cohort, const Records& records) {
  Table table{.header = {"id", "name", "lab", "before", "after", "why"}};
  for (std::size_t i = 0; i < cohort.labs.size(); ++i) {
    const std::string& lab = cohort.labs[i].name;
    std::map<std::string, Facts> now;
    for (const Record& record : records)
      now[record.student->id] = facts_of(*record.student, record.standings[i]);
    std::map<std::string, Facts> earlier = std::exchange(by_lab_and_student_[lab], now);
    if (earlier.empty()) continue;
    for (const auto& student : earlier) now.try_emplace(student.first);
    for (auto& [id, after] : now) {
      Facts& before = earlier[id];
      const std::string why = cause_of_change(before, after);
      if (before["mark"] == after["mark"]) continue;
      const std::string& name = after["name"].empty() ? before["name"] : after["name"];
      table.rows.push_back({id, name, lab, before["mark"], after["mark"], why});
    }
  }
  return table;
}

void MarkLog::save() const { write_state(file_, {{"marks", by_lab_and_student_}}); }

}  // namespace cdplab::cohort
