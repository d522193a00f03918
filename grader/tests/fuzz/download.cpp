// A whole class. The input is a roster, a form feed, and lines of a path, a tab and its content.
#include <algorithm>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "lms/feedback.hpp"
#include "target.hpp"
#include "tests/lms/fixtures.hpp"

namespace cdplab::lms {
namespace {

using fuzz::require;

/// Each path once and in one spelling, since the order of twins may matter.
Files files_of(std::string_view lines) {
  std::map<std::string, std::string> by_path;
  for (const std::string& line : split(lines, '\n')) {
    const Words fields = split(line, '\t');
    const std::string path = tidy(fields.front());
    if (path.empty() || holds(path, '\\') || ('/' + path).find("//") != path.npos ||
        holds(split(path, '/'), ".")) {
      continue;
    }
    by_path[path] = fields.back();
  }
  return {by_path.begin(), by_path.end()};
}

void check_students(const std::vector<Student>& students, const Download& download) {
  std::set<std::string> ids;
  std::set<const Person*> people;
  FeedbackZip feedback(download, nullptr, students);
  for (const Student& student : students) {
    require(ids.insert(student.id).second, "no two students have one id");
    require(student.person == nullptr || people.insert(student.person).second,
            "nobody gets two marks");
    if (student.submission == nullptr || !student.doubt.empty()) continue;
    feedback.add(student, safe_file_name(student.id), "text");
  }
  for (const Submission& submission : download.submissions) {
    require(std::ranges::count(students, &submission, &Student::submission) > 0, "no work is lost");
  }
  const std::string zip = feedback.finish();
  if (zip.size() < 30) return;  // It is empty.
  for (const auto& [path, text] : files_in(zip)) {
    require(!path.starts_with('/') && !holds(split(path, '/'), ".."), "feedback stays in its zip");
  }
}

/// Who is graded on what.
std::string outcome_of(const Files& files, const Roster* roster) {
  static const TemporaryFolder folder;
  ZipWriter zip(false);
  for (const auto& [path, content] : files) zip.add(path, content);
  write_file(folder.path() / "class.zip", zip.finish());
  try {
    const Download download = read_download(folder.path() / "class.zip", kLabs, roster);
    const std::vector<Student> students = identify(download, roster);
    check_students(students, download);
    std::string outcome;
    for (const Student& student : students) {
      outcome += '\n' + student.id + student.doubt;
      if (student.submission == nullptr) continue;
      for (const Answer& answer : student.submission->match.answers) outcome += answer.text;
    }
    return outcome;
  } catch (const InputError& error) {
    require(std::string_view(error.what()).find("changed while") == std::string_view::npos,
            "both passes over a download agree");
    return "refused";
  }
}

std::optional<Roster> roster_of(std::string_view text) {
  try {
    return parse_roster(text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void try_download(std::string_view input) {
  const Words parts = split(input, '\f');
  const std::optional<Roster> known = roster_of(parts.front());
  const Roster* roster = known ? &*known : nullptr;
  const Files files = files_of(parts.back());
  require(outcome_of(files, roster) == outcome_of({files.rbegin(), files.rend()}, roster),
          "the order of the files does not matter");
}

const fuzz::Target kDownloadTarget("download", try_download);

}  // namespace
}  // namespace cdplab::lms
