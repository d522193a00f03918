#include "cohort/cohort.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"

namespace cdplab::cohort {
namespace {

bool is_reported(const Cohort& cohort, const std::string& lab) {
  return std::ranges::count(cohort.labs, lab, &course::Lab::name) > 0;
}

bool is_answered_by_all(const lms::Download& download, const std::string& lab) {
  return std::ranges::all_of(download.submissions, [&](const lms::Submission& submission) {
    const auto& answers = submission.match.answers;
    const lms::Answer* answer = submission.match.answer_to(lab);
    return std::ranges::all_of(answers, &lms::Answer::untouched) ||
           (answer != nullptr && !answer->untouched);
  });
}

// `pack` and repositories bring along every lab that a student has begun, so how many handed in a
// lab does not show that it was assigned.
lms::Words labs_beyond_doubt(const Cohort& cohort) {
  const lms::Words& labs = cohort.handed_in;
  if (labs.size() <= 1) return labs;
  const auto column_of = [&](const std::string& lab) {
    const auto& columns = cohort.policy.columns;
    return columns.contains(lab) ? lms::words(columns.at(lab).title) : lms::Words();
  };
  const auto shares_column = [&](const std::string& lab) {
    return !column_of(lab).empty() && column_of(lab) == column_of(labs.front());
  };
  if (std::ranges::all_of(labs, shares_column)) return labs;
  // Earlier labs that only some students sent may still be parts of a sum, but cannot change what
  // goes into a column of the last lab's own.
  const lms::Platform platform = cohort.roster ? cohort.roster->platform : cohort.download.platform;
  const bool has_own_columns = is_course_platform(platform) && platform != lms::Platform::kMoodle &&
                               cohort.download.title.empty();
  const auto first_of_all = std::ranges::find_if(
      labs, [&](const std::string& lab) { return is_answered_by_all(cohort.download, lab); });
  return has_own_columns && first_of_all == labs.end() - 1 ? lms::Words{labs.back()} : lms::Words();
}

void choose_labs(Cohort& cohort, const course::Course& course) {
  for (const std::string& name : cohort.request.labs) {
    const std::string& lab = course.find(name).name;
    if (!lms::holds(cohort.assigned, lab)) cohort.assigned.push_back(lab);
  }
  if (cohort.assigned.empty()) {
    cohort.assigned = labs_beyond_doubt(cohort);
  } else {
    std::erase_if(cohort.labs, [&](const course::Lab& lab) { return !cohort.is_assigned(lab); });
  }
}

// While the labs are in doubt, a plain list still gets new columns, since those change no mark.
void choose_columns(Cohort& cohort, std::span<const lms::LabSign> signs) {
  const bool in_doubt = cohort.assigned.empty() && !cohort.handed_in.empty();
  bool holds_marks_back = in_doubt && cohort.roster && is_course_platform(cohort.roster->platform);
  if (cohort.roster && !holds_marks_back) {
    cohort.plan =
        lms::plan_columns(*cohort.roster, signs, in_doubt ? cohort.handed_in : cohort.assigned,
                          cohort.policy.columns, cohort.download.title);
    const auto exists = [&](const lms::LabColumn& used) {
      return used.column.index < cohort.roster->header.size();
    };
    holds_marks_back = in_doubt && std::erase_if(cohort.plan.columns, exists) > 0;
  }
  if (!holds_marks_back && !(in_doubt && cohort.policy.zero_missing)) return;
  cohort.lab_question = fmt::format(
      "{}: the download has work for several labs, and does not show which of them the assignment "
      "is for. Grade again with --labs {}, or with all that count: --labs {}",
      holds_marks_back ? "no mark goes into the gradebook's columns" : "missing work gets no zero",
      cohort.handed_in.back(), lms::join(cohort.handed_in, ","));
}

// A sum that lacks one of its labs would be a wrong mark.
void drop_incomplete_columns(Cohort& cohort) {
  std::erase_if(cohort.plan.columns, [&](const lms::LabColumn& used) {
    const auto absent = std::ranges::find_if_not(
        used.labs, [&](const std::string& lab) { return is_reported(cohort, lab); });
    if (absent == used.labs.end()) return false;
    cohort.plan.problems[used.labs.front()] =
        fmt::format("its column also holds the mark for {}. Add that lab to --labs", *absent);
    return true;
  });
}

void attach_override(Cohort& cohort, const Override& entry) {
  std::vector<const lms::Student*> called;
  for (const lms::Student& student : cohort.students) {
    if (student.is_called(entry.student)) called.push_back(&student);
  }
  if (called.empty()) return cohort.unused_overrides.push_back(&entry);
  const auto has_other_id = [&](const lms::Student* student) {
    return student->id != entry.student;
  };
  if (!std::ranges::all_of(called, has_other_id)) std::erase_if(called, has_other_id);
  if (called.size() > 1) {
    throw InputError(fmt::format("the override for {} fits both {} and {}; give one of these ids",
                                 entry.student, called[0]->id, called[1]->id));
  }
  if (!cohort.overrides.try_emplace({called[0]->id, entry.lab}, &entry).second) {
    throw InputError(
        fmt::format("the course file has two overrides for {} in {}", called[0]->id, entry.lab));
  }
}

}  // namespace

Shard parse_shard(std::string_view text) {
  const lms::Words parts = lms::split(text, '/');
  const auto is_small_number = [](const std::string& part) {
    return lms::all_digits(part) && part.size() < 7;
  };
  if (parts.size() == 2 && std::ranges::all_of(parts, is_small_number)) {
    const Shard shard{.index = std::stoul(parts[0]), .count = std::stoul(parts[1])};
    if (shard.count > 0 && shard.index == 0) return {.index = shard.count, .count = shard.count};
    if (shard.count > 0 && shard.index <= shard.count) return shard;
  }
  throw InputError(fmt::format("--shard takes I/N with I from 1 to N, not '{}'", lms::tidy(text)));
}

Cohort::Cohort(const course::Course& course, Request wanted)
    : request(std::move(wanted)), course_options(course.options()), labs(course.load_all()) {
  policy = read_policy(course, labs);
  policy.zero_missing = policy.zero_missing || request.zero_missing;
  if (!request.roster.empty()) roster = lms::read_roster(request.roster);

  const std::vector<lms::LabSign> signs = signs_of(labs);
  download = lms::read_download(request.submissions, signs, roster_or_null(), request.out);
  students = lms::identify(download, roster_or_null(), policy.identities);
  handed_in = lms::labs_handed_in(download, signs);
  choose_labs(*this, course);
  choose_columns(*this, signs);
  drop_incomplete_columns(*this);
  for (const Override& entry : policy.overrides) {
    if (is_reported(*this, entry.lab)) attach_override(*this, entry);
  }
  if (!request.shard) return;
  std::vector<lms::Student> part;
  for (std::size_t i = request.shard->index - 1; i < students.size(); i += request.shard->count) {
    part.push_back(students[i]);
  }
  students = std::move(part);
}

const lms::Answer* Cohort::answer_of(const lms::Student& student, const course::Lab& lab) const {
  const lms::Answer* answer =
      student.submission == nullptr ? nullptr : student.submission->match.answer_to(lab.name);
  const bool came_along = answer != nullptr && answer->untouched && answer->in_repository;
  return came_along && !is_assigned(lab) ? nullptr : answer;
}

std::vector<lms::LabSign> signs_of(std::span<const course::Lab> labs) {
  std::vector<lms::LabSign> signs;
  for (const course::Lab& lab : labs) {
    lms::LabSign sign{lab.name, lab.label(), lab.title, lab.kernel, lab.skeleton};
    for (const std::filesystem::path& folder : lab.files.folders) {
      for (const auto& file : std::filesystem::directory_iterator(folder)) {
        if (file.path().filename() != lab.name + ".cu")
          sign.supplied.push_back(file.path().filename());
      }
    }
    signs.push_back(std::move(sign));
  }
  return signs;
}

}  // namespace cdplab::cohort
