/// @file
/// `cdplab appeal`: grades one student's recorded work again, and shows everything.

#include <fmt/core.h>
#include <sys/stat.h>

#include "base/errors.hpp"
#include "base/installation.hpp"
#include "base/shell.hpp"
#include "cli/class_context.hpp"
#include "cohort/out_folder.hpp"
#include "cohort/results_file.hpp"
#include "grade/grader.hpp"
#include "report/html.hpp"
#include "report/recognise.hpp"

namespace cdplab::cli {
namespace {

std::string verdict_of(const grade::Result& result) {
  if (result.status == grade::Status::kNotGraded) return "not graded";
  return fmt::format("{}, {} of {}{}", status_name(result.status),
                     report::format_score(result.score), report::format_score(result.max_score),
                     result.is_provisional() ? " so far" : "");
}

void show_record(const cohort::RecordedLab& recorded, const course::Lab& lab) {
  const grade::Provenance& provenance = recorded.result.provenance;
  fmt::print("\nFile: {} (SHA-256 {})\n", report::printable(recorded.path), provenance.source_hash);
  if (!recorded.note.empty()) fmt::print("Note: {}\n", report::printable(recorded.note));
  lms::Words tools;
  for (const auto& [tool, version] : provenance.tools) tools.push_back(tool + ' ' + version);
  fmt::print("Recorded: {}, with {}\n", verdict_of(recorded.result), lms::join(tools, ", "));
  if (recorded.override) {
    fmt::print("Override: {} ({})\n", report::format_score(recorded.override->score),
               report::printable(recorded.override->reason));
  }
  if (provenance.lab_hash != lab.hash) {
    fmt::print("The {} has changed since, so this replay may differ.\n",
               provenance.seed_hash != lab.seed_hash ? "seed" : "lab or a weight");
  }
}

int run_appeal(const Arguments& arguments) {
  umask(S_IRWXG | S_IRWXO);
  const std::filesystem::path out = arguments.text("RESULTS");
  // The page shows hidden cases, so it must not pass for a student's.
  const auto page = output_file(arguments, "--html", report::is_page,
                                {out / "feedback", out / "sources", out / cohort::kStateFolder});
  cohort::RecordedStudent student = cohort::read_student(out, arguments.text("STUDENT"));
  // Not CDPLAB_COURSE, which may have been set since.
  Arguments recorded_with = with_course_of(arguments, out);
  recorded_with.given.try_emplace("--course", 1, "");
  const course::Course course(course_options(recorded_with));
  if (arguments.has("LAB")) {
    const std::string wanted = course.find(arguments.text("LAB")).name;
    std::erase_if(student.labs,
                  [&](const cohort::RecordedLab& lab) { return lab.result.lab != wanted; });
  }
  const std::string who = report::printable(fmt::format("{} ({})", student.name, student.id));
  if (student.labs.empty()) throw InputError(who + " has no such answer; see unmatched.csv");

  fmt::print("{}\nThis shows hidden cases: it is for you, not for the student.\n", who);
  grade::Grader grader(sandboxed_options(arguments, course, {out / "sources"}));
  std::vector<grade::Result> replays;
  int status = kExitPassed;
  for (const cohort::RecordedLab& recorded : student.labs) {
    const course::Lab lab = course.load(recorded.result.lab);
    show_record(recorded, lab);
    const grade::Result& replay = replays.emplace_back(
        grader.grade(lab, {recorded.result.source, cohort::display_name(lab)},
                     {.only_case = arguments.text("--case"),
                      .only_schedule = arguments.text("--schedule"),
                      .keep_runs = true,
                      .reveal_hidden = true,
                      .replay_command =
                          command_name() + " appeal " + shell_words({out, student.id, lab.name})}));
    fmt::print("{}", report::format_result(replay, terminal_style(stdout)));
    if (!replay.has_final_score()) status = kExitCannotJudge;
    if (replay.partial) continue;
    const bool same = verdict_of(replay) == verdict_of(recorded.result);
    fmt::print("The replay {} the recorded result.\n", same ? "agrees with" : "DIFFERS from");
    if (!same) status = std::max(status, kExitFailed);
  }
  if (page) page->write(report::results_page(replays, student.name));
  return status;
}

}  // namespace

Command appeal_command() {
  return {.name = "appeal",
          .summary = "Replay one student's result in full, hidden cases included",
          .options =
              {{.name = "RESULTS", .help = "The --out folder of grade", .required = true},
               {.name = "STUDENT", .help = "An id, login, email address or name", .required = true},
               {.name = "LAB", .help = "Only this lab"},
               {.name = "--case", .value = "CASE", .help = "Only this case"},
               {.name = "--schedule", .value = "SCHEDULE", .help = "Only this schedule"},
               {.name = "--html", .value = "FILE", .help = "Also write the replay as a page"},
               no_cache_option(),
               no_sandbox_option()},
          .run = run_appeal};
}

}  // namespace cdplab::cli
