#include "cli/class_context.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"
#include "cohort/assignment.hpp"
#include "compile/sandbox.hpp"

namespace cdplab::cli {

std::vector<Option> class_options(const std::vector<Option>& more) {
  std::vector<Option> options = {
      {.name = "SUBMISSIONS",
       .help = "A platform's download, or a folder for each student",
       .required = true},
      {.name = "--out", .value = "DIR", .help = "Where the results go", .required = true},
      {.name = "--labs",
       .value = "A,B",
       .help = "The labs that the assignment is for, if others were handed in too"},
      {.name = "--roster", .value = "CSV", .help = "The exported gradebook, or a list of students"},
      {.name = "--zero-missing", .help = "Put 0 in the empty cells of students without work"},
      {.name = "--overwrite", .help = "Replace marks that were entered by hand too"},
  };
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

cohort::Request class_request(const Arguments& arguments) {
  cohort::Request request{.submissions = arguments.text("SUBMISSIONS"),
                          .out = arguments.text("--out"),
                          .roster = arguments.text("--roster"),
                          .labs = arguments.items("--labs"),
                          .afresh = arguments.has("--no-cache"),
                          .zero_missing = arguments.has("--zero-missing"),
                          .overwrite = arguments.has("--overwrite")};
  if (request.out.empty()) throw InputError("--out needs the name of a folder");
  if (is_same_file(request.out, request.submissions)) {
    throw InputError("--out must not be the folder of the submissions");
  }
  if (arguments.has("--shard")) request.shard = cohort::parse_shard(arguments.text("--shard"));
  for (const std::string& folder : arguments.all("--from")) {
    if (!std::filesystem::is_directory(folder)) throw InputError("there is no folder " + folder);
    request.from.emplace_back(folder);
  }
  return request;
}

Arguments with_course_of(const Arguments& arguments, const std::filesystem::path& out) {
  return with_earlier_course(arguments, out, cohort::remembered_course(out));
}

Option no_sandbox_option() {
  return {.name = "--no-sandbox",
          .help = "Compile without a sandbox: a submission can then read all that you can"};
}

compile::Options sandboxed_options(const Arguments& arguments, const course::Course& course,
                                   std::vector<std::filesystem::path> secrets,
                                   const std::filesystem::path& roster) {
  compile::Options options = compile_options(arguments);
  options.is_own_work = false;
  if (arguments.has("--no-sandbox")) return options;
  const course::CourseOptions& where = course.options();
  secrets.insert(secrets.end(),
                 {where.root / "solutions", where.private_folder / "solutions", where.course_file});
  std::erase_if(secrets, [](const std::filesystem::path& path) { return !exists(path); });
  options.isolation = compile::Isolation::kSandboxed;
  options.secrets = secrets;
  const compile::Toolkit toolkit = compile::find_toolkit();
  const compile::SandboxChoice choice = compile::choose_sandbox(toolkit, secrets);
  if (choice.method == compile::SandboxMethod::kNone) {
    throw InputError(fmt::format(
        "no sandbox works here, so a submission could read solutions and other students' "
        "work:\n  {}\n"
        "Mend one of these, or accept the risk with --no-sandbox",
        lms::join(choice.problems, "\n  ")));
  }
  try {
    if (exists(roster)) compile::require_out_of_reach(roster, choice.method, toolkit);
  } catch (const CannotJudge& problem) {
    fmt::print(stderr, "warning: a submission that guesses its path could read the roster: {}\n",
               problem.what());
  }
  return options;
}

}  // namespace cdplab::cli
