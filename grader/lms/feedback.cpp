#include "lms/feedback.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace cdplab::lms {
namespace {

constexpr std::size_t kLongestSafeName = 120;

std::string as_comment(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::string commented;
  for (const std::string& line : split(text, '\n'))
    commented += line.empty() ? "//\n" : "// " + line + '\n';
  return commented;
}

// Canvas takes the first two numbers in a name for the ids, so a group's own must not stand alone.
// It passes over a name whose last field starts with `link`, and shows none of ours anyway.
std::string canvas_feedback_path(const Submission& submission) {
  std::string entry = submission.latest.entry;
  const std::size_t last_field = entry.rfind('_') + 1;
  if (entry.compare(last_field, 4, "link") == 0) entry.insert(last_field, "feedback-");
  if (std::ranges::none_of(split(submission.sender.name, '_'), all_digits)) return entry;
  const std::size_t ids =
      entry.find(fmt::format("_{}_{}_", submission.sender.id, submission.latest.upload));
  return "group" + squash(submission.sender.name) + entry.substr(std::min(ids, entry.size()));
}

// Canvas shows it under the name of the student's own file, so it must open as one of that type.
std::string canvas_feedback(const std::string& path, std::string_view text) {
  if (!ascii_lower(path).ends_with(".zip")) return as_comment(text);
  ZipWriter zip(false);
  zip.add("feedback.txt", text);
  return zip.finish();
}

// Always the participant's own number: Moodle would take a group's for somebody else's.
std::string moodle_feedback_path(const Student& student, bool has_worksheet) {
  const Sender& sender = student.submission->sender;
  const bool own_folder =
      !has_worksheet || student.person == nullptr || student.person->id == sender.id;
  std::string name = safe_file_name(own_folder ? sender.name : student.name);
  std::ranges::replace(name, '_', ' ');
  return fmt::format("{}_{}_assignsubmission_file/feedback.txt", name,
                     own_folder ? sender.id : student.person->id);
}

std::string brightspace_feedback_path(const Submission& submission) {
  const std::string& entry = submission.latest.entry;
  const std::optional<EntryName> read = read_brightspace_name(entry);
  const std::size_t file = read && !read->file.empty() ? read->file.size() + 3 : 0;
  return entry.substr(0, entry.size() - file) + "/feedback.txt";
}

}  // namespace

void FeedbackZip::add(const Student& student, const std::string& folder, std::string_view text) {
  const Submission& submission = *student.submission;
  const bool canvas = platform_ == Platform::kCanvas;
  if (canvas && submission.latest.upload == 0) return;  // Typed text takes no attachment.
  std::string path = folder + "/feedback.txt";
  if (canvas) path = canvas_feedback_path(submission);
  if (platform_ == Platform::kMoodle) path = moodle_feedback_path(student, own_roster_);
  if (platform_ == Platform::kBrightspace) path = brightspace_feedback_path(submission);
  if (paths_.insert(path).second) zip_.add(path, canvas ? canvas_feedback(path, text) : text);
}

std::string safe_file_name(std::string_view text) {
  std::string name = tidy(tidy(text).substr(0, kLongestSafeName));
  for (char& c : name) {
    if (holds(std::string_view("/\\:*?\"<>|$`;&!"), c)) c = '_';
  }
  return name.empty() || name.find_first_of(".-~") == 0 ? '_' + name : name;
}

}  // namespace cdplab::lms
