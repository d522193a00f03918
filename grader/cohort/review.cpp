/// @file
/// Lists what needs a person's look, for `needs-review.csv`.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "cohort/tables.hpp"

namespace cdplab::cohort {
namespace {

std::string unused_files(const lms::Submission& submission) {
  lms::Words paths;
  for (const lms::Unused& file : submission.match.unused) {
    if (paths.size() < 5) paths.push_back(file.path);
  }
  return lms::join(paths, ", ") + (submission.match.unused.size() > paths.size() ? ", ..." : "");
}

class Review {
 public:
  explicit Review(const Cohort& cohort) : cohort_(cohort) {}

  void add(const std::string& problem, const std::string& detail, const std::string& lab = "",
           const std::string& id = "", const std::string& name = "") {
    table_.rows.push_back({id, name, lab, problem, detail});
  }

  void add_class() {
    for (const auto& [lab, problem] : cohort_.plan.problems) add("no-column", problem, lab);
    if (!cohort_.lab_question.empty()) {
      add("which-labs", cohort_.lab_question, lms::join(cohort_.handed_in, " "));
    }
    if (cohort_.roster) {
      for (const std::string& warning : cohort_.roster->warnings) add("roster", warning);
    }
    for (const Override* entry : cohort_.unused_overrides) {
      add("unused-override", "nobody in this class has that id", entry->lab, entry->student);
    }
    for (const lms::Stray& stray : cohort_.download.strays) {
      add("unmatched-file", stray.path + ": it belongs to no student");
    }
  }

  void add_other_builds(const Records& records) {
    std::set<std::string> releases;
    for (const Record& record : records) {
      for (const Standing& standing : record.standings) {
        if (standing.result == nullptr || !is_of_other_build(*standing.result)) continue;
        releases.insert(standing.result->provenance.tools.at("cdplab"));
      }
    }
    for (const std::string& release : releases) {
      add("other-release",
          fmt::format("some marks are those of another build of cdplab {}, with its "
                      "own toolkit and labs. Grade again to use this one",
                      release));
    }
  }

  void add_student(const Record& record) {
    const lms::Student& student = *record.student;
    const auto note = [&](const std::string& problem, const std::string& detail) {
      add(problem, detail, "", student.id, student.name);
    };
    // Without zeros, an absent student's cell is left alone whatever the doubt.
    if (!student.doubt.empty() && (student.submission != nullptr || cohort_.policy.zero_missing)) {
      note(
          "identity",
          student.doubt + ". Nothing is uploaded until [identities] of the course file settles it");
    }
    if (!student.remark.empty()) note("identity", student.remark);
    for (const Standing& standing : record.standings) add_held_back(record, standing);
    if (student.submission == nullptr) return;
    for (const lms::Unused& file : student.submission->match.unused) {
      if (file.unreadable) note("unreadable-file", file.path + ": " + file.reason);
    }
    if (cohort_.assigned.empty() && record.may_hide_work()) {
      note("unmatched-file", "no file is an answer: " + unused_files(*student.submission));
    }
    for (const Standing& standing : record.standings) {
      if (standing.override == nullptr) add_standing(student, standing);
      if (standing.answer == nullptr && !standing.mark) add_missing_part(record, *standing.lab);
    }
  }

  Table take() { return std::move(table_); }

 private:
  void add_held_back(const Record& record, const Standing& standing) {
    const lms::Student& student = *record.student;
    const auto note = [&](const std::string& problem, const std::string& detail) {
      add(problem, detail, standing.lab->name, student.id, student.name);
    };
    if (standing.has_stale_override()) {
      const bool has_score = standing.result != nullptr && standing.result->has_final_score();
      note("stale-override",
           fmt::format(
               "the override of {} was for another answer, so the cell is left alone. The "
               "present one {}. Remove the override, or keep it with: answer = \"{}\"",
               lms::format_number(standing.override->score),
               has_score ? "earns " + lms::format_number(standing.result->score) : "has no mark",
               standing.answer_id()));
    }
    if (standing.answer != nullptr && record.is_draft(standing)) {
      note("draft",
           "it was never submitted, so its mark is not uploaded. To count it, submit it in Moodle "
           "and download the worksheet again, or add an override");
    }
    // In a column that sums several labs, a missing one counts as 0 even without zero_missing.
    const auto is_part_of_sum = [&](const lms::LabColumn& used) {
      return student.submission != nullptr && used.labs.size() > 1 &&
             lms::holds(used.labs, standing.lab->name);
    };
    const bool wants_zero = (cohort_.policy.zero_missing && cohort_.is_assigned(*standing.lab)) ||
                            std::ranges::any_of(cohort_.plan.columns, is_part_of_sum);
    if (wants_zero && standing.answer == nullptr && !standing.mark && !student.excuse.empty()) {
      note("no-zero", student.excuse + ". An override gives one");
    }
  }

  // Nobody asked for this zero, so it is pointed out.
  void add_missing_part(const Record& record, const course::Lab& lab) {
    const lms::Student& student = *record.student;
    if (student.person == nullptr || !record.why_no_zero(lab).empty()) return;
    for (const lms::LabColumn& used : cohort_.plan.columns) {
      const auto adds_a_mark = [&](const Standing& standing) {
        return standing.mark && lms::holds(used.labs, standing.lab->name);
      };
      if (!lms::holds(used.labs, lab.name) || std::ranges::none_of(record.standings, adds_a_mark))
        continue;
      add("part-missing",
          fmt::format("it was not handed in, and counts as 0 in the sum for \"{}\"",
                      used.column.title),
          lab.name, student.id, student.name);
    }
  }

  void add_standing(const lms::Student& student, const Standing& standing) {
    const auto note = [&](const std::string& problem, const std::string& detail) {
      add(problem, detail, standing.lab->name, student.id, student.name);
    };
    const bool assigned = cohort_.is_assigned(*standing.lab);
    if (standing.answer == nullptr) {
      if (!assigned || student.submission->match.unused.empty()) return;
      return note("unmatched-file",
                  "none of these is the answer: " + unused_files(*student.submission));
    }
    const lms::Answer& answer = *standing.answer;
    if (answer.doubtful) note("file-choice", answer.note);
    if (answer.untouched) note("skeleton", answer.path + " is the untouched skeleton");
    if (answer.text.size() > lms::kSourceBytes)
      note("unreadable-file", answer.path + " is too large");
    if (!assigned && !cohort_.assigned.empty() && cohort_.roster) {
      note(
          "other-lab",
          fmt::format("the download is taken to be for {}, so this mark is not uploaded. To upload "
                      "it, name both in --labs",
                      lms::join(cohort_.assigned, ",")));
    }
    const std::vector<Finding>& findings = standing.result->findings;
    if (standing.status() == grade::Status::kNotGraded) {
      return note("not-graded", findings.empty() ? "" : findings.front().message);
    }
    if (standing.result->is_provisional()) {
      note("provisional",
           fmt::format("it fails, and earns {} without the cases that are too much work for the "
                       "simulator: {}. The cell is left alone. Add an override, or raise the lab's "
                       "limits and grade again",
                       lms::format_number(standing.result->score),
                       lms::join(standing.result->unjudged_cases(), ", ")));
    }
    for (const Finding& finding : findings) {
      if (finding.kind == Kind::kGpuDisagrees) note("gpu-disagrees", finding.message);
      if (finding.kind == Kind::kGraderFault) note("gpu-not-run", finding.message);
    }
  }

  const Cohort& cohort_;
  Table table_{.header = {"id", "name", "lab", "problem", "detail"}};
};

}  // namespace

Table review_table(const Cohort& cohort, const Records& records,
                   const std::vector<lms::CellNote>& notes) {
  Review review(cohort);
  review.add_class();
  review.add_other_builds(records);
  for (const Record& record : records) review.add_student(record);
  for (const lms::CellNote& note : notes) {
    review.add(note.problem, note.detail, lms::join(note.column->labs, " "), note.person->id,
               note.person->name);
  }
  return review.take();
}

}  // namespace cdplab::cohort
