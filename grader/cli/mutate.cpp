/// @file
/// `cdplab mutate`: makes small mistakes in each solution, and sees whether its lab notices.

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "authoring/mutation/fate.hpp"
#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "base/words.hpp"
#include "cli/context.hpp"
#include "cli/progress.hpp"

namespace cdplab::cli {
namespace {

using authoring::mutation::Fate;
using authoring::mutation::Judged;
using authoring::mutation::Mutant;

/// What the lab's author must do about a mutant. Empty if nothing.
std::string objection_to(const Judged& judged, bool is_listed) {
  if (judged.fate == Fate::kNotGraded) return fmt::format("is not graded ({})", judged.detail);
  if (judged.fate == Fate::kKilledOnlyByHidden) {
    return fmt::format("fails only a hidden case ({}); add a public one like it", judged.detail);
  }
  if (is_listed == (judged.fate == Fate::kSurvived)) return "";
  if (!is_listed) return "survives; add a case or a check, or list it in mutants.toml";
  if (judged.fate == Fate::kNotCompiled) return "is listed in mutants.toml, but does not compile";
  return fmt::format("is listed in mutants.toml, but fails ({})", judged.detail);
}

class LabMutator {
 public:
  LabMutator(const course::Lab& lab, grade::Grader& grader, const Arguments& arguments)
      : lab_(lab), grader_(grader), arguments_(arguments) {}

  /// @return Whether all is well.
  bool mutate() {
    constexpr int kAll = std::numeric_limits<int>::max();
    const auto sample = std::size_t(arguments_.integer("--sample", 1, kAll, kAll));
    require_right_solution();
    const std::vector<Mutant> all = authoring::mutation::mutants_of(lab_.solution);
    for (const std::string& name : listed_) {
      if (std::ranges::count(all, name, &Mutant::name) > 0) continue;
      complain("mutants.toml lists a mutant that the solution does not have", name);
    }
    const std::vector<Mutant> chosen = authoring::mutation::sample_of(all, sample);
    for (const Mutant& mutant : chosen) judge(mutant);
    print_summary(chosen.size(), all.size());
    return complaints_.empty();
  }

 private:
  /// Every mutant of a solution that fails would seem to be killed.
  void require_right_solution() {
    if (!lab_.files.solution.empty() &&
        judge_mutant(grader_, lab_, Mutant{.source = lab_.solution}, check_threads()).fate ==
            Fate::kSurvived) {
      return;
    }
    throw InputError(fmt::format("{0} has no solution that passes; `{1} verify {0}` says why",
                                 lab_.name, command_name()));
  }

  void judge(const Mutant& mutant) {
    const Judged judged = judge_mutant(grader_, lab_, mutant, check_threads());
    std::string objection = objection_to(judged, listed_.contains(mutant.name));
    if (objection.empty()) {
      ++settled_[judged.fate];
      if (arguments_.has("--verbose")) print_settled(mutant, judged);
      return;
    }
    ++open_;
    if (arguments_.has("--out")) {
      const std::filesystem::path folder = arguments_.text("--out");
      const auto file = write_numbered(folder / (lab_.name + '_'), ".cu", mutant.source);
      objection += ". It is in " + display_path(file);
    }
    complain(fmt::format("a mutant of line {} {}", mutant.line, objection), mutant.name);
  }

  /// A name is never wrapped, so that it can be copied.
  void complain(const std::string& complaint, const std::string& name) {
    complaints_ += report::wrap("  - ", report::printable(complaint + ":"), style_.width);
    complaints_ += fmt::format("      {}\n", report::printable(name));
  }

  static void print_settled(const Mutant& mutant, const Judged& judged) {
    const char* otherwise = judged.fate == Fate::kSurvived ? "equivalent" : "does not compile";
    fmt::print("{:6} {}\n         {}\n", mutant.line, report::printable(mutant.name),
               judged.fate == Fate::kKilled ? judged.detail : otherwise);
  }

  void print_summary(std::size_t judged, std::size_t all) {
    const bool is_sound = complaints_.empty();
    fmt::print("{} {}: {}{}, {} killed, {} equivalent, {} not compiled{}\n{}",
               paint(is_sound ? "ok    " : "FAILED",
                     is_sound ? report::Color::kGreen : report::Color::kRed, style_),
               lab_.folder, judged == all ? "" : fmt::format("{} of ", judged),
               count_of(all, "mutant"), settled_[Fate::kKilled], settled_[Fate::kSurvived],
               settled_[Fate::kNotCompiled],
               open_ == 0 ? "" : fmt::format(", {} to look at", open_), complaints_);
    std::fflush(stdout);
  }

  const course::Lab& lab_;
  grade::Grader& grader_;
  const Arguments& arguments_;
  std::set<std::string> listed_ = authoring::mutation::listed_equivalents(lab_);
  report::Style style_ = terminal_style(stdout);
  std::map<Fate, int> settled_;
  int open_ = 0;
  std::string complaints_;
};

int run_mutate(const Arguments& arguments) {
  const course::Course course = open_course(arguments);
  grade::Grader grader(compile_options(arguments));
  bool is_sound = true;
  for (const course::Lab& lab : chosen_labs(course, arguments)) {
    is_sound = LabMutator(lab, grader, arguments).mutate() && is_sound;
  }
  return is_sound ? kExitPassed : kExitFailed;
}

}  // namespace

Command mutate_command() {
  return {"mutate",
          "Make small mistakes in the solutions, and check that the public cases catch them",
          {{.name = "LAB", .help = "If left out, every lab", .repeated = true},
           {"--sample", "N", "Judge only N mutants of each lab, the same ones each time"},
           {"--out", "DIR", "Write each mutant that needs a look into this folder"},
           {"--verbose", "", "Also show the other mutants, and what kills each"},
           no_cache_option()},
          run_mutate};
}

}  // namespace cdplab::cli
