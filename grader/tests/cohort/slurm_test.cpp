// Submits to a stand-in for sbatch, which notes its arguments.
#include <gtest/gtest.h>

#include "base/environment.hpp"
#include "base/files.hpp"
#include "base/process.hpp"
#include "support.hpp"

namespace cdplab::cohort {
namespace {

namespace fs = std::filesystem;

std::string sbatch_calls(const std::vector<std::string>& options) {
  const TemporaryFolder scratch;
  const fs::path& top = scratch.path();
  write_file(top / "sbatch",
             "#!/bin/sh\necho \"$*\" | sed 's|/[^ ]*/||g' >>\"$0.calls\"\necho '77;east'\n");
  fs::permissions(top / "sbatch", fs::perms::owner_all);
  write_file(top / "class/ivo/dfs.cu", "__global__ void dfs() {}");
  Command command{
      .argv = {built_program(), "slurm", "class", "--out", "out", "--shards", "8", "--"},
      .folder = top,
      .environment = {{"CDPLAB_ROOT", CDPLAB_SOURCE_DIR},
                      {"PATH", top.string() + ':' + environment_variable("PATH")}}};
  command.argv.insert(command.argv.end(), options.begin(), options.end());
  const Finished finished = run_program(command);
  return finished.exit.succeeded() ? read_file(top / "sbatch.calls") : finished.err;
}

constexpr const char* kMergeCall =
    "--parsable --time=15 --dependency=afterany:77 --chdir=shards --output=merge.log merge.sh\n";

TEST(Slurm, RunsOneMergeHoweverTheArrayIsThrottled) {
  const std::string start = "--parsable --time=15 ";
  EXPECT_EQ(sbatch_calls({"--time=15"}), start + "grade.sh\n" + kMergeCall);
  EXPECT_EQ(sbatch_calls({"--time=15", "--array=1-8%2"}),
            start + "--array=1-8%2 grade.sh\n" + kMergeCall);
  EXPECT_EQ(sbatch_calls({"--time=15", "--array", "3"}),
            start + "--array 3 grade.sh\n" + kMergeCall);
  EXPECT_EQ(sbatch_calls({"-a", "3", "--time=15"}),
            std::string("--parsable -a 3 --time=15 grade.sh\n") + kMergeCall);
  EXPECT_EQ(sbatch_calls({"--time=15", "-a3"}), start + "-a3 grade.sh\n" + kMergeCall);
}

}  // namespace
}  // namespace cdplab::cohort
