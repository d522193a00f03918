/// @file
/// `cdplab list`: the labs and the student's progress.

#include <fmt/core.h>

#include <algorithm>

#include "base/installation.hpp"
#include "cli/context.hpp"
#include "cli/progress.hpp"

namespace cdplab::cli {
namespace {

std::string standing_text(Standing standing, double score, const course::Lab& lab,
                          const report::Style& style) {
  const std::string marks =
      fmt::format("{}/{}", report::format_score(score), report::format_score(lab.points));
  switch (standing) {
    case Standing::kPassed: return paint("passed " + marks, report::Color::kGreen, style);
    case Standing::kFailed: return paint("failed " + marks, report::Color::kRed, style);
    case Standing::kUnchecked: return paint("edited, not checked", report::Color::kYellow, style);
    default: return "not started";
  }
}

int run_list(const Arguments& arguments) {
  const course::Course course = open_own_course(arguments);
  const std::vector<course::Lab> labs = course.load_all();
  const report::Style style = report::style_for(stdout);
  std::size_t name_width = 0;
  std::size_t title_width = 0;
  for (const course::Lab& lab : labs) {
    name_width = std::max(name_width, lab.name.size());
    title_width = std::max(title_width, lab.title.size());
  }

  Progress progress(course);
  const course::Lab* next = nullptr;
  int passed = 0;
  std::string track;
  for (const course::Lab& lab : labs) {
    const Standing standing = progress.standing(lab);
    if (standing == Standing::kPassed) ++passed;
    if (standing != Standing::kPassed && next == nullptr) next = &lab;
    if (lab.track != track) {
      track = lab.track;
      fmt::print(
          "{}{}", &lab == labs.data() ? "" : "\n",
          track.empty() ? "" : paint(report::printable(track), report::Color::kBold, style) + "\n");
    }
    fmt::print("{}  {:<{}}  {:<{}}  {}\n", lab.label(), lab.name, name_width,
               report::printable(lab.title), title_width,
               standing_text(standing, progress.of(lab).score, lab, style));
  }
  fmt::print("\n{} of {} passed.", passed, labs.size());
  if (next != nullptr && !is_installed(course.options().root)) {
    fmt::print(" Next: read {}, then run {} check", lesson_path(*next), command_name());
  }
  fmt::print("\n");
  return kExitPassed;
}

}  // namespace

Command list_command() { return {"list", "Show the labs and your progress", {}, run_list}; }

}  // namespace cdplab::cli
