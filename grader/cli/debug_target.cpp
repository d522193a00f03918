#include "cli/debug_target.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/installation.hpp"
#include "base/output.hpp"
#include "cli/context.hpp"
#include "cli/progress.hpp"
#include "cli/run.hpp"
#include "debug/lab_target.hpp"
#include "debug/program_target.hpp"

namespace cdplab::cli {
namespace {

course::Lab lab_to_debug(const course::Course& course, const Arguments& arguments) {
  if (arguments.has("LAB")) return course.load(arguments.text("LAB"));
  if (arguments.has("--file")) {
    const std::string stem = std::filesystem::path(arguments.text("--file")).stem().string();
    if (std::ranges::count(course.names(), stem, &course::LabName::name) > 0)
      return course.load(stem);
  } else if (std::optional<course::Lab> next = Progress(course).first_unfinished(course)) {
    return std::move(*next);
  }
  throw InputError(fmt::format("say which lab: {} debug LAB", command_name()));
}

debug::Target target_of_lab(const Arguments& arguments) {
  if (arguments.all("LAB").size() > 1 || !arguments.rest.empty())
    throw InputError("debug takes one lab, or the .cu files and arguments of one program");
  debug::LabRequest request{.lab = lab_to_debug(open_own_course(arguments), arguments),
                            .only_case = arguments.text("--case"),
                            .only_schedule = arguments.text("--schedule"),
                            .compile_options = compile_options(arguments),
                            .threads = check_threads()};
  request.path = arguments.text("--file", request.lab.files.work.string());
  request.answer = arguments.has("--file") ? read_answer(request.path) : read_work(request.lab);
  return debug::lab_target(request);
}

debug::Target target_of_program(const Arguments& arguments) {
  if (arguments.has("--file") || arguments.has("--case"))
    throw InputError("--file and --case are for a lab; name it in place of the source");
  const execute::ProgramSettings settings = program_settings(arguments);
  return debug::program_target(
      compile::build_program(program_request(arguments, arguments.all("LAB"))), settings,
      arguments.text("--input"));
}

/// An editor names whatever file is open, which may be the lesson. A lab's `main.cu` is a program.
std::optional<std::string> lab_that_holds(const std::filesystem::path& file,
                                          const Arguments& arguments) {
  const std::filesystem::path folder = absolute(file).lexically_normal().parent_path();
  if (arguments.all("LAB").size() > 1 || !exists(folder / "lab.toml")) return std::nullopt;
  const course::Lab lab = open_own_course(arguments).load(folder.filename().string());
  const bool is_program = file.extension() == ".cu" && file.filename() != lab.files.work.filename();
  if (is_program) return std::nullopt;
  if (file.extension() == ".cu" && !is_same_file(file, lab.files.work)) {
    throw InputError(
        fmt::format("that is not this course's own {0}; use: {1} debug {0} --file FILE", lab.name,
                    command_name()));
  }
  return lab.name;
}

}  // namespace

debug::Target debug_target(const Arguments& arguments) {
  const std::filesystem::path first = arguments.text("LAB");
  if (!first.has_extension() && !is_regular_file(first)) return target_of_lab(arguments);
  const std::optional<std::string> lab = lab_that_holds(first, arguments);
  if (!lab) return target_of_program(arguments);
  Arguments by_name = arguments;
  by_name.given["LAB"] = {*lab};
  return target_of_lab(by_name);
}

}  // namespace cdplab::cli
