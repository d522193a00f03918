#include "cohort/marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "cohort/changes.hpp"
#include "lms/feedback.hpp"
#include "lms/file_clues.hpp"

namespace cdplab::cohort {
namespace {

Standing standing_in(const course::Lab& lab, const Record& record, const Cohort& cohort,
                     const Graded& graded, const MarkLog& log) {
  const lms::Student& student = *record.student;
  Standing standing{.lab = &lab, .answer = cohort.answer_of(student, lab)};
  if (standing.answer != nullptr) {
    const std::string key = result_key(lab, standing.answer->text);
    standing.key = graded.earlier_keys.contains(key) ? graded.earlier_keys.at(key) : key;
    standing.result = &graded.results.at(key);
    if (standing.result->has_final_score()) standing.mark = standing.result->score;
  } else if (cohort.policy.zero_missing && cohort.is_assigned(lab) &&
             record.why_no_zero(lab).empty()) {
    standing.mark = 0;
  }
  if (const auto entry = cohort.overrides.find({student.id, lab.name});
      entry != cohort.overrides.end()) {
    standing.override = entry->second;
    standing.mark = entry->second->score;
    standing.override_for = standing.override->answer.empty()
                                ? log.overridden_answer(student.id, standing)
                                : standing.override->answer;
  }
  return standing;
}

// Some disks do not tell upper from lower case.
std::string unused_folder(const std::string& id, std::set<std::string>& taken) {
  std::string folder = lms::safe_file_name(id);
  for (int copy = 2; !taken.insert(lms::ascii_lower(folder)).second; ++copy) {
    folder = fmt::format("{}-{}", lms::safe_file_name(id), copy);
  }
  return folder;
}

}  // namespace

bool Record::may_hide_work() const {
  if (student->submission == nullptr) return false;
  const lms::Match& match = student->submission->match;
  return std::ranges::any_of(match.unused, [&](const lms::Unused& file) {
    return file.unreadable || match.answers.empty();
  });
}

std::string Record::why_no_zero(const course::Lab& lab) const {
  if (!student->doubt.empty()) return student->doubt;
  if (!student->excuse.empty() || student->submission == nullptr) return student->excuse;
  const lms::LabSign sign{.name = lab.name};
  const auto has_its_name = [&](const lms::Unused& file) {
    return lms::names_a_lab(file.path, {&sign, 1});
  };
  const bool may_hide_it =
      may_hide_work() || std::ranges::any_of(student->submission->match.unused, has_its_name);
  return may_hide_it ? "one of their files may be the answer" : "";
}

bool Record::is_draft(const Standing& standing) const {
  return student->person != nullptr && student->person->has_draft && standing.override == nullptr;
}

std::string Record::source_path(const course::Lab& lab) const {
  return fmt::format("sources/{}/{}/{}", lab.name, source_folder, display_name(lab));
}

Records make_records(const Cohort& cohort, const Graded& graded, const MarkLog& log) {
  std::map<const lms::Submission*, int> members;
  for (const lms::Student& student : cohort.students) ++members[student.submission];
  std::map<const lms::Submission*, std::string> first_folder;
  std::set<std::string> folders;
  Records records;
  for (const lms::Student& student : cohort.students) {
    Record record{.student = &student,
                  .folder = unused_folder(student.id, folders),
                  .in_group = student.submission != nullptr && members[student.submission] > 1};
    record.source_folder =
        first_folder.try_emplace(student.submission, record.folder).first->second;
    for (const course::Lab& lab : cohort.labs) {
      record.standings.push_back(standing_in(lab, record, cohort, graded, log));
    }
    records.push_back(std::move(record));
  }
  return records;
}

}  // namespace cdplab::cohort
