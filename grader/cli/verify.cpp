/// @file
/// `cdplab verify`: proves that each lab tells right answers from wrong ones.

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "authoring/idle_answers.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/shell.hpp"
#include "cli/context.hpp"
#include "cli/progress.hpp"

namespace cdplab::cli {
namespace {

/// The words of a wrong answer's `// expect: race launch-count` lines.
std::vector<std::string> expected_failures(const std::string& source) {
  constexpr std::string_view kMark = "// expect:";
  std::vector<std::string> names;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(kMark)) continue;
    std::ranges::replace(line, ',', ' ');
    std::istringstream words(line.substr(kMark.size()));
    for (std::string word; words >> word;) names.push_back(word);
  }
  return names;
}

class LabVerifier {
 public:
  LabVerifier(const course::Lab& lab, grade::Grader& grader, std::function<gpu::Card*()> card,
              std::string course)
      : lab_(lab), grader_(grader), card_(std::move(card)), course_(std::move(course)) {}

  /// @return Whether all is well.
  bool verify() {
    if (lab_.files.lesson.empty()) complain("there is no lesson, README.md");
    if (lab_.hints.empty()) complain("lab.toml has no [[hint]]");
    if (lab_.files.solution.empty()) {
      complain(fmt::format("there is no solutions/{}/{}.cu", lab_.folder, lab_.name));
    } else if (verify_right(lab_.files.solution)) {
      verify_skeleton();
      verify_idle_answers();
      for (const std::filesystem::path& file : lab_.files.right_answers) verify_right(file);
      for (const std::filesystem::path& file : lab_.files.slow_answers) verify_slow(file);
      for (const std::filesystem::path& file : lab_.files.wrong_answers) verify_wrong(file);
    }

    const std::size_t slow = lab_.files.slow_answers.size();
    const bool is_sound = complaints_.empty();
    fmt::print("{} {}: solution, skeleton, {} right{} and {} wrong answers{}\n{}",
               paint(is_sound ? "ok    " : "FAILED",
                     is_sound ? report::Color::kGreen : report::Color::kRed, style_),
               lab_.folder, lab_.files.right_answers.size(),
               slow == 0 ? "" : fmt::format(", {} slow", slow), lab_.files.wrong_answers.size(),
               card_name_.empty() ? "" : "; right ones also on the " + card_name_, complaints_);
    std::fflush(stdout);
    return is_sound;
  }

 private:
  void complain(const std::string& complaint) {
    complaints_ += report::wrap("  - ", report::printable(complaint), style_.width);
  }

  void complain(const std::string& complaint, const grade::Result& result) {
    complain(result.file + " " + complaint);
    complaints_ += "\n" + report::format_result(result, style_) + "\n";
  }

  [[nodiscard]] std::string replay_command(const std::filesystem::path& file) const {
    std::vector<std::string> words = {"check", lab_.name, "--file", display_path(file)};
    if (!course_.empty()) words.insert(words.end(), {"--course", course_});
    return command_name() + " " + shell_words(words);
  }

  grade::Result grade_file(const std::filesystem::path& file, grade::Cases cases) {
    return grader_.grade(lab_, read_answer(file),
                         {.cases = cases,
                          .threads = check_threads(),
                          .reveal_hidden = true,
                          .replay_command = replay_command(file),
                          .card = cases == grade::Cases::kAll ? card_ : nullptr});
  }

  bool verify_right(const std::filesystem::path& file) {
    const grade::Result result = grade_file(file, grade::Cases::kAll);
    if (result.provenance.tools.contains("gpu")) card_name_ = result.provenance.tools.at("gpu");
    if (result.status != grade::Status::kPassed) {
      complain("should pass, and does not", result);
      return false;
    }
    if (std::ranges::count(result.findings, Kind::kGpuDisagrees, &Finding::kind) > 0) {
      complain("passes on the simulator but not on the GPU", result);
    }
    return true;
  }

  void verify_skeleton() {
    if (lab_.files.skeleton.empty()) {
      complain(fmt::format("there is no {0}.skeleton; make it a copy of {0}.cu as handed out",
                           lab_.name));
      return;
    }
    if (lab_.skeleton.find("TODO") == std::string::npos) {
      complain("the skeleton has no TODO that says where to begin");
    }
    const grade::Result result = grade_file(lab_.files.skeleton, grade::Cases::kPublic);
    if (result.ran_on.empty()) {
      complain("should compile and run", result);
    } else if (result.status != grade::Status::kFailed || result.score != 0) {
      complain("should fail a public case and score 0", result);
    }
  }

  void verify_idle_answers() {
    for (const authoring::IdleAnswer& idle : authoring::idle_answers(lab_)) {
      const grade::Result result =
          grader_.grade(lab_, {idle.source, "idle.cu"}, {.threads = check_threads()});
      if (result.ran_on.empty()) complain("is cdplab's own trial answer, and should run", result);
      if (result.score <= authoring::kMostForIdling * result.max_score) continue;
      complain(fmt::format(
          "an answer that only {} earns {} of {}, and may earn a tenth at most; check all that "
          "the solution computes, and add cases with more work",
          idle.does, report::format_score(result.score), report::format_score(result.max_score)));
    }
  }

  void verify_slow(const std::filesystem::path& file) {
    const grade::Result result = grade_file(file, grade::Cases::kPublic);
    const bool loses_only_speed = std::ranges::all_of(result.criteria, [](const auto& each) {
      return (each.score < each.max_score) == (each.name == course::kSpeedCriterion);
    });
    if (result.status != grade::Status::kFailed || !loses_only_speed) {
      complain("should lose marks for speed, and for nothing else", result);
    }
  }

  void verify_wrong(const std::filesystem::path& file) {
    const grade::Result result = grade_file(file, grade::Cases::kPublic);
    if (result.status != grade::Status::kFailed) {
      complain("should fail a public case; add one that catches it", result);
      return;
    }
    const std::vector<std::string> failures = grade::failures_of(result);
    const std::vector<std::string> expected = expected_failures(result.source);
    if (expected.empty() && result.ran_on.empty()) {
      complain("does not compile; if that is its point, add `// expect: compile-error`", result);
    }
    for (const std::string& name : expected) {
      if (std::ranges::count(failures, name) > 0) continue;
      complain(fmt::format("{} should fail with {}, but fails with {}", result.file, name,
                           fmt::join(failures, ", ")));
    }
  }

  const course::Lab& lab_;
  grade::Grader& grader_;
  std::function<gpu::Card*()> card_;
  std::string course_;
  report::Style style_ = terminal_style(stdout);
  std::string complaints_;
  std::string card_name_;
};

int run_verify(const Arguments& arguments) {
  const course::Course course = open_course(arguments);
  grade::Grader grader(compile_options(arguments));
  const std::function<gpu::Card*()> card = card_source(arguments);
  bool is_sound = true;
  for (const course::Lab& lab : chosen_labs(course, arguments)) {
    is_sound = LabVerifier(lab, grader, card, arguments.text("--course")).verify() && is_sound;
  }
  return is_sound ? kExitPassed : kExitFailed;
}

}  // namespace

Command verify_command() {
  return {"verify",
          "Check that solutions pass, and that skeletons and wrong answers fail",
          {{.name = "LAB", .help = "If left out, every lab", .repeated = true},
           {"--labs", "A,B", "The same, as a list"},
           gpu_option(),
           no_cache_option()},
          run_verify};
}

}  // namespace cdplab::cli
