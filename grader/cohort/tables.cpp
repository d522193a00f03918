#include "cohort/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace cdplab::cohort {
namespace {

std::string mark_cell(const std::optional<double>& mark) {
  return mark ? lms::format_number(*mark) : "";
}

// The labs that nobody has touched yet would only make the table wide and the totals wrong.
std::vector<std::size_t> labs_in_use(const Cohort& cohort, const Records& records) {
  std::vector<std::size_t> used;
  for (std::size_t lab = 0; lab < cohort.labs.size(); ++lab) {
    const auto touched = [&](const Record& record) {
      return record.standings[lab].answer != nullptr || record.standings[lab].mark;
    };
    if (cohort.is_assigned(cohort.labs[lab]) || std::ranges::any_of(records, touched))
      used.push_back(lab);
  }
  return used;
}

}  // namespace

std::string Table::csv() const {
  std::string text = lms::csv_line(header);
  for (lms::Cells row : rows) {
    for (std::string& cell : row) cell = lms::text_cell(cell);
    text += lms::csv_line(row);
  }
  return text;
}

Table grades_table(const Cohort& cohort, const Records& records) {
  const std::vector<std::size_t> labs = labs_in_use(cohort, records);
  Table table{.header = {"id", "name"}};
  double most = 0;
  for (const std::size_t lab : labs) {
    table.header.push_back(cohort.labs[lab].name);
    if (cohort.is_in_total(cohort.labs[lab])) most += cohort.labs[lab].points;
  }
  table.header.insert(table.header.end(), {"total", "max_total"});
  for (const std::size_t lab : labs) table.header.push_back(cohort.labs[lab].name + "_status");
  table.header.insert(table.header.end(), {"late", "handed_in_at"});

  for (const Record& record : records) {
    const lms::Student& student = *record.student;
    lms::Cells row = {student.id, student.name};
    lms::Cells statuses;
    double total = 0;
    bool has_mark = false;
    bool complete = true;
    for (const std::size_t lab : labs) {
      const Standing& standing = record.standings[lab];
      row.push_back(mark_cell(standing.mark));
      statuses.emplace_back(standing.override != nullptr ? "overridden"
                                                         : status_name(standing.status()));
      if (!cohort.is_in_total(*standing.lab)) continue;
      total += standing.mark.value_or(0);
      has_mark = has_mark || standing.mark;
      complete = complete && !standing.lacks_verdict();
    }
    row.insert(row.end(), {has_mark && complete ? mark_cell(total) : "", mark_cell(most)});
    row.insert(row.end(), statuses.begin(), statuses.end());
    row.emplace_back(student.late() ? "late" : "");
    row.push_back(student.submission == nullptr ? "" : student.submission->latest.time);
    table.rows.push_back(std::move(row));
  }
  return table;
}

Table unmatched_table(const Cohort& cohort, const Records& records) {
  Table table{.header = {"id", "name", "file", "reason"}};
  for (const lms::Stray& stray : cohort.download.strays) {
    table.rows.push_back({"", "", stray.path, "it belongs to no student"});
  }
  std::set<const lms::Submission*> counted;
  for (const Record& record : records) counted.insert(record.student->submission);
  for (const lms::Submission& submission : cohort.download.submissions) {
    if (counted.contains(&submission)) continue;
    table.rows.push_back(
        {"", "", submission.latest.entry, "[identities] of the course file sets it aside"});
  }
  for (const Record& record : records) {
    const lms::Student& student = *record.student;
    const auto add = [&](const std::string& file, const std::string& reason) {
      table.rows.push_back({student.id, student.name, file, reason});
    };
    if (student.submission == nullptr) {
      add("", student.doubt.empty() ? "nothing was handed in" : student.doubt);
      continue;
    }
    const lms::Match& match = student.submission->match;
    if (match.answers.empty()) add("", "no answer was handed in");
    for (const lms::Unused& file : match.unused) add(file.path, file.reason);
    for (const lms::Answer& answer : match.answers) {
      if (std::ranges::count(record.standings, &answer, &Standing::answer) > 0) continue;
      add(answer.path,
          fmt::format("it is {} {}, which is not being graded",
                      answer.untouched ? "the skeleton of" : "an answer to", answer.lab));
    }
  }
  return table;
}

}  // namespace cdplab::cohort
