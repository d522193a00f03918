/// @file
/// `cdplab slurm`: grades a class as a job array, and merges it.

#include "cohort/slurm.hpp"

#include <fmt/core.h>

#include "base/environment.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "cli/class_context.hpp"
#include "cohort/out_folder.hpp"

namespace cdplab::cli {
namespace {

namespace fs = std::filesystem;

// The jobs run in another folder, and perhaps without this environment.
lms::Words job_command(const char* command, const Arguments& arguments,
                       const course::Course& course) {
  const course::CourseOptions& where = course.options();
  lms::Words words = {"env", "CDPLAB_ROOT=" + absolute(where.root).string()};
  // As it was given, since it may name a course file.
  if (const fs::path given = environment_variable("CDPLAB_COURSE"); !given.empty()) {
    words.push_back("CDPLAB_COURSE=" + absolute(given).string());
  }
  for (const auto& [name, value] : compiler_variables()) {
    words.push_back(fmt::format("{}={}", name, value));
  }
  words.insert(words.end(), {program_file(), command, fs::absolute(arguments.text("SUBMISSIONS"))});
  for (const char* path : {"--roster", "--course"}) {
    if (arguments.has(path)) words.insert(words.end(), {path, fs::absolute(arguments.text(path))});
  }
  if (arguments.has("--labs")) words.insert(words.end(), {"--labs", arguments.text("--labs")});
  for (const char* flag : {"--zero-missing", "--overwrite"}) {
    if (arguments.has(flag)) words.emplace_back(flag);
  }
  return words;
}

int run_slurm(const Arguments& given) {
  const Arguments arguments = with_course_of(given, given.text("--out"));
  const course::Course course = open_course(arguments);
  cohort::SlurmPlan plan{.out = fs::absolute(arguments.text("--out")),
                         .shards = std::size_t(arguments.integer("--shards", 1, 1000, 1)),
                         .jobs = unsigned(arguments.integer("--jobs", 1, 1024, 1)),
                         .grade_command = job_command("grade", arguments, course),
                         .merge_command = job_command("merge", arguments, course),
                         .sbatch_options = arguments.rest};
  plan.grade_command.insert(plan.grade_command.end(), {"--gpu", arguments.text("--gpu", "auto")});
  for (const char* flag : {"--no-cache", "--no-sandbox"}) {
    if (arguments.has(flag)) plan.grade_command.emplace_back(flag);
  }
  if (!arguments.has("--dry-run") && !find_program("sbatch")) {
    throw InputError("sbatch is not on PATH. Run this on a cluster's login node, or use grade");
  }
  // A mistake in the input shows here, and not in every shard's log an hour later.
  const cohort::Cohort cohort(course, class_request(arguments));
  cohort::prepare_out_folder(cohort);
  OutputFolder folder = cohort::out_files(cohort);
  const cohort::SlurmScripts scripts = write_slurm_scripts(plan, folder);
  if (arguments.has("--dry-run")) {
    fmt::print("Wrote {} and {}, and submitted nothing\n", display_path(scripts.grade),
               display_path(scripts.merge));
    return kExitPassed;
  }
  const fs::path log = fs::path(scripts.merge).replace_extension(".log");
  remove(log);
  const std::string array = submit_shards(plan, scripts);
  fmt::print("Job array {} grades {} students in {} shards\n", array, cohort.students.size(),
             plan.shards);
  std::fflush(stdout);
  const cohort::MergeJob merge = submit_merge(plan, scripts, array, arguments.has("--wait"));
  if (!arguments.has("--wait")) {
    fmt::print("Job {} then merges them, and reports in {}\n", merge.id, display_path(log));
    return kExitPassed;
  }
  if (!exists(log)) throw CannotJudge(fmt::format("the merge, job {}, did not run", merge.id));
  fmt::print("{}", read_file(log));
  return merge.status == kExitPassed || merge.status == kExitBadInput ? merge.status
                                                                      : kExitCannotJudge;
}

}  // namespace

Command slurm_command() {
  return {.name = "slurm",
          .summary = "Grade a class as a Slurm job array; options after -- go to sbatch",
          .options = class_options({
              {.name = "--shards", .value = "N", .help = "Tasks in the array", .required = true},
              {.name = "--jobs", .value = "N", .help = "Cores for each task (default: 1)"},
              {.name = "--wait", .help = "Wait for the merge, and show its report"},
              {.name = "--dry-run", .help = "Only write the job scripts"},
              gpu_option(),
              no_cache_option(),
              no_sandbox_option(),
          }),
          .run = run_slurm,
          .takes_rest = true};
}

}  // namespace cdplab::cli
