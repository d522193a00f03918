#include "cohort/slurm.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/process.hpp"
#include "base/shell.hpp"

namespace cdplab::cohort {
namespace {

// The logs' names are relative, because sbatch would expand a `%` in the folder's.
MergeJob sbatch(const lms::Words& options, const std::filesystem::path& script) {
  Command command{.argv = {"sbatch", "--parsable"}, .folder = script.parent_path()};
  command.argv.insert(command.argv.end(), options.begin(), options.end());
  command.argv.push_back(script);
  const Finished finished = run_program(command);
  const std::string id = lms::tidy(finished.out.substr(0, finished.out.find(';')));
  if (!lms::all_digits(id)) throw CannotJudge("sbatch refused the job: " + lms::tidy(finished.err));
  return {.id = id, .status = finished.exit.status};
}

// `--array=1-20%4` lets only four shards run at once. It must not make twenty merges.
lms::Words without_array(const lms::Words& options) {
  lms::Words kept;
  for (std::size_t i = 0; i < options.size(); ++i) {
    const std::string& option = options[i];
    if (option == "-a" || option == "--array") {
      ++i;
    } else if (!option.starts_with("-a") && !option.starts_with("--array=")) {
      kept.push_back(option);
    }
  }
  return kept;
}

}  // namespace

SlurmScripts write_slurm_scripts(const SlurmPlan& plan, OutputFolder& files) {
  const std::filesystem::path folder = plan.out / "shards";
  SlurmScripts scripts{.grade = folder / "grade.sh", .merge = folder / "merge.sh"};
  files.claim("shards/merge.sh");
  // Slurm writes the logs, so they count as ours if the scripts were there.
  if (!files.lists("shards/merge.sh")) {
    require_writable(folder / "merge.log");
    for (std::size_t shard = 1; shard <= plan.shards; ++shard) {
      require_writable(folder / fmt::format("grade-{}.log", shard));
    }
  }
  // The count is written out: SLURM_ARRAY_TASK_COUNT shrinks when some shards are run again.
  files.write("shards/grade.sh",
              fmt::format(R"(#!/bin/sh
#SBATCH --job-name=cdplab-grade
#SBATCH --array=1-{shards}
#SBATCH --cpus-per-task={jobs}
#SBATCH --output=grade-%a.log
exec {command} --jobs {jobs} \
  --shard "$SLURM_ARRAY_TASK_ID/{shards}" --out {folder}/"$SLURM_ARRAY_TASK_ID" --from {out}
)",
                          fmt::arg("shards", plan.shards), fmt::arg("jobs", plan.jobs),
                          fmt::arg("command", shell_words(plan.grade_command)),
                          fmt::arg("folder", shell_words({folder})),
                          fmt::arg("out", shell_words({plan.out}))));
  files.write("shards/merge.sh",
              fmt::format(R"(#!/bin/sh
#SBATCH --job-name=cdplab-merge
#SBATCH --output=merge.log
exec {} --out {}
)",
                          shell_words(plan.merge_command), shell_words({plan.out})));
  return scripts;
}

std::string submit_shards(const SlurmPlan& plan, const SlurmScripts& scripts) {
  return sbatch(plan.sbatch_options, scripts.grade).id;
}

MergeJob submit_merge(const SlurmPlan& plan, const SlurmScripts& scripts, const std::string& array,
                      bool wait) {
  lms::Words options = without_array(plan.sbatch_options);
  // The log must be where we look for it, and SBATCH_* variables outrank the script's lines.
  options.insert(options.end(),
                 {"--dependency=afterany:" + array,
                  "--chdir=" + scripts.merge.parent_path().string(), "--output=merge.log"});
  if (wait) options.emplace_back("--wait");
  return sbatch(options, scripts.merge);
}

}  // namespace cdplab::cohort
