#include "cohort/student_files.hpp"

#include <fmt/core.h>

#include "lms/feedback.hpp"
#include "report/terminal.hpp"

namespace cdplab::cohort {
namespace {

constexpr std::size_t kFeedbackWidth = 96;  // Leaves room for `// ` on Canvas.
constexpr std::size_t kMostUnusedShown = 10;

// A group's feedback reaches all its members, so it holds nothing that is only about one.
std::string feedback_text(const Cohort& cohort, const Record& record) {
  const lms::Student& student = *record.student;
  std::string text =
      fmt::format("Feedback for {}\n", record.in_group ? "your group" : student.name);
  for (const Standing& standing : record.standings) {
    const bool has_no_answer = student.submission->match.answers.empty();
    if (standing.answer != nullptr || cohort.is_assigned(*standing.lab) ||
        (has_no_answer && cohort.is_in_total(*standing.lab)))
      text += '\n' + standing_feedback(standing);
    if (standing.override != nullptr && !standing.has_stale_override() && !record.in_group) {
      text += fmt::format("Your instructor set the mark for {} to {} of {}.\n", standing.lab->name,
                          lms::format_number(standing.override->score),
                          lms::format_number(standing.lab->points));
    }
  }
  return text + unused_feedback(student.submission->match);
}

}  // namespace

std::string standing_feedback(const Standing& standing) {
  if (standing.answer == nullptr) {
    return fmt::format("{}: no answer was found. Hand in {}, with the kernel {}.\n",
                       standing.lab->name, display_name(*standing.lab), standing.lab->kernel);
  }
  const lms::Answer& answer = *standing.answer;
  grade::Result result = *standing.result;
  result.source = answer.text;
  std::string text = report::wrap("File: ", answer.path, kFeedbackWidth);
  if (!answer.note.empty()) text += report::wrap("Note: ", answer.note, kFeedbackWidth);
  return text + report::format_result(result, {.width = kFeedbackWidth});
}

std::string unused_feedback(const lms::Match& match) {
  if (match.unused.empty()) return "";
  std::string text = "\nFiles that were not graded:\n";
  const std::size_t shown = std::min(match.unused.size(), kMostUnusedShown);
  for (const lms::Unused& file : std::span(match.unused).first(shown)) {
    text += report::wrap("  - ", file.path + ": " + file.reason, kFeedbackWidth);
  }
  const std::size_t more = match.unused.size() - shown;
  return more == 0 ? text : text + fmt::format("  and {} more\n", more);
}

PlannedFiles feedback_files(const Cohort& cohort, const Records& records, const Store& store,
                            Table& review) {
  PlannedFiles files;
  lms::FeedbackZip zip(cohort.download, cohort.roster_or_null(), cohort.students);
  for (const Record& record : records) {
    if (record.student->submission == nullptr || !record.student->doubt.empty()) continue;
    const std::filesystem::path folder = std::filesystem::path("feedback") / record.folder;
    const std::string text = feedback_text(cohort, record);
    const std::string problem = zip.add(*record.student, record.folder, text);
    if (!problem.empty() && cohort.roster) {
      review.rows.push_back({record.student->id, record.student->name, "", "feedback-withheld",
                             fmt::format("{}. It is in {}/", problem, folder.string())});
    }
    files[folder / "feedback.txt"] = [kept = text] { return kept; };
    for (const Standing& standing : record.standings) {
      const auto page = [&store, key = standing.key] { return store.page(key); };
      if (!page().empty()) files[folder / (standing.lab->name + ".html")] = page;
    }
  }
  files["feedback.zip"] = [bytes = zip.finish()] { return bytes; };
  return files;
}

PlannedFiles source_files(const Records& records) {
  PlannedFiles files;
  for (const Record& record : records) {
    for (const Standing& standing : record.standings) {
      if (standing.answer == nullptr) continue;
      const course::Lab& lab = *standing.lab;
      files[record.source_path(lab)] = [answer = standing.answer] { return answer->text; };
      files[fmt::format("sources/{}.base/{}", lab.name, display_name(lab))] = [&lab] {
        return lab.skeleton;
      };
    }
  }
  return files;
}

}  // namespace cdplab::cohort
