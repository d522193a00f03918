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

std::string moodle_feedback_path(const std::string& sender, const std::string& number) {
  std::string name = safe_file_name(sender);
  std::ranges::replace(name, '_', ' ');
  return fmt::format("{}_{}_assignsubmission_file/feedback.txt", name, number);
}

// The folder's name is the entry's, less any file name.
std::string brightspace_feedback_path(const Submission& submission) {
  std::string folder = submission.latest.entry;
  const std::optional<EntryName> read = read_brightspace_name(folder);
  if (!read || read->file.empty()) return folder + "/feedback.txt";
  folder.erase(folder.size() - read->file.size());
  folder.erase(folder.find_last_not_of(" -_") + 1);
  if (!holds(folder, ' ')) folder += " - " + safe_file_name(submission.sender.name);
  return folder + "/feedback.txt";
}

}  // namespace

FeedbackZip::FeedbackZip(const Download& download, const Roster* roster,
                         std::span<const Student> students)
    : platform_(download.platform),
      worksheet_(roster != nullptr && roster->platform == Platform::kMoodle ? roster : nullptr) {
  if (platform_ != Platform::kMoodle || worksheet_ == nullptr) return;
  for (const Submission& submission : download.submissions) {
    const bool is_new = of_group_.try_emplace(submission.sender.id, &submission).second;
    if (!is_new) of_group_[submission.sender.id] = nullptr;
  }
  for (const Student& student : students) {
    if (student.person == nullptr) continue;
    of_participant_[student.person->id] = student.submission;
    // Only its work shows a group's number. Those who are in no group have none.
    if (student.submission == nullptr && squash(student.person->group) != "defaultgroup") {
      knows_all_groups_ = false;
    }
  }
}

std::string FeedbackZip::add(const Student& student, const std::string& folder,
                             std::string_view text) {
  const Submission& submission = *student.submission;
  switch (platform_) {
    case Platform::kMoodle: return add_for_moodle(student, folder, text);
    case Platform::kBrightspace: add_once(brightspace_feedback_path(submission), text); break;
    case Platform::kCanvas:
      if (submission.latest.upload != 0) {  // Typed text takes no attachment.
        const std::string path = canvas_feedback_path(submission);
        add_once(path, canvas_feedback(path, text));
      }
      break;
    default: add_once(folder + "/feedback.txt", text);
  }
  return "";
}

// In a group assignment, older Moodles take the number in a name for a participant's, and newer
// ones for a group's. So a number is used only if neither reading leads to somebody else.
std::string FeedbackZip::add_for_moodle(const Student& student, const std::string& folder,
                                        std::string_view text) {
  const Sender& sender = student.submission->sender;
  if (student.person == nullptr || (worksheet_ == nullptr && student.sent_by_group)) {
    add_once(folder + "/feedback.txt", text);  // Moodle passes over such a name.
    return "only the grading worksheet shows whom Moodle would give it to; pass that as --roster";
  }
  const std::string own = worksheet_ == nullptr ? sender.id : student.person->id;
  const std::string own_path =
      moodle_feedback_path(own == sender.id ? sender.name : student.name, own);
  if (!student.sent_by_group) {
    add_once(own_path, text);
    return "";
  }
  const auto leads_elsewhere = [&](const auto& owners, const std::string& number) {
    return owners.contains(number) && owners.at(number) != student.submission;
  };
  const bool as_group = all_digits(sender.id) && !leads_elsewhere(of_participant_, sender.id);
  const bool as_participant =
      (knows_all_groups_ || own == sender.id) && !leads_elsewhere(of_group_, own);
  if (as_group) add_once(moodle_feedback_path(sender.name, sender.id), text);
  if (as_participant) add_once(own_path, text);
  if (as_group && as_participant) return "";
  return fmt::format("{} deliver it: under any other name it might reach another group",
                     as_group         ? "an older Moodle will not"
                     : as_participant ? "a newer Moodle will not"
                                      : "Moodle cannot");
}

void FeedbackZip::add_once(const std::string& path, std::string_view text) {
  if (paths_.insert(path).second) zip_.add(path, text);
}

std::string safe_file_name(std::string_view text) {
  std::string name = tidy(tidy(text).substr(0, kLongestSafeName));
  for (char& c : name) {
    if (holds(std::string_view("/\\:*?\"<>|$`;&!"), c)) c = '_';
  }
  return name.empty() || name.find_first_of(".-~") == 0 ? '_' + name : name;
}

}  // namespace cdplab::lms
