/// @file
/// `cdplab new`: a lab of one's own, begun as a renamed copy of another.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "authoring/handout_files.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/shell.hpp"
#include "cli/context.hpp"

namespace cdplab::cli {
namespace {

void replace_all(std::string& text, const std::string& old, const std::string& by) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + by.size())) {
    text.replace(at, old.size(), by);
  }
}

/// Renames a lab where it is a file, a target or a command's argument. The same word may also be
/// its kernel or a check, which keep their names so that the copy works as it is.
std::string renamed(std::string text, const course::Lab& from, const course::LabName& to) {
  for (const char* form : {"{}.cu", "{}.skeleton", "{}_solution", "'{}':", "check {}", "hint {}",
                           "build-labs {}", "build-labs/labs/{}"}) {
    replace_all(text, fmt::format(fmt::runtime(form), from.name),
                fmt::format(fmt::runtime(form), to.name));
  }
  replace_all(text, from.folder, to.folder);
  replace_all(text, "Lab " + from.label(), "Lab " + to.label());

  std::string title = to.name;
  std::ranges::replace(title, '_', ' ');
  title[0] = char(std::toupper(static_cast<unsigned char>(title[0])));
  replace_all(text, fmt::format("title = \"{}\"", from.title),
              fmt::format("title = \"{}\"", title));
  replace_all(text, fmt::format("# {} {}", from.label(), from.title),
              fmt::format("# {} {}", to.label(), title));
  return text;
}

/// @param given `prefix_sum`, or with a label of its own, `14_prefix_sum`.
/// @param is_private Whether it goes into a private folder, where it may reuse one of our labels.
course::LabName name_new_lab(const course::CourseOptions& options, const std::string& given,
                             bool is_private) {
  const std::vector<course::LabName> labs = course::find_labs(options.root, options.private_folder);
  const int next = std::ranges::max(labs, {}, &course::LabName::number).number + 1;
  std::optional<course::LabName> lab = course::lab_of_folder(given);
  if (!lab) lab = course::lab_of_folder(fmt::format("{:02}_{}", next, given));
  if (!lab) {
    throw InputError(
        "a lab's name is lower-case letters, digits and _, such as prefix_sum; a "
        "number up to 99 may go first: 14_prefix_sum");
  }
  for (const course::LabName& other : labs) {
    const bool is_alike = other.name == lab->name || other.label() == lab->label();
    if (other.folder == lab->folder || (is_alike && other.is_private == is_private)) {
      throw InputError(fmt::format("there is a lab {} already", other.folder));
    }
  }
  return *lab;
}

authoring::CourseFiles all_files_of(const course::Lab& lab) {
  if (lab.files.solution.empty()) {
    throw InputError(
        fmt::format("{} has no solution here, so it cannot be copied; use an installed cdplab, or "
                    "that of a checkout",
                    lab.name));
  }
  authoring::CourseFiles files = authoring::student_files(lab);
  const std::filesystem::path solutions = std::filesystem::path("solutions") / lab.folder;
  const auto add = [&](const std::filesystem::path& folder, const std::filesystem::path& file) {
    if (!file.empty()) files[folder / file.filename()] = read_file(file);
  };
  for (const course::InputFile& file : lab.input_files) {
    if (file.path.parent_path().filename() == lab.folder) files[file.path] = file.content;
  }
  add(solutions, lab.files.solution);
  add(solutions, lab.files.hidden_cases);
  add(solutions, lab.files.equivalent_mutants);
  for (const std::filesystem::path& file : lab.files.right_answers) add(solutions / "right", file);
  for (const std::filesystem::path& file : lab.files.slow_answers) add(solutions / "slow", file);
  for (const std::filesystem::path& file : lab.files.wrong_answers) add(solutions / "wrong", file);
  return files;
}

int run_new(const Arguments& arguments) {
  course::CourseOptions options = course_options(arguments);
  const std::filesystem::path home =
      options.private_folder.empty() ? options.root : options.private_folder;
  if (is_installed(home)) {
    throw InputError(fmt::format("say which folder your own labs go in: {} new {} --course DIR",
                                 command_name(), shell_word(arguments.text("NAME"))));
  }
  if (!exists(home)) options.private_folder.clear();  // It is about to be made.
  const bool has_tracks = course::Course(options).settings().has("track");
  options.follows_tracks = false;
  const course::Course course(options);
  const course::LabName lab = name_new_lab(options, arguments.text("NAME"), home != options.root);
  const course::Lab from = course.load(arguments.text("--from", "parent_child"));

  authoring::CourseFiles files;
  for (const auto& [path, text] : all_files_of(from)) {
    const std::filesystem::path target = home / renamed(path, from, lab);
    require_writable(target);
    files[target] = authoring::is_text_file(path) ? renamed(text, from, lab) : text;
  }
  for (const auto& [path, text] : files) write_file(path, text);

  fmt::print("Made {} and {}, as a copy of {}.\n", display_path(home / "labs" / lab.folder),
             display_path(home / "solutions" / lab.folder), from.folder);
  if (has_tracks) {
    fmt::print("Add \"{}\" to a [[track]] in {}.\n", lab.name,
               display_path(course.options().course_file));
  }
  fmt::print("Change it step by step, as {} tells, and after each step run:\n",
             manual_page("authoring.md"));
  fmt::print(
      "  {} verify {}{}\n", command_name(), lab.name,
      arguments.has("--course") ? " --course " + shell_word(arguments.text("--course")) : "");
  return kExitPassed;
}

}  // namespace

Command new_command() {
  return {"new",
          "Begin a lab of your own, in the private course folder if one is given",
          {{.name = "NAME", .help = "Such as prefix_sum", .required = true},
           {"--from", "LAB", "The lab to copy; parent_child if left out"}},
          run_new};
}

}  // namespace cdplab::cli
