#include "cli/debug_target.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/installation.hpp"
#include "cli/context.hpp"
#include "cli/progress.hpp"
#include "debug/lab_target.hpp"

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

}  // namespace

debug::Target debug_target(const Arguments& arguments) { return target_of_lab(arguments); }

}  // namespace cdplab::cli
