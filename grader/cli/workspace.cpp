#include "cli/workspace.hpp"

#include <fmt/core.h>

#include "authoring/handout_writer.hpp"
#include "base/environment.hpp"
#include "base/errors.hpp"
#include "base/installation.hpp"
#include "base/output.hpp"
#include "base/shell.hpp"

namespace cdplab::cli {
namespace {

namespace fs = std::filesystem;

/// Empty if there is none, or `CDPLAB_ROOT` decides. A private course folder has no launcher.
fs::path enclosing_lab_folder() {
  if (!environment_variable("CDPLAB_ROOT").empty()) return {};
  std::error_code unreadable;
  for (fs::path folder = fs::current_path(unreadable);; folder = folder.parent_path()) {
    if (is_regular_file(folder / "cdplab", unreadable) && is_directory(folder / "labs", unreadable))
      return folder;
    if (!folder.has_relative_path()) return {};
  }
}

}  // namespace

course::CourseOptions course_options(const Arguments& arguments) {
  course::CourseOptions options;
  const fs::path given = arguments.text("--course", environment_variable("CDPLAB_COURSE"));
  if (is_regular_file(given)) {
    options.course_file = given;
    options.private_folder = absolute(given).parent_path();
  } else {
    options.private_folder = given;
  }
  return options;
}

Arguments with_earlier_course(Arguments arguments, const fs::path& folder,
                              const fs::path& earlier) {
  if (arguments.has("--course") || earlier.empty()) return arguments;
  if (!exists(earlier)) {
    throw InputError(fmt::format(
        "{} was made with the course {}, which is gone. Say where it is now with --course",
        folder.string(), earlier.string()));
  }
  fmt::print(stderr, "Using --course {}, as before\n", shell_word(earlier.string()));
  arguments.given["--course"] = {earlier.string()};
  return arguments;
}

course::Course open_course(const Arguments& arguments) {
  course::Course course(course_options(arguments));
  const course::CourseOptions& where = course.options();
  const fs::path here = enclosing_lab_folder();
  if (is_directory(here / "solutions") && !here.empty() && !is_same_file(here, where.root) &&
      !is_same_file(here, where.private_folder)) {
    fmt::print(stderr, "warning: this uses the labs in {}. For those in {}, run {}\n",
               where.root.string(), here.string(), shell_word((here / "cdplab").string()));
  }
  if (exists(where.root / authoring::kHandoutRecordName) &&
      !exists(where.private_folder / "solutions")) {
    fmt::print(stderr,
               "warning: {} is a student's copy, without solutions or hidden cases. To teach, run "
               "an installed cdplab, or that of a checkout\n",
               where.root.string());
  }
  return course;
}

fs::path own_root() {
  const fs::path here = enclosing_lab_folder();
  return here.empty() ? course::default_root() : here;
}

course::CourseOptions own_course_options(const Arguments& arguments) {
  course::CourseOptions options = course_options(arguments);
  options.root = own_root();
  return options;
}

course::Course open_own_course(const Arguments& arguments) {
  const course::CourseOptions options = own_course_options(arguments);
  if (is_installed(options.root) && options.private_folder.empty() && !arguments.has("--file")) {
    fmt::print(stderr,
               "You are not in a folder of labs, so these are the installed ones: do not edit "
               "them.\nGo to your own, or make one with: {} init my-labs\n\n",
               command_name());
  }
  return course::Course(options);
}

bool is_installed(const fs::path& root) { return is_same_file(root, installed_folder()); }

fs::path state_folder(const course::Course& course) {
  const course::CourseOptions& where = course.options();
  fs::path beside_labs = where.root / ".cdplab";
  if (!is_installed(where.root) || exists(beside_labs)) return beside_labs;
  return (where.private_folder.empty() ? user_cache_folder() : where.private_folder) / ".cdplab";
}

}  // namespace cdplab::cli
