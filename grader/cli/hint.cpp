/// @file
/// `cdplab hint`: the next hint for what is failing now.

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "base/installation.hpp"
#include "cli/context.hpp"
#include "cli/progress.hpp"

namespace cdplab::cli {
namespace {

/// For a failure that the lab has no hint for, such as a compile error.
std::string hint_from(const Finding& first, const course::Lab& lab) {
  // Its own fix is to ask for a hint.
  if (first.kind == Kind::kNotStarted) {
    return fmt::format("Read {}, and begin at the first TODO.", lesson_path(lab));
  }
  const std::vector<Label> places = places_of(first);
  const int line = places.empty() ? 0 : places.front().where.line;
  return fmt::format("Begin with the first error{}: {}{}{}",
                     line > 0 ? fmt::format(", on line {}", line) : "", first.message,
                     first.fix.empty() ? "" : ". The usual fix: ", first.fix);
}

bool fits_a_failed_case(const course::Hint& hint, const grade::Result& result) {
  return hint.cases.empty() ||
         std::ranges::any_of(result.cases, [&](const grade::CaseResult& each) {
           return each.status == grade::Status::kFailed &&
                  std::ranges::count(hint.cases, each.name) > 0;
         });
}

/// A hint about a mere effect would send the student to a line that is right.
bool is_only_an_effect(const std::string& failure, const grade::Result& result) {
  const std::optional<Kind> kind = kind_named(failure);
  return kind && std::ranges::count(result.findings, *kind, &Finding::kind) == 0;
}

/// In the order of the findings, so that the first hint is for the first error.
std::vector<std::string> hints_for(const course::Lab& lab, const grade::Result& result) {
  std::vector<std::string> hints;
  const auto add = [&](const course::Hint& hint) {
    if (hint.text.empty() || !fits_a_failed_case(hint, result)) return;
    if (std::ranges::count(hints, hint.text) == 0) hints.push_back(hint.text);
  };
  for (const std::string& failure : grade::failures_of(result)) {
    if (is_only_an_effect(failure, result)) continue;
    for (const course::Hint& hint : lab.hints) {
      if (std::ranges::count(hint.when, failure) > 0) add(hint);
    }
    if (failure == kind_name(Kind::kNotStarted) && !hints.empty()) return hints;
  }
  for (const course::Hint& hint : lab.hints) {
    if (hint.when.empty() && !result.ran_on.empty()) add(hint);
  }
  if (hints.empty() && !result.findings.empty())
    hints.push_back(hint_from(result.findings.front(), lab));
  return hints;
}

/// So that the hints are read against the right data.
void print_failed_case(const grade::Result& result) {
  const auto failed =
      std::ranges::find(result.cases, grade::Status::kFailed, &grade::CaseResult::status);
  if (failed == result.cases.end() || result.findings.empty() ||
      result.findings.front().kind == Kind::kNotStarted) {
    return;
  }
  const std::string about = failed->hidden ? "hidden" : failed->about;
  const std::string text = fmt::format("The first case that fails is {}{}.", failed->name,
                                       about.empty() ? "" : " (" + about + ")");
  fmt::print("{}\n", report::wrap("", report::printable(text), report::style_for(stdout).width));
}

void print_hint(const std::vector<std::string>& hints, std::size_t index) {
  const report::Style style = report::style_for(stdout);
  const std::string heading = fmt::format("Hint {} of {}", index + 1, hints.size());
  std::string text = hints[index];
  std::ranges::replace(text, '\n', ' ');
  fmt::print("{}\n{}\n", paint(heading, report::Color::kBold, style),
             report::wrap("  ", report::printable(text), style.width));
}

int run_hint(const Arguments& arguments) {
  const course::Course course = open_own_course(arguments);
  Progress progress(course);
  const std::optional<course::Lab> lab =
      arguments.has("LAB") ? course.load(arguments.text("LAB")) : progress.first_unfinished(course);
  if (!lab) {
    fmt::print("You have passed every lab.\n");
    return kExitPassed;
  }
  const bool is_own_work = !arguments.has("--file");
  const grade::Answer answer =
      is_own_work ? read_work(*lab) : read_answer(arguments.text("--file"));
  const grade::Result result =
      grade::Grader(compile_options(arguments)).grade(*lab, answer, {.threads = check_threads()});
  if (result.status == grade::Status::kNotGraded) {
    throw CannotJudge(fmt::format("see {} check {}", command_name(), lab->name));
  }
  if (is_own_work) progress.record(*lab, result);
  if (result.status == grade::Status::kPassed) {
    fmt::print("{} passes, so it needs no hint.\n", lab->name);
    return kExitPassed;
  }

  const std::vector<std::string> hints = hints_for(*lab, result);
  print_failed_case(result);
  for (std::size_t index = 0; index < hints.size(); ++index) {
    if (!progress.of(*lab).hints_seen.insert(sha256(hints[index]).substr(0, 12)).second) continue;
    progress.save();
    print_hint(hints, index);
    if (index + 1 < hints.size()) {
      fmt::print("For the next: {}\n", is_own_work
                                           ? fmt::format("{} hint {}", command_name(), lab->name)
                                           : "the same command again");
    }
    return kExitPassed;
  }
  for (std::size_t index = 0; index < hints.size(); ++index) print_hint(hints, index);
  fmt::print("That is every hint for what fails now. See also \"If you are stuck\" in {}\n",
             lesson_path(*lab));
  return kExitPassed;
}

}  // namespace

Command hint_command() {
  return {"hint",
          "Get the next hint for what is failing now",
          {{"LAB", "", "If left out, the first unfinished one"},
           {"--file", "FILE", "Look at this file instead of the lab's own"}},
          run_hint};
}

}  // namespace cdplab::cli
