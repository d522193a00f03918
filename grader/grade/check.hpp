/// @file
/// A lab's rules are small named checks over a Run. The general ones are in `checks/`, and `rules/`
/// runs those that are written in Lua.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/words.hpp"
#include "course/lab.hpp"
#include "explain/elements.hpp"
#include "grade/expected.hpp"
#include "grade/printed_line.hpp"
#include "model/run.hpp"

namespace cdplab::grade {

class Check;
struct RuleVerdict;

/// One finished run of one case, beside what the reference did.
struct Evidence {
  const course::Lab& lab;
  const course::Case& of;
  const Expected& expected;
  const Run& run;
  std::vector<Line> lines = lines_of(run);
  /// Only for a check that needs counters. The run is then that of the optimised code.
  const Profile* profile = nullptr;
  /// A script answers all that a Check is asked in one call, so its answers are kept here.
  mutable std::map<const Check*, std::shared_ptr<const RuleVerdict>> rule_verdicts;

  [[nodiscard]] double scalar(std::string_view name) const { return lab.scalar(of, name); }
  /// @throws CannotJudge if they were not recorded.
  [[nodiscard]] const Counters& reference_counters() const;
  /// Whether a write leaves its element other than it was before the run. An atomic that only
  /// looks, such as adding 0, does not.
  [[nodiscard]] bool changes_input(const ArrayAccess& write) const;
  /// For Finding::element. explain::describe() puts it into words.
  [[nodiscard]] Element element(const course::Parameter& array, std::int64_t index,
                                std::string member = "") const;
  /// A label at a line of the answer, for Finding::labels.
  [[nodiscard]] Label label(Site site, std::string text) const;
  /// Adds a label that says who @p does something at a line, and notes that grid's launch path.
  void point(Finding& finding, Site site, const ThreadRef& thread, std::string_view does) const;
  /// `thread 3 of block 0 of add_one`
  [[nodiscard]] std::string who(const ThreadRef& thread) const;
};

using Findings = std::vector<Finding>;

/// Made once for an answer and shared by threads. A check may assume nothing of the run but that it
/// finished. It reports a mistake once, counting the rest in Finding::repeats. The grader adds the
/// case and the replay command, and keeps the findings of hidden cases from students.
class Check {
 public:
  virtual ~Check() = default;

  /// What its errors count against, unless lab.toml gives another `criterion`.
  [[nodiscard]] virtual std::string criterion() const { return course::kLaunchesCriterion; }

  /// Asks for what the check needs, such as Trace::kAll of an array.
  virtual void prepare(Job& /*job*/) const {}

  /// If so, it judges one run of the optimised code for each case, with Evidence::profile.
  [[nodiscard]] virtual bool needs_counters() const { return false; }

  [[nodiscard]] virtual Findings judge(const Evidence& evidence) const = 0;

  /// Of a check whose usual criterion is the result: how much of the case's work a run has done,
  /// from 0 to 1. Nothing if the case has no work to do. See work_done.hpp for the usual measure.
  /// @param is_right Whether judge() found no error.
  [[nodiscard]] virtual std::optional<double> work_done(const Evidence& evidence,
                                                        bool is_right) const;

  /// Asked of a run that judge() has failed: whether one grid does all the work that the lab is
  /// about sharing out. Then the criterion earns nothing, even in cases that cannot show this.
  [[nodiscard]] virtual bool is_left_to_one_grid(const Evidence& /*evidence*/) const {
    return false;
  }

  /// Like judge(), for a run on a GPU, which has only arrays, and output without threads or order.
  [[nodiscard]] virtual Findings judge_on_card(const Evidence& /*evidence*/) const { return {}; }

  /// For a report to mark: the elements of one of Job::arrays that this check finds wrong.
  [[nodiscard]] virtual std::vector<std::uint32_t> wrong_elements(const Evidence& /*evidence*/,
                                                                  std::size_t /*array*/) const {
    return {};
  }

  /// If no check of a lab does, whatever an answer prints is shown as debugging output.
  [[nodiscard]] virtual bool judges_output() const { return false; }
};

/// Reports bad settings through Settings::fail, and starts with Settings::allow_only.
using CheckMaker = std::unique_ptr<Check> (*)(const course::Settings& settings,
                                              const course::Lab& lab);

/// What one check makes of one run.
struct Judgement {
  Findings findings;
  bool is_left_to_one_grid = false;  ///< Never without an error.
};

struct NamedCheck {
  std::string name;
  std::string criterion;
  std::unique_ptr<Check> check;
  std::string fix;                 ///< The instructor's own sentence, if there is one.
  std::vector<std::string> cases;  ///< Those that it judges; empty for all.

  [[nodiscard]] bool applies_to(const course::Case& of) const;

  /// Check::judge, with that sentence in each finding, and then Check::is_left_to_one_grid.
  [[nodiscard]] Judgement judge(const Evidence& evidence) const;

  /// Whether it judges what was computed, and not how.
  [[nodiscard]] bool judges_work() const {
    return criterion == course::kResultCriterion || check->criterion() == course::kResultCriterion;
  }
};

/// The lab's checks, then those that every lab has. The table of them is in check.cpp. Checks of
/// speed are left out while it has no weight.
/// @throws InputError with the line and cause of a mistake in lab.toml.
[[nodiscard]] std::vector<NamedCheck> make_checks(const course::Lab& lab);

/// What is wrong with a run of optimised code, by its results alone.
[[nodiscard]] Findings disagreements(const Evidence& evidence,
                                     const std::vector<NamedCheck>& checks);

/// The array parameter that the setting @p key names.
[[nodiscard]] const course::Parameter& array_setting(const course::Settings& settings,
                                                     std::string_view key, const course::Lab& lab);

/// The scalar parameter that the setting @p key names.
[[nodiscard]] const course::Parameter& scalar_setting(const course::Settings& settings,
                                                      std::string_view key, const course::Lab& lab);

using cdplab::count_of;

}  // namespace cdplab::grade
