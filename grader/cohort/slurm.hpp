/// @file
/// Submits the shards of a class as a Slurm job array, and the merge as a job after it.
#pragma once

#include <filesystem>
#include <string>

#include "base/output.hpp"
#include "base/shell.hpp"
#include "lms/text.hpp"

namespace cdplab::cohort {

using cdplab::shell_words;

/// Every path in it is absolute.
struct SlurmPlan {
  std::filesystem::path out;
  std::size_t shards = 1;
  unsigned jobs = 1;         ///< Cores for each shard.
  lms::Words grade_command;  ///< Without `--out`, `--shard` and `--jobs`.
  lms::Words merge_command;  ///< Without `--out`.
  lms::Words sbatch_options;
};

struct SlurmScripts {
  std::filesystem::path grade;
  std::filesystem::path merge;
};

/// Writes them in `shards/` of the folder for results, where the logs go too.
[[nodiscard]] SlurmScripts write_slurm_scripts(const SlurmPlan& plan, OutputFolder& files);

/// @return The id of the job array.
/// @throws CannotJudge with sbatch's own words if it refuses.
[[nodiscard]] std::string submit_shards(const SlurmPlan& plan, const SlurmScripts& scripts);

struct MergeJob {
  std::string id;
  int status = 0;  ///< Its exit status, if it was waited for.
};

/// It runs after the array, however the shards end: those that did not finish are then not graded.
[[nodiscard]] MergeJob submit_merge(const SlurmPlan& plan, const SlurmScripts& scripts,
                                    const std::string& array, bool wait);

}  // namespace cdplab::cohort
