/// @file
/// `cdplab gradescope` and `cdplab prairielearn`, and `cdplab autograde`, which their packages run.

#include "cohort/autograder.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include "base/errors.hpp"
#include "cli/class_context.hpp"
#include "cohort/packages.hpp"

namespace cdplab::cli {
namespace {

namespace fs = std::filesystem;

bool is_gradescope_package(std::string_view bytes) {
  return lms::holds(lms::own_zip_paths(bytes), "run_autograder");
}

// The entry script leaves such results first, in case the grader is killed.
bool is_platform_result(std::string_view text) {
  return text.find("\"output_format\": ") != text.npos || text.find("\"gradable\": ") != text.npos;
}

int run_gradescope(const Arguments& arguments) {
  umask(S_IRWXG | S_IRWXO);
  const fs::path out = arguments.text("FILE");
  if (out.extension() != ".zip") throw InputError("the package's name must end in .zip");
  const OutputFile package(out, is_gradescope_package);
  const course::Course course = open_course(arguments);
  const std::vector<course::Lab> labs = chosen_labs(course, arguments);
  grade::Grader grader(compile_options(arguments));
  lms::ZipWriter zip;
  for (const auto& [path, text] : cohort::gradescope_package(
           grader, course, labs, {.sandboxed = !arguments.has("--no-sandbox")})) {
    zip.add(path, text, cohort::is_script(text));
  }
  package.write(zip.finish());
  double points = 0;
  for (const course::Lab& lab : labs) points += lab.points;
  fmt::print(
      "Upload {} under Configure Autograder, and set the autograder's points to {}.\n"
      "It holds the hidden cases, so keep it from students.\n",
      display_path(out), report::format_score(points));
  return kExitPassed;
}

int run_prairielearn(const Arguments& arguments) {
  umask(S_IRWXG | S_IRWXO);
  const fs::path out = arguments.text("DIR");
  const course::Course course = open_course(arguments);
  grade::Grader grader(compile_options(arguments));
  const cohort::PackageOptions options{.sandboxed = !arguments.has("--no-sandbox"),
                                       .image = arguments.text("--image", "cdplab-grader")};
  cohort::write_prairielearn_package(
      out, cohort::prairielearn_package(grader, course, chosen_labs(course, arguments), options),
      {course.options().course_file, course.options().private_folder, course.options().root});
  fmt::print(
      "Build and push the image:\n  docker build -t {0} {1}\n  docker push {0}\n"
      "Then copy {2} into your course. The questions hold the hidden cases; the image does not.\n",
      options.image, display_path(out / "image"), display_path(out / "questions"));
  return kExitPassed;
}

int run_autograde(const Arguments& arguments) {
  const fs::path folder = arguments.text("COURSE");
  const course::Course course({.root = folder});
  const std::vector<course::Lab> labs = course.load_all();
  const lms::Match match = lms::match_folder(arguments.text("SUBMISSION"), cohort::signs_of(labs));
  compile::Options options = sandboxed_options(arguments, course, {folder});
  options.cache.clear();
  grade::Grader grader(options);

  std::map<std::string, grade::Result> results;
  std::vector<cohort::Standing> standings;
  for (const course::Lab& lab : labs) {
    cohort::Standing& standing = standings.emplace_back();
    standing = {.lab = &lab, .answer = match.answer_to(lab.name)};
    if (standing.answer == nullptr) continue;
    standing.result = &(results[lab.name] =
                            grader.grade(lab, {standing.answer->text, cohort::display_name(lab)}));
    if (standing.result->has_final_score()) standing.mark = standing.result->score;
  }
  const bool gradescope = arguments.text("PLATFORM") == "gradescope";
  OutputFile(arguments.text("RESULTS"), is_platform_result)
      .write(gradescope ? cohort::gradescope_results(standings, match)
                        : cohort::prairielearn_results(standings, match));
  return kExitPassed;
}

Option package_labs_option() {
  return {.name = "--labs", .value = "A,B", .help = "The labs to include (default: all)"};
}

}  // namespace

Command gradescope_command() {
  return {.name = "gradescope",
          .summary = "Write a Gradescope autograder",
          .options = {{.name = "FILE", .help = "The zip to write", .required = true},
                      package_labs_option(),
                      no_sandbox_option()},
          .run = run_gradescope};
}

Command prairielearn_command() {
  return {.name = "prairielearn",
          .summary = "Write a PrairieLearn external grader, with a question for each lab",
          .options = {{.name = "DIR", .help = "The folder to write", .required = true},
                      {.name = "--image",
                       .value = "NAME",
                       .help = "What you will call the Docker image (default: cdplab-grader)"},
                      package_labs_option(),
                      no_sandbox_option()},
          .run = run_prairielearn};
}

Command autograde_command() {
  return {
      .name = "autograde",
      .summary = "Grade one submission for the platform that calls",
      .options = {{.name = "PLATFORM", .required = true, .choices = {"gradescope", "prairielearn"}},
                  {.name = "COURSE", .required = true},
                  {.name = "SUBMISSION", .required = true},
                  {.name = "RESULTS", .required = true},
                  no_sandbox_option()},
      .run = run_autograde,
      .hidden = true};
}

}  // namespace cdplab::cli
