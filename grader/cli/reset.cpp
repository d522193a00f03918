/// @file
/// `cdplab reset`: restores a lab's skeleton, and keeps what it replaces.

#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "cli/context.hpp"

namespace cdplab::cli {
namespace {

/// Not a `.cu` file, so that it never competes with the answer in a repository that is handed in.
std::filesystem::path unused_backup(const course::Course& course, const course::Lab& lab) {
  for (int number = 1;; ++number) {
    std::filesystem::path backup =
        state_folder(course) / "backups" / fmt::format("{}.{}.bak", lab.name, number);
    if (!exists(backup)) return backup;
  }
}

int run_reset(const Arguments& arguments) {
  const course::Course course = open_own_course(arguments);
  const course::Lab lab = course.load(arguments.text("LAB"));
  if (lab.files.skeleton.empty()) {
    throw InputError(
        fmt::format("there is no labs/{}/{}.skeleton to restore", lab.folder, lab.name));
  }
  const std::string shown = display_path(lab.files.work);
  if (exists(lab.files.work)) {
    const std::string work = read_file(lab.files.work);
    if (work == lab.skeleton) {
      fmt::print("{} is the skeleton already.\n", shown);
      return kExitPassed;
    }
    const std::filesystem::path backup = unused_backup(course, lab);
    write_file(backup, work);
    fmt::print("Your version is kept in {}\n", display_path(backup));
  }
  write_file(lab.files.work, lab.skeleton);
  fmt::print("{} is the skeleton again.\n", shown);
  return kExitPassed;
}

}  // namespace

Command reset_command() {
  return {"reset",
          "Restore a lab's skeleton, keeping a backup of your file",
          {{.name = "LAB", .help = "The lab to start again", .required = true}},
          run_reset};
}

}  // namespace cdplab::cli
