/// @file
/// `cdplab grade` and `cdplab merge`: a class, from its download to its gradebook.

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

#include <map>

#include "base/errors.hpp"
#include "base/installation.hpp"
#include "cli/class_context.hpp"
#include "cohort/out_folder.hpp"
#include "cohort/run.hpp"

namespace cdplab::cli {
namespace {

constexpr std::size_t kMostRowsShown = 20;

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? unsigned(CPU_COUNT(&cores)) : 1;
}

// A terminal gets one line that changes, and a log a line for each twentieth.
void show_progress(std::string_view stage, std::size_t done, std::size_t total) {
  if (isatty(STDERR_FILENO) != 0) {
    fmt::print(stderr, "\r{}: {}/{} answers{}", stage, done, total, done == total ? "\n" : "");
  } else if (done == 0 || done * 20 / total != (done - 1) * 20 / total) {
    fmt::print(stderr, "{}: {}/{} answers\n", stage, done, total);
  }
}

// A card cannot be shared across a fork, so the workers get a source that has not opened one yet.
std::function<gpu::Card*()> card_for_workers(Arguments arguments) {
  const std::function<gpu::Card*()> trial = card_source(arguments);
  if (!trial || trial() == nullptr) return {};
  arguments.given["--gpu"] = {"auto"};
  return card_source(arguments);
}

void introduce_class(const cohort::Cohort& cohort) {
  const lms::Platform platform = cohort.download.platform;
  fmt::print(
      "Submissions: {} in the {} layout{}\n", cohort.download.submissions.size(),
      platform_name(platform),
      is_experimental(platform) ? " (experimental: check the upload before you rely on it)" : "");
  if (cohort.roster) fmt::print("Roster: {} people\n", cohort.roster->people.size());
  if (const auto& shard = cohort.request.shard) {
    fmt::print("Shard {}/{}: {} students\n", shard->index, shard->count, cohort.students.size());
  }
  for (const lms::LabColumn& used : cohort.plan.columns) {
    const std::optional<double>& points = used.column.points;
    fmt::print(
        "Column \"{}\" takes {}{}\n", used.column.title, lms::join(used.labs, " + "),
        points.value_or(0) > 0 ? ", scaled to " + lms::format_number(*points) + " points" : "");
  }
  std::fflush(stdout);
}

void warn_about_class(const cohort::Cohort& cohort) {
  const auto warn = [](const std::string& text) { fmt::print(stderr, "warning: {}\n", text); };
  for (const auto& [lab, problem] : cohort.plan.problems) {
    warn(fmt::format("the marks for {} are not in the upload: {}", lab, problem));
  }
  if (!cohort.lab_question.empty()) warn(cohort.lab_question);
  if (cohort.handed_in.empty()) warn("no file is an answer to any lab; see unmatched.csv");
  if (!cohort.roster) {
    if (cohort.download.platform != lms::Platform::kMoodle) return;
    return warn(
        "Moodle will deliver nothing of feedback.zip: only the grading worksheet tells a group's "
        "number from a student's. Pass it as --roster");
  }
  if (cohort.download.platform == lms::Platform::kBrightspace && cohort.roster->naming.empty()) {
    warn(
        "Brightspace's work is matched by name: export the grades again with first and last names");
  }
}

std::string tally_problems(const cohort::Table& review) {
  std::map<std::string, int> counts;
  for (const lms::Cells& row : review.rows) ++counts[row.at(3)];
  lms::Words parts;
  for (const auto& [problem, count] : counts) parts.push_back(fmt::format("{} {}", count, problem));
  return parts.empty() ? "nothing" : lms::join(parts, ", ");
}

void show_changes(const cohort::Table& changes) {
  if (changes.rows.empty()) return;
  fmt::print("\nMarks that changed since the last run: {}\n", changes.rows.size());
  const auto or_none = [](const std::string& mark) { return mark.empty() ? "none" : mark; };
  for (const lms::Cells& row :
       std::span(changes.rows).first(std::min(changes.rows.size(), kMostRowsShown))) {
    fmt::print("  {} {}: {} -> {} ({})\n", row[0], row[2], or_none(row[3]), or_none(row[4]),
               row[5]);
  }
  if (changes.rows.size() > kMostRowsShown) fmt::print("  and more: changes.csv has them all\n");
}

// Feedback makes a grade record, and Moodle passes over a mark for a record that seems newer.
void show_moodle_steps(const cohort::Outcome& outcome) {
  fmt::print(
      "\nIn Moodle, in this order:\n"
      "  1. Upload grading worksheet: {}. Tick the box \"Allow updating records that have\n"
      "     been modified more recently in Moodle than in the spreadsheet\".\n"
      "  2. Upload multiple feedback files in a zip: feedback.zip.\n",
      outcome.upload_name);
  std::size_t skipped = 0;
  for (const lms::Cells& row : outcome.review.rows) {
    if (row[3] != "moodle-skips") continue;
    if (skipped == 0) fmt::print("Moodle will skip:\n");
    if (++skipped <= kMostRowsShown) fmt::print("  {} {}: {}\n", row[0], row[1], row[4]);
  }
  if (skipped > kMostRowsShown) fmt::print("  and more: needs-review.csv has them all\n");
}

void show_outcome(const cohort::Cohort& cohort, cohort::Outcome outcome) {
  fmt::print("\n{} different answers, of which {} were already graded\n", outcome.answers,
             outcome.reused);
  constexpr const char* kRow = "  {:<18}{:>8}{:>8}{:>12}{:>9}\n";
  fmt::print(kRow, "lab", "passed", "failed", "not graded", "missing");
  for (cohort::LabCount& count : outcome.labs) {
    using grade::Status;
    fmt::print(kRow, count.lab, count.students[Status::kPassed], count.students[Status::kFailed],
               count.students[Status::kNotGraded], count.students[Status::kMissing]);
  }
  show_changes(outcome.changes);
  fmt::print("\nIn {}:\n", report::printable(cohort.request.out.string()));
  const auto list = [](std::string_view file, const std::string& what) {
    fmt::print("  {:<24}{}\n", file, what);
  };
  if (cohort.request.shard)
    return list("results.json",
                fmt::format("this shard only; `{} merge` joins the shards", command_name()));
  list("needs-review.csv", tally_problems(outcome.review));
  if (!outcome.upload_name.empty())
    list(outcome.upload_name, fmt::format("to upload, with {} marks", outcome.upload_marks));
  list("feedback.zip", "feedback as text; feedback/ has it with a page for each answer");
  list("grades.csv", "all marks; results.json has the details");
  list("unmatched.csv",
       fmt::format("unused files and students without work: {}", outcome.unmatched.rows.size()));
  list("summary.txt", "the spread of scores and the common mistakes, without names");
  list("sources/", "what was graded, for MOSS or JPlag");
  if (!outcome.upload_name.empty() && cohort.roster->platform == lms::Platform::kMoodle) {
    show_moodle_steps(outcome);
  }
  std::fflush(stdout);
  warn_about_class(cohort);
}

int finish_class(const cohort::Cohort& cohort, const cohort::Machinery& machinery) {
  introduce_class(cohort);
  const cohort::Outcome outcome = [&] {
    try {
      return cohort::run_cohort(cohort, machinery);
    } catch (const std::runtime_error& error) {
      if (dynamic_cast<const InputError*>(&error) != nullptr) throw;
      throw CannotJudge(
          fmt::format("{}. Finished results are kept, and the same command resumes", error.what()));
    }
  }();
  show_outcome(cohort, outcome);
  if (outcome.without_verdict == 0) return kExitPassed;
  fmt::print(stderr,
             "cdplab: {} results have no mark. needs-review.csv says why, and grading again tries "
             "them again\n",
             outcome.without_verdict);
  return kExitCannotJudge;
}

int run_grade(const Arguments& arguments) {
  const auto jobs = unsigned(arguments.integer("--jobs", 1, 1024, usable_cores()));
  const course::Course course = open_course(with_course_of(arguments, arguments.text("--out")));
  const cohort::Cohort cohort(course, class_request(arguments));
  const auto card = card_for_workers(arguments);
  cohort::prepare_out_folder(cohort);
  const compile::Options options = sandboxed_options(
      arguments, course, {cohort.request.submissions, cohort.request.out / "sources"},
      cohort.request.roster);
  return finish_class(cohort,
                      {.compile = options, .jobs = jobs, .card = card, .progress = show_progress});
}

int run_merge(const Arguments& given) {
  Arguments arguments = with_course_of(given, given.text("--out"));
  for (const std::string& shard : given.all("--from")) arguments = with_course_of(arguments, shard);
  const cohort::Cohort cohort(open_course(arguments), class_request(arguments));
  cohort::prepare_out_folder(cohort);
  return finish_class(cohort, {.jobs = 0});
}

Option from_option() {
  return {.name = "--from",
          .value = "DIR",
          .help = "Also use the results in this --out folder of another run",
          .repeated = true};
}

}  // namespace

Command grade_command() {
  return {
      .name = "grade",
      .summary = "Grade a class, from a platform's download or a folder",
      .options = class_options({
          {.name = "--jobs", .value = "N", .help = "Worker processes (default: one for each core)"},
          {.name = "--shard", .value = "I/N", .help = "Grade only part I of N; see merge"},
          from_option(),
          gpu_option(),
          no_cache_option(),
          no_sandbox_option(),
      }),
      .run = run_grade};
}

Command merge_command() {
  return {.name = "merge",
          .summary = "Join the shards of a class, and write all that grade would",
          .options = class_options({from_option()}),
          .run = run_merge};
}

}  // namespace cdplab::cli
