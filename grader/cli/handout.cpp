/// @file
/// `cdplab handout` and `cdplab init`: a folder of labs for a class, or for oneself.

#include <fmt/core.h>

#include <algorithm>

#include "authoring/handout_files.hpp"
#include "authoring/handout_writer.hpp"
#include "authoring/lab_notebook.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/shell.hpp"
#include "base/words.hpp"
#include "cli/context.hpp"

namespace cdplab::cli {
namespace {

void require_unused(const std::filesystem::path& folder) {
  if (!exists(folder)) return;
  if (exists(folder / authoring::kHandoutRecordName)) {
    throw InputError(folder.string() + " has the labs already; add --update to renew them");
  }
  const auto is_git = [](const auto& entry) { return entry.path().filename() == ".git"; };
  if (!is_directory(folder) ||
      !std::all_of(std::filesystem::directory_iterator(folder), {}, is_git)) {
    throw InputError(folder.string() + " is not an empty folder");
  }
}

/// Leaves only the words of each link to a lesson that the handout does not have.
void unlink_absent_lessons(authoring::CourseFiles& files) {
  for (auto& [path, text] : files) {
    if (path.extension() != ".md") continue;
    for (std::size_t at = 0; (at = text.find("](../", at)) != std::string::npos; ++at) {
      const std::size_t open = text.rfind('[', at);
      const std::size_t close = text.find(')', at);
      if (open == std::string::npos || close == std::string::npos) continue;
      const std::string link = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
      const std::filesystem::path target = (path.parent_path() / link).lexically_normal();
      if (*target.begin() != "labs" || files.contains(target) || target.filename() != "README.md")
        continue;
      text.erase(at, close + 1 - at).erase(open, 1);
      at = open;
    }
  }
}

/// Where the private course is. Git ignores it, so students do not learn that.
constexpr const char* kCourseNote = ".cdplab/course-path";

Arguments with_course_of_handout(const Arguments& arguments) {
  const std::filesystem::path folder = arguments.text("DIR");
  const bool is_noted = arguments.has("--update") && is_regular_file(folder / kCourseNote);
  return with_earlier_course(arguments, folder, is_noted ? read_file(folder / kCourseNote) : "");
}

/// Whether a handout has labs, points or weights that @p course would not have given it.
bool shows_another_course(const std::filesystem::path& folder, const course::Course& course) {
  const TemporaryFolder scratch;
  write_file(scratch.path() / "course.toml", "format = 1\n");
  const course::Course handed_out({.root = folder});
  const course::Course unweighted({.root = folder, .course_file = scratch.path() / "course.toml"});
  const auto marks = [](const course::Course& of) {
    return authoring::export_course_file(of, of.load_all(), grade::Cases::kPublic);
  };
  const auto is_unknown = [&](const course::LabName& lab) {
    return std::ranges::count(course.names(), lab.name, &course::LabName::name) == 0;
  };
  return std::ranges::any_of(handed_out.names(), is_unknown) ||
         (course.options().course_file.empty() && marks(handed_out) != marks(unweighted));
}

void require_its_course(const std::filesystem::path& folder, const authoring::HandoutRecord& before,
                        const course::Course& course) {
  if (!course.options().private_folder.empty()) return;
  if (before.has_private_course ? *before.has_private_course
                                : shows_another_course(folder, course)) {
    throw InputError(fmt::format(
        "{} was made with a course of its own, which this would undo. Name it with --course",
        folder.string()));
  }
}

struct Written {
  std::vector<course::Lab> labs;
  int changed = 0;
  bool has_sources = false;
};

Written write_handout(const course::Course& course, const Arguments& arguments,
                      authoring::Sources sources) {
  const std::filesystem::path folder = arguments.text("DIR");
  if (folder.empty()) throw InputError("DIR needs the name of a folder");
  authoring::HandoutRecord before{.has_all_labs = !arguments.has("--labs")};
  if (arguments.has("--update")) {
    before = authoring::read_handout_record(folder);
  } else {
    require_unused(folder);
  }
  if (sources == authoring::Sources::kLeftOut && before.hashes.contains(".build-and-run")) {
    throw InputError(fmt::format(
        "{} is a course's handout, which its instructor updates with `handout --update`",
        folder.string()));
  }
  if (arguments.has("--update")) require_its_course(folder, before, course);
  Arguments choice = arguments;
  for (const std::string& lab : before.labs) choice.given["--labs"].push_back(lab);
  const bool has_all_labs = before.has_all_labs && !arguments.has("--labs");
  if (has_all_labs) choice.given.erase("--labs");
  const std::vector<course::Lab> labs = chosen_labs(course, choice);

  // All is gathered first, so that a broken lab leaves nothing half written.
  grade::Grader grader(compile_options(arguments));
  authoring::CourseFiles others =
      authoring::common_handout_files(course.options().root, labs, sources);
  authoring::CourseFiles needed = {
      {"course.toml", authoring::export_course_file(course, labs, grade::Cases::kPublic)}};
  authoring::CourseFiles work;
  std::vector<std::string> names;
  for (const course::Lab& lab : labs) {
    others.merge(authoring::student_files(lab));
    work.insert(others.extract(std::filesystem::path("labs") / lab.folder / (lab.name + ".cu")));
    needed.merge(authoring::export_lab(grader, lab, grade::Cases::kPublic));
    names.push_back(lab.name);
  }

  unlink_absent_lessons(others);
  if (arguments.has("--notebooks") || arguments.has("--pip")) {
    for (const course::Lab& lab : labs) {
      const std::filesystem::path home = std::filesystem::path("labs") / lab.folder;
      const auto lesson = others.find(home / "README.md");
      work[home / (lab.name + ".ipynb")] = authoring::lab_notebook(
          lab, lesson == others.end() ? "" : lesson->second, arguments.text("--pip"));
    }
  }

  const auto is_needed = [&](const std::filesystem::path& path) {
    return needed.contains(path) || *path.begin() == "grader" || path == "meson.build" ||
           path == "labs/meson.build";
  };
  for (const auto& [path, text] : needed) others[path] = text;
  for (const auto& file : others) {
    // The writer keeps a copy of one of its own files that was edited.
    const auto is_ours = [&](std::string_view held) {
      const auto written = before.hashes.find(file.first);
      return (written != before.hashes.end() && !written->second.empty()) || held == file.second;
    };
    if (is_needed(file.first)) {
      require_writable(folder / file.first, is_ours, {course.options().course_file});
    }
  }
  authoring::HandoutWriter writer(folder, std::move(before));
  for (const auto& [path, text] : work) writer.give(path, text);
  for (const auto& [path, text] : others) writer.put(path, text, is_needed(path));
  const course::CourseOptions& where = course.options();
  const bool has_private_course = !where.private_folder.empty();
  if (has_private_course) {
    const bool has_own_file =
        is_same_file(where.private_folder / where.course_file.filename(), where.course_file);
    write_file(folder / kCourseNote,
               absolute(has_own_file ? where.course_file : where.private_folder).string());
  }
  return {labs, writer.finish(has_all_labs, names, has_private_course),
          others.contains(".build-and-run")};
}

int run_handout(const Arguments& arguments) {
  const Written written = write_handout(open_course(with_course_of_handout(arguments)), arguments,
                                        authoring::Sources::kIncluded);
  fmt::print("{} has {}; {} changed.\n", arguments.text("DIR"),
             count_of(written.labs.size(), "lab"), count_of(written.changed, "file"));
  if (!written.has_sources) {
    fmt::print("This cdplab came without its sources, so students need an installed one too.\n");
  }
  return kExitPassed;
}

/// For the folder's launcher, since this program may not be on `PATH`.
std::string note_of_this_program() {
  std::string script = "made_by=" + shell_word(program_file().string()) + "\n";
  for (const auto& [name, value] : compiler_variables()) {
    script +=
        fmt::format("[[ ! -x $made_by ]] || export {0}=${{{0}:-{1}}}\n", name, shell_word(value));
  }
  return script;
}

int run_init(const Arguments& arguments) {
  const std::filesystem::path folder = arguments.text("DIR");
  course::CourseOptions options = course_options(with_course_of_handout(arguments));
  // Through the folder's own launcher, an update would only copy the folder onto itself.
  if (is_same_file(options.root, folder)) options.root = shipped_folder();
  const Written written =
      write_handout(course::Course(options), arguments, authoring::Sources::kLeftOut);
  write_file(folder / ".cdplab/made-by.sh", note_of_this_program());
  fmt::print("{} has {}", folder.string(), count_of(written.labs.size(), "lab"));
  if (arguments.has("--update")) {
    fmt::print("; {} changed, and your answers are as they were.\n",
               count_of(written.changed, "file"));
    return kExitPassed;
  }
  fmt::print(". To begin:\n  cd {}\n  {} check\nThe first lesson is labs/{}/README.md.\n",
             shell_word(folder.string()), command_name() == "cdplab" ? "cdplab" : "./cdplab",
             written.labs.front().folder);
  return kExitPassed;
}

std::vector<Option> handout_options(std::string update_help) {
  return {{.name = "DIR", .help = "A new or empty folder", .required = true},
          {"--labs", "A,B", "Only these labs; with --update, these too"},
          {"--notebooks", "", "Also write each lab as a Jupyter notebook"},
          {"--pip", "PACKAGE", "The same, with a cell that installs cdplab from this wheel or URL"},
          {"--update", "", std::move(update_help)}};
}

}  // namespace

Command handout_command() {
  return {"handout", "Write a repository for students, without solutions or hidden cases",
          handout_options("Add or correct labs in an earlier handout, leaving students' files"),
          run_handout};
}

Command init_command() {
  return {"init", "Lay out the labs in a new folder, to work on them",
          handout_options("Renew the lessons and tests in such a folder, leaving your answers"),
          run_init};
}

}  // namespace cdplab::cli
