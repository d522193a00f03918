#include "grade/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "base/errors.hpp"
#include "course/scripts.hpp"
#include "grade/checks/advice.hpp"
#include "grade/rules/rule_check.hpp"
#include "grade/work_done.hpp"

namespace cdplab::grade {

using course::Lab;
using course::Settings;

std::unique_ptr<Check> make_arrays_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_kernels_compute_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_launch_count_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_launch_tree_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_output_check(const Settings& settings, const Lab& lab);
std::unique_ptr<Check> make_read_only_check();
std::unique_ptr<Check> make_speed_check(const Settings& settings, const Lab& lab);

namespace {

CheckMaker maker_for(const course::CheckUse& use) {
  static const std::map<std::string, CheckMaker> kMakers = {
      {"arrays", make_arrays_check},
      {"kernels-compute", make_kernels_compute_check},
      {"launch-count", make_launch_count_check},
      {"launch-tree", make_launch_tree_check},
      {"output", make_output_check},
      {"speed", make_speed_check},
  };
  if (const auto found = kMakers.find(use.name); found != kMakers.end()) return found->second;
  std::set<std::string> known = course::shipped_rules();
  for (const auto& entry : kMakers) known.insert(entry.first);
  use.settings.fail("use",
                    fmt::format("there is no check \"{0}\": no {0}.lua is beside lab.toml or "
                                "in {1}/, and cdplab's own are {2}",
                                use.name, course::kRulesFolder, fmt::join(known, ", ")));
}

std::vector<std::string> counted_cases(const Settings& settings, const Check& check,
                                       const Lab& lab) {
  std::vector<std::string> names = settings.texts("cases");
  if (!names.empty() && !check.needs_counters()) {
    settings.fail("cases", "only a check of speed can be kept to some `cases`");
  }
  for (const std::string& name : names) {
    const auto found = std::ranges::find(lab.cases, name, &course::Case::name);
    if (found != lab.cases.end() && !found->hidden) continue;
    settings.fail("cases", fmt::format("there is no public case \"{}\"", name));
  }
  return names;
}

double weight_of(const std::string& criterion, const Settings& settings, const Lab& lab) {
  const auto found = std::ranges::find(lab.weights, criterion, &course::Weight::criterion);
  if (found != lab.weights.end()) return found->share;
  settings.fail("use", fmt::format("`weights` has no \"{}\"", criterion));
}

const course::Parameter& parameter_setting(const Settings& settings, std::string_view key,
                                           const Lab& lab, bool is_array) {
  const std::string name = settings.text(key);
  const course::Parameter* found = lab.parameter(name);
  if (found != nullptr && found->is_array == is_array) return *found;
  settings.fail(key, fmt::format("{} has no {} parameter `{}`", lab.kernel,
                                 is_array ? "pointer" : "scalar", name));
}

}  // namespace

std::vector<NamedCheck> make_checks(const Lab& lab) {
  const RuleScripts scripts = compile_scripts(lab);
  std::vector<NamedCheck> checks;
  for (const course::CheckUse& use : lab.checks) {
    const Settings settings = use.settings.also_allowing({"fix", "rule", "cases"});
    if (settings.has("fix") && settings.has("rule")) {
      settings.fail("rule", "`rule` is another name for `fix`; give only one of them");
    }
    std::unique_ptr<Check> check = scripts->contains(use.name)
                                       ? make_rule_check(use.name, scripts, settings, lab)
                                       : maker_for(use)(settings, lab);
    std::string criterion = use.criterion.empty() ? check->criterion() : use.criterion;
    std::vector<std::string> cases = counted_cases(settings, *check, lab);
    if (check->needs_counters() && weight_of(criterion, settings, lab) == 0) continue;
    checks.push_back({use.name, std::move(criterion), std::move(check),
                      as_advice(settings.text("fix", settings.text("rule", ""))),
                      std::move(cases)});
  }
  checks.push_back({"read-only", course::kSafetyCriterion, make_read_only_check()});
  return checks;
}

Findings disagreements(const Evidence& evidence, const std::vector<NamedCheck>& checks) {
  if (evidence.run.ending != Ending::kFinished) {
    return evidence.run.findings.empty() ? Findings{{.message = "it did not finish"}}
                                         : evidence.run.findings;
  }
  for (const NamedCheck& each : checks) {
    if (Findings found = each.check->judge_on_card(evidence); has_error(found)) return found;
  }
  return {};
}

bool NamedCheck::applies_to(const course::Case& of) const {
  return cases.empty() || std::ranges::count(cases, of.name) > 0;
}

const Counters& Evidence::reference_counters() const {
  if (expected.cost) return expected.cost->counters;
  throw CannotJudge(
      fmt::format("the reference solution of {} has no counts for case {}", lab.name, of.name));
}

std::optional<double> Check::work_done(const Evidence& evidence, bool is_right) const {
  return judges_output() ? work_in_lines(evidence, is_right)
                         : work_in_arrays(evidence, evidence.lab.parameters, is_right);
}

Judgement NamedCheck::judge(const Evidence& evidence) const {
  Findings findings = check->judge(evidence);
  for (Finding& finding : findings) {
    if (!fix.empty()) finding.fix = fix;
  }
  const bool is_left_to_one_grid = has_error(findings) && check->is_left_to_one_grid(evidence);
  return {std::move(findings), is_left_to_one_grid};
}

bool Evidence::changes_input(const ArrayAccess& write) const {
  const Array& input = of.job.arrays[write.array];
  if (!input.initialized) return true;
  const std::size_t start = write.element * input.element_bytes;
  // The access has only the first bytes of a wide element, so its end counts too.
  const std::size_t known = std::min(input.element_bytes, sizeof write.value);
  const std::size_t rest = input.element_bytes - known;
  return std::memcmp(&write.value, &input.bytes.at(start), known) != 0 ||
         (rest > 0 && std::memcmp(&run.arrays.at(write.array).bytes.at(start + known),
                                  &input.bytes[start + known], rest) != 0);
}

Element Evidence::element(const course::Parameter& array, std::int64_t index,
                          std::string member) const {
  return explain::element_of(of.job.arrays[array.array], index, std::move(member));
}

Label Evidence::label(Site site, std::string text) const {
  return {site < run.sites.size() ? run.sites[site] : SourceLocation{}, std::move(text)};
}

void Evidence::point(Finding& finding, Site site, const ThreadRef& thread,
                     std::string_view does) const {
  if (thread.grid == kHost) return;
  finding.labels.push_back(label(site, fmt::format("{} {}", who(thread), does)));
  finding.grids.push_back(thread.grid);
  if (finding.labels.size() == 1 && run.grids[thread.grid].depth > 0) {
    finding.notes.push_back("that grid's launch path: " +
                            describe_launch_path(run.grids, thread.grid));
  }
}

std::string Evidence::who(const ThreadRef& thread) const {
  return describe_thread(run.grids, thread);
}

const course::Parameter& array_setting(const Settings& settings, std::string_view key,
                                       const Lab& lab) {
  return parameter_setting(settings, key, lab, true);
}

const course::Parameter& scalar_setting(const Settings& settings, std::string_view key,
                                        const Lab& lab) {
  return parameter_setting(settings, key, lab, false);
}

}  // namespace cdplab::grade
