/// @file
/// `cdplab reset`: restores a lab's skeleton, and keeps what it replaces.

#include <fmt/core.h>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "cli/context.hpp"

namespace cdplab::cli {
namespace {

int run_reset(const Arguments& arguments) {
  const course::Course course = open_own_course(arguments);
  const course::Lab lab = course.load(arguments.text("LAB"));
  if (lab.files.skeleton.empty()) {
    throw InputError(
        fmt::format("there is no labs/{}/{}.skeleton to restore", lab.folder, lab.name));
  }
  const std::string shown = display_path(lab.files.work);
  const std::string work = exists(lab.files.work) ? read_file(lab.files.work) : "";
  if (!work.empty()) {
    if (work == lab.skeleton) {
      fmt::print("{} is the skeleton already.\n", shown);
      return kExitPassed;
    }
    // Not a `.cu` file, so that it never competes with the answer in a repository that is handed
    // in.
    const std::filesystem::path backup =
        write_numbered(state_folder(course) / "backups" / (lab.name + '.'), ".bak", work);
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
