/// @file
/// `cdplab pack`: the file that a student hands in.

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "cli/context.hpp"
#include "cohort/cohort.hpp"
#include "lms/source_text.hpp"

namespace cdplab::cli {
namespace {

bool is_started(const course::Lab& lab) {
  return exists(lab.files.work) &&
         lms::bare_code(read_file(lab.files.work)) != lms::bare_code(lab.skeleton);
}

std::vector<course::Lab> labs_to_pack(const Arguments& arguments, const course::Course& course,
                                      std::vector<course::Lab> labs) {
  lms::Words wanted;
  for (const std::string& name : arguments.items("LAB")) wanted.push_back(course.find(name).name);
  std::erase_if(labs, [&](const course::Lab& lab) {
    return wanted.empty() ? !is_started(lab) : !lms::holds(wanted, lab.name);
  });
  if (labs.empty())
    throw InputError("there is nothing to hand in: no lab's file differs from its skeleton");
  return labs;
}

// Reads the zip as class grading will, and says what would go wrong there.
std::string objection(const course::Lab& lab, const lms::Match& match) {
  const lms::Answer* answer = match.answer_to(lab.name);
  if (answer == nullptr || !answer->path.ends_with(lab.name + ".cu"))
    return "it would not be taken for this lab";
  if (answer->text.size() > lms::kSourceBytes) return "it is larger than the 1 MiB that is graded";
  if (answer->untouched) return "it is still the skeleton";
  return "";
}

bool is_packed(std::string_view bytes, const course::Course& course) {
  const lms::Words paths = lms::own_zip_paths(bytes);
  return !paths.empty() && std::ranges::all_of(paths, [&](const std::string& path) {
    return std::ranges::any_of(
        course.names(), [&](const course::LabName& lab) { return path == lab.name + ".cu"; });
  });
}

int run_pack(const Arguments& arguments) {
  const std::filesystem::path out = arguments.text("--out", "submission.zip");
  if (out.extension() != ".zip") throw InputError("the name after --out must end in .zip");
  const course::Course course = open_own_course(arguments);
  const OutputFile file_to_hand_in(
      out, [&](std::string_view bytes) { return is_packed(bytes, course); });
  const std::vector<course::Lab> all = course.load_all();
  const std::vector<course::Lab> labs = labs_to_pack(arguments, course, all);

  lms::ZipWriter zip;
  for (const course::Lab& lab : labs) zip.add(lab.name + ".cu", read_file(lab.files.work));
  const std::string bytes = zip.finish();
  const TemporaryFolder trial;
  write_file(trial.path() / "submission.zip", bytes);
  const lms::Match match = lms::match_folder(trial.path(), cohort::signs_of(all));

  for (const course::Lab& lab : labs) {
    const std::string file = display_path(lab.files.work);
    if (const std::string reason = objection(lab, match); !reason.empty()) {
      throw InputError(fmt::format("{} is not packed: {}", file, reason));
    }
    if (!lms::holds(lms::kernels_defined(match.answer_to(lab.name)->text), lab.kernel)) {
      fmt::print(stderr, "warning: {} does not seem to define the kernel {}\n", file, lab.kernel);
    }
  }
  file_to_hand_in.write(bytes);
  fmt::print("Hand in {}. It holds:\n", report::printable(out.string()));
  for (const course::Lab& lab : labs)
    fmt::print("  {:<18}{}\n", lab.name, display_path(lab.files.work));
  fmt::print("Packing does not grade: {} check LAB shows the mark.\n", command_name());
  return kExitPassed;
}

}  // namespace

Command pack_command() {
  return {.name = "pack",
          .summary = "Write the file to hand in",
          .options = {{.name = "LAB",
                       .help = "The labs to pack (default: all that you have started)",
                       .repeated = true},
                      {.name = "--out",
                       .value = "FILE",
                       .help = "The zip to write (default: submission.zip)"}},
          .run = run_pack};
}

}  // namespace cdplab::cli
