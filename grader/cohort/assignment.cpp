#include "cohort/assignment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/errors.hpp"
#include "cohort/out_folder.hpp"

namespace cdplab::cohort {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

struct Assignment {
  std::string name;  // See lms::Download::assignment.
  Names labs;
  Names handed_in;
  Names senders;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Assignment, name, labs, handed_in, senders)

Assignment assignment_of(const Cohort& cohort) {
  const lms::Words& labs = cohort.assigned.empty() ? cohort.handed_in : cohort.assigned;
  Assignment now{.name = cohort.download.assignment,
                 .labs = {labs.begin(), labs.end()},
                 .handed_in = {cohort.handed_in.begin(), cohort.handed_in.end()}};
  for (const lms::Submission& submission : cohort.download.submissions) {
    if (!submission.match.answers.empty()) now.senders.insert(lms::tidy(submission.sender.id));
  }
  return now;
}

Assignment assignment_in(const fs::path& out) {
  const nlohmann::json state = read_state(out / kStateFolder / "assignment.json");
  if (!state.empty()) return state.get<Assignment>();
  // Release 0.2.0 kept only the marks.
  Assignment earlier;
  const nlohmann::json marks =
      read_state(out / kStateFolder / "marks.json").value("marks", nlohmann::json::object());
  for (const auto& lab : marks.items()) {
    for (const nlohmann::json& student : lab.value()) {
      if (student.contains("source")) earlier.labs.insert(lab.key());
    }
  }
  earlier.handed_in = earlier.labs;
  return earlier;
}

bool have_none_in_common(const Names& left, const Names& right) {
  const auto is_in_right = [&](const std::string& name) { return right.contains(name); };
  return !left.empty() && !right.empty() && std::ranges::none_of(left, is_in_right);
}

std::string listed(const Names& names) { return lms::join({names.begin(), names.end()}, ","); }

// Empty if nothing suggests that they differ.
std::string difference(const Assignment& earlier, const Assignment& now, bool labs_are_stated) {
  if (!earlier.senders.empty() && now.senders.empty()) return "this download answers no lab";
  if (have_none_in_common(earlier.labs, now.labs)) return "this is for " + listed(now.labs);
  if (have_none_in_common(earlier.handed_in, now.handed_in)) {
    return "this download is for " + listed(now.handed_in);
  }
  if (!earlier.name.empty() && !now.name.empty() && earlier.name != now.name) {
    return fmt::format("the platform calls that assignment {} and this one {}", earlier.name,
                       now.name);
  }
  // Moodle numbers its participants anew for each assignment, and repositories are named after it.
  if (have_none_in_common(earlier.senders, now.senders)) {
    return "none of those who handed that in is in this download";
  }
  // Next week's download holds this week's lab too, if students hand in all that they have begun.
  if (labs_are_stated || earlier.labs.empty() || std::ranges::includes(earlier.labs, now.labs)) {
    return "";
  }
  return fmt::format("this download has work for {}. If it is the same assignment, add --labs {}",
                     listed(now.handed_in), listed(earlier.labs));
}

}  // namespace

void require_same_assignment(const Cohort& cohort) {
  const Assignment earlier = assignment_in(cohort.request.out);
  const std::string why = difference(earlier, assignment_of(cohort), !cohort.request.labs.empty());
  if (why.empty()) return;
  throw InputError(
      fmt::format("{} holds the results for {}, and {}. Each assignment needs its own --out",
                  cohort.request.out.string(), listed(earlier.labs), why));
}

void remember_assignment(const Cohort& cohort) {
  write_state(cohort.request.out / kStateFolder / "assignment.json", assignment_of(cohort));
}

void remember_course(const Cohort& cohort) {
  const auto whole = [](const fs::path& path) {
    return path.empty() ? "" : absolute(path).string();
  };
  write_state(cohort.request.out / kStateFolder / "course.json",
              {{"private_folder", whole(cohort.course_options.private_folder)},
               {"course_file", whole(cohort.course_options.course_file)}});
}

fs::path remembered_course(const fs::path& out) {
  const nlohmann::json state = read_state(out / kStateFolder / "course.json");
  const fs::path folder = state.value("private_folder", "");
  const fs::path file = state.value("course_file", "");
  // A course file beside the labs themselves is found without being named.
  return !folder.empty() && file.parent_path() / "" == folder / "" ? file : folder;
}

}  // namespace cdplab::cohort
