#include "cohort/policy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"

namespace cdplab::cohort {
namespace {

using course::Settings;

// Ids, labs and columns are often numbers, and people leave those unquoted.
std::string text_or_number(const Settings& settings, std::string_view key) {
  const bool is_number = settings.form(key) == Settings::Form::kNumber;
  return is_number ? std::to_string(settings.integer(key)) : lms::tidy(settings.text(key));
}

const course::Lab& lab_of_override(const Settings& entry, const course::Course& course,
                                   std::span<const course::Lab> labs) {
  const std::string name = text_or_number(entry, "lab");
  try {
    return *std::ranges::find(labs, course.find(name).name, &course::Lab::name);
  } catch (const InputError& error) {
    entry.fail("lab", error.what());
  }
}

Override read_override(const Settings& entry, const course::Lab& lab) {
  entry.allow_only({"student", "lab", "score", "reason", "answer"});
  Override read{.student = text_or_number(entry, "student"),
                .lab = lab.name,
                .score = entry.number("score"),
                .reason = lms::tidy(entry.text("reason")),
                .answer = entry.text("answer", "")};
  if (!(read.score >= 0 && read.score <= lab.points)) {
    entry.fail("score",
               fmt::format("score must be from 0 to {}, the points of {}", lab.points, lab.name));
  }
  if (read.student.empty()) entry.fail("student", "student must not be empty");
  if (read.reason.empty()) entry.fail("reason", "an override needs a reason");
  return read;
}

lms::ColumnChoice read_column(const Settings& lab) {
  lms::ColumnChoice choice;
  if (lab.has("column")) {
    choice.title = text_or_number(lab, "column");
    if (choice.title.empty()) lab.fail("column", "column must not be empty");
  }
  if (lab.has("column_points")) {
    choice.points = lab.number("column_points");
    if (!(*choice.points > 0 && *choice.points < 1e6)) {
      lab.fail("column_points", "column_points must be above 0 and below a million");
    }
  }
  return choice;
}

}  // namespace

Policy read_policy(const course::Course& course, std::span<const course::Lab> labs) {
  const Settings& settings = course.settings();
  Policy policy{.zero_missing = settings.flag("zero_missing")};
  const Settings by_lab = settings.table("labs");
  for (const std::string& lab : by_lab.keys()) policy.columns[lab] = read_column(by_lab.table(lab));

  const Settings identities = settings.table("identities");
  for (const std::string& key : identities.keys()) {
    lms::Words& people = policy.identities[lms::tidy(key)];
    const bool is_number = identities.form(key) == Settings::Form::kNumber;
    people = is_number ? lms::Words{text_or_number(identities, key)} : identities.texts(key);
    if (lms::tidy(key).empty()) identities.fail(key, "a submission's name or id is needed");
  }
  for (const Settings& entry : settings.tables("override")) {
    policy.overrides.push_back(read_override(entry, lab_of_override(entry, course, labs)));
  }
  return policy;
}

}  // namespace cdplab::cohort
