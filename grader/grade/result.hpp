/// @file
/// The verdict on one answer to one lab. The terminal, JSON and HTML all show this one record.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "course/lab.hpp"
#include "course/views.hpp"
#include "grade/expected.hpp"
#include "model/finding.hpp"
#include "model/run.hpp"

namespace cdplab::grade {

/// A case can be skipped but not missing; a lab the other way round.
enum class Status { kPassed, kFailed, kNotGraded, kMissing, kSkipped };

/// `passed`, `failed`, `not-graded`, `missing` or `skipped`.
[[nodiscard]] std::string_view status_name(Status status);
[[nodiscard]] std::optional<Status> status_named(std::string_view name);

struct CriterionResult {
  std::string name;
  double score = 0;
  double max_score = 0;
  int cases_passed = 0;
};

/// One schedule's run of a case.
struct ScheduleRun {
  Run run;  ///< Its findings include those of the lab's checks.
  /// For each of Job::arrays, the elements that a check found wrong, in order.
  std::vector<std::vector<std::uint32_t>> wrong_elements;
};

/// All that a page needs to draw a case. It is not written to JSON.
struct CaseDetail {
  Job job;
  Expected expected;
  std::vector<ScheduleRun> runs;
  std::size_t shown = 0;  ///< The first run that failed, or else the first.
};

struct CaseResult {
  std::string name;
  std::string about;  ///< Empty for a hidden case.
  bool hidden = false;
  Status status = Status::kSkipped;
  std::vector<std::string> failed_criteria;
  std::vector<std::string> failed_checks;
  /// Null unless Options::keep_runs is set; for a hidden case, Options::reveal_hidden too.
  std::shared_ptr<const CaseDetail> detail;
};

/// A line that the answer printed and the lab did not ask for.
struct DebugLine {
  std::string text;
  int line = 0;  ///< Of the `printf`.
};

struct DebugOutput {
  std::string case_name;  ///< The first public case that failed, or else the first, with output.
  std::vector<DebugLine> lines;
  std::uint64_t omitted = 0;
};

/// What a mark depends on.
struct Provenance {
  std::string source_hash;
  std::string lab_hash;
  std::string seed_hash;
  std::map<std::string, std::string>
      tools;  ///< Versions by name: `cdplab`, `build`, `toolkit`, `gpu`.
};

struct Result {
  std::string lab;  ///< `parent_child`
  std::string title;
  std::string file;  ///< What findings call the source.
  Status status = Status::kNotGraded;
  double score = 0;  ///< Means nothing unless the status is kPassed or kFailed.
  double max_score = 0;
  double work_done = 0;  ///< From 0 to 1: the mean over the cases of the share that each pays.
  bool partial = false;  ///< Only one case or schedule was run, so it is not a mark.
  std::vector<std::string> ran_on;  ///< `simulator`, `gpu`.
  std::vector<CriterionResult> criteria;
  std::vector<Finding> findings;  ///< Errors first, with repeats merged and effects folded.
  std::vector<CaseResult> cases;
  DebugOutput debug_output;
  Provenance provenance;

  /// For excerpts and pictures; not written to JSON.
  std::string source;
  std::vector<course::Parameter> parameters;
  std::vector<course::View> views;
  /// Outputs that no `arrays` check names. The solution's values are only one right answer there.
  std::vector<std::string> uncompared_arrays;

  /// The names of the cases that were run but could not be judged.
  [[nodiscard]] std::vector<std::string> unjudged_cases() const;
  /// It has failed for certain, but some case was too heavy to judge. That case has earned nothing,
  /// so a higher limit could change the score.
  [[nodiscard]] bool is_provisional() const;
  /// Whether the score may go into a gradebook.
  [[nodiscard]] bool has_final_score() const;
};

/// The kinds of its errors and their effects, in order, and then the checks that it fails.
[[nodiscard]] std::vector<std::string> failures_of(const Result& result);

/// A result without a run: a lab that is missing, or one that could not be graded.
[[nodiscard]] Result blank_result(const course::Lab& lab, Status status);

}  // namespace cdplab::grade
