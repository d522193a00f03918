/// @file
/// `cdplab check`: grades the student's own work, once or at each save.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "base/errors.hpp"
#include "base/installation.hpp"
#include "base/shell.hpp"
#include "cli/context.hpp"
#include "cli/dashboard.hpp"
#include "cli/profile.hpp"
#include "cli/progress.hpp"
#include "report/brief.hpp"
#include "report/html.hpp"
#include "report/json.hpp"
#include "report/recognise.hpp"

namespace cdplab::cli {
namespace {

int check_exit_status(const std::vector<grade::Result>& results) {
  const auto any = [&](grade::Status status) {
    return std::ranges::count(results, status, &grade::Result::status) > 0;
  };
  if (any(grade::Status::kNotGraded)) return kExitCannotJudge;
  return any(grade::Status::kFailed) ? kExitFailed : kExitPassed;
}

class Checker {
 public:
  explicit Checker(const Arguments& arguments)
      : arguments_(arguments),
        page_(output_file(arguments, "--html", report::is_page)),
        course_(open_own_course(arguments)),
        grader_(compile_options(arguments)),
        card_(card_source(arguments)) {}

  int check_once() { return check(labs_to_check()); }

  /// Polls, since Windows drives under WSL and network folders tell of no changes.
  int watch() {
    constexpr std::chrono::milliseconds kPause(200);
    const std::vector<course::Lab> first = labs_to_check();
    const bool follows_saves = !arguments_.has("LAB") && !arguments_.has("--file");
    const std::vector<course::Lab> watched = follows_saves ? course_.load_all() : first;
    std::vector<std::string> texts;
    texts.reserve(watched.size());
    for (const course::Lab& lab : watched) texts.push_back(text_now(lab).value_or(""));
    if (Screen::is_available() && !arguments_.has("--json")) dashboard_.emplace(arguments_);
    redraw(first);
    while (!dashboard_ || dashboard_->wait(kPause)) {
      if (!dashboard_) std::this_thread::sleep_for(kPause);
      for (std::size_t index = 0; index < watched.size(); ++index) {
        const std::optional<std::string> text = text_now(watched[index]);
        if (!text || *text == texts[index]) continue;
        texts[index] = *text;
        try {
          redraw({watched[index]});
        } catch (const InputError& error) {
          dashboard_ ? dashboard_->tell(error.what())
                     : fmt::print(stderr, "cdplab: {}\n", error.what());
        }
      }
    }
    return kExitPassed;
  }

 private:
  [[nodiscard]] std::filesystem::path file_of(const course::Lab& lab) const {
    return arguments_.text("--file", lab.files.work.string());
  }

  [[nodiscard]] bool is_own_work(const course::Lab& lab) const {
    std::error_code absent;
    return !arguments_.has("--file") || equivalent(file_of(lab), lab.files.work, absent);
  }

  /// Nothing while an editor has the file moved away or emptied to save it.
  [[nodiscard]] std::optional<std::string> text_now(const course::Lab& lab) const {
    try {
      std::string text = read_answer(file_of(lab)).source;
      return text.empty() ? std::nullopt : std::optional(std::move(text));
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  std::vector<course::Lab> labs_to_check() {
    if (arguments_.has("--all")) {
      if (arguments_.has("LAB") || arguments_.has("--file") || arguments_.has("--case")) {
        throw InputError("--all checks every lab's own file, so it takes no lab, file or case");
      }
      return course_.load_all();
    }
    if (arguments_.has("LAB")) return {course_.load(arguments_.text("LAB"))};
    if (arguments_.has("--file")) {
      const std::string stem = std::filesystem::path(arguments_.text("--file")).stem().string();
      if (std::ranges::count(course_.names(), stem, &course::LabName::name) == 0) {
        throw InputError(fmt::format("say which lab that file answers: {} check LAB --file FILE",
                                     command_name()));
      }
      return {course_.load(stem)};
    }
    if (auto next = Progress(course_).first_unfinished(course_)) return {std::move(*next)};
    return course_.load_all();
  }

  [[nodiscard]] grade::Answer answer_to(const course::Lab& lab) const {
    return arguments_.has("--file") ? read_answer(file_of(lab)) : read_work(lab);
  }

  grade::Result grade_lab(const course::Lab& lab, const std::string& only_case) {
    grade::Options options{.only_case = only_case,
                           .only_schedule = arguments_.text("--schedule"),
                           .threads = check_threads(),
                           .keep_runs = !arguments_.has("--json") || arguments_.has("--html"),
                           .replay_command = command_name() + " check " + lab.name,
                           .card = card_,
                           .command = command_name()};
    for (const char* option : {"--file", "--course"}) {
      if (!arguments_.has(option)) continue;
      options.replay_command += fmt::format(" {} {}", option, shell_word(arguments_.text(option)));
    }
    grade::Result result = grader_.grade(lab, answer_to(lab), options);
    if (is_own_work(lab)) Progress(course_).record(lab, result);
    return result;
  }

  int check(const std::vector<course::Lab>& labs) {
    const bool as_text = !arguments_.has("--json");
    std::vector<grade::Result> results;
    for (const course::Lab& lab : labs) {
      results.push_back(grade_lab(lab, arguments_.text("--case")));
      if (!as_text) continue;
      if (arguments_.has("--brief")) {
        const grade::Result& result = results.back();
        fmt::print("{}{}: {}\n", report::format_brief(result.findings, result.file), lab.name,
                   status_name(result.status));
        continue;
      }
      fmt::print("{}{}", results.size() > 1 ? "\n" : "",
                 report::format_result(results.back(), terminal_style(stdout)));
      if (results.back().status == grade::Status::kPassed && !results.back().partial) {
        fmt::print("{}", estimate_line(grader_, lab, answer_to(lab)));
      }
    }
    if (!as_text) fmt::print("{}", report::results_document(results));
    if (as_text && !arguments_.has("--brief"))
      fmt::print("{}", next_step(labs.back(), results.back()));
    if (page_) {
      page_->write(report::results_page(results));
      fmt::print(stderr, "The page is in {}\n", arguments_.text("--html"));
    }
    return check_exit_status(results);
  }

  /// A line, or nothing.
  std::string next_step(const course::Lab& lab, const grade::Result& result) {
    if (!is_own_work(lab)) return "";
    if (result.status == grade::Status::kFailed && result.score > 0 && !dashboard_)
      return fmt::format("Stuck? {} hint {}\n", command_name(), result.lab);
    if (result.status != grade::Status::kPassed || result.partial) return "";
    const std::optional<course::Lab> next = Progress(course_).first_unfinished(course_);
    return next ? fmt::format("Next: {} ({})\n", next->title, lesson_path(*next))
                : "You have passed every lab.\n";
  }

  /// Of several labs, the dashboard shows the first that does not pass.
  void redraw(const std::vector<course::Lab>& labs) {
    if (!dashboard_) {
      check(labs);
      std::fflush(stdout);
      return fmt::print(stderr, "\nWatching for the next save. Ctrl-C stops.\n");
    }
    dashboard_->tell("Checking...");
    for (const course::Lab& lab : labs) {
      const grade::Result result = grade_lab(lab, arguments_.text("--case"));
      if (result.status == grade::Status::kPassed && &lab != &labs.back()) continue;
      if (page_) page_->write(report::results_page(std::vector{result}));
      return dashboard_->show({result, next_step(lab, result), is_own_work(lab),
                               [this, lab](const std::string& in_case) {
                                 return grade_lab(lab, in_case).debug_output;
                               }});
    }
  }

  const Arguments& arguments_;
  std::optional<OutputFile> page_;
  course::Course course_;
  grade::Grader grader_;
  std::function<gpu::Card*()> card_;
  std::optional<Dashboard> dashboard_;
};

int run_check(const Arguments& arguments) {
  if (arguments.has("--brief") && arguments.has("--json"))
    throw InputError("--brief and --json are two forms of the result; choose one");
  Checker checker(arguments);
  if (!arguments.has("--watch")) show_status_when_slow();
  return arguments.has("--watch") ? checker.watch() : checker.check_once();
}

}  // namespace

Command check_command() {
  return {"check",
          "Grade your own work",
          {{"LAB", "", "parent_child, 03_parent_child or 3; if left out, the first unfinished one"},
           {"--all", "", "Check every lab"},
           {"--file", "FILE", "Check this file in place of the lab's own"},
           brief_option(),
           {"--json", "", "Print the result as JSON"},
           {"--html", "FILE", "Also write a page that draws the runs"},
           {"--watch", "", "Check again at each save"},
           {"--case", "CASE", "Run only this case, and show all that it prints"},
           {"--schedule", "SCHEDULE", "Run only this schedule, such as children-first or random:7"},
           gpu_option(),
           no_cache_option()},
          run_check};
}

}  // namespace cdplab::cli
