/// @file
/// `speed`: counts of the optimised code's work stay within limits, which are absolute, or relative
/// to other counts, to the case's scalars or to the reference.

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "explain/explain_speed.hpp"
#include "grade/check.hpp"

namespace cdplab::grade {
namespace {

constexpr std::string_view kReferenceFactor = "reference";

struct CountLimit {
  const CounterField* counter = nullptr;
  double at_most = 0;
  std::vector<std::string> factors;  ///< What `at_most` is multiplied by.
  std::string rule;                  ///< The limit in the instructor's words.
};

std::string counter_names() {
  std::vector<std::string_view> names;
  for (const CounterField& field : counter_fields()) names.push_back(field.name);
  return fmt::format("{}", fmt::join(names, ", "));
}

CountLimit read_count_limit(const course::Settings& settings, const course::Lab& lab) {
  settings.allow_only({"counter", "at_most", "times", "in_words"});
  CountLimit limit{counter_named(settings.text("counter")), settings.number("at_most"),
                   settings.texts("times"), settings.text("in_words", "")};
  if (limit.counter == nullptr) {
    settings.fail("counter", fmt::format("there is no counter \"{}\"; there are {}",
                                         settings.text("counter"), counter_names()));
  }
  if (limit.at_most < 0) settings.fail("at_most", "`at_most` cannot be negative");
  for (const std::string& factor : limit.factors) {
    const course::Parameter* parameter = lab.parameter(factor);
    if (factor == kReferenceFactor || counter_named(factor) != nullptr) continue;
    if (parameter != nullptr && !parameter->is_array) continue;
    settings.fail("times", fmt::format("\"{}\" is not \"reference\", a scalar parameter of {} or "
                                       "one of the counters {}",
                                       factor, lab.kernel, counter_names()));
  }
  if (limit.rule.empty() && !limit.factors.empty()) {
    std::vector<std::string> words = limit.factors;
    std::ranges::replace(words, std::string(kReferenceFactor), std::string("the reference's"));
    limit.rule = fmt::format("{} times {}", limit.at_most, fmt::join(words, " times "));
  }
  return limit;
}

class SpeedCheck : public Check {
 public:
  SpeedCheck(const course::Settings& settings, const course::Lab& lab) {
    settings.allow_only({"limits"});
    for (const course::Settings& each : settings.tables("limits")) {
      limits_.push_back(read_count_limit(each, lab));
    }
    if (limits_.empty())
      settings.fail("limits", "the check `speed` needs at least one of `limits`");
  }

  [[nodiscard]] std::string criterion() const override { return course::kSpeedCriterion; }
  [[nodiscard]] bool needs_counters() const override { return true; }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    const Profile& profile = *evidence.profile;
    Findings findings;
    for (const CountLimit& limit : limits_) {
      double allowed = limit.at_most;
      for (const std::string& factor : limit.factors) allowed *= value_of(factor, limit, evidence);
      const std::uint64_t count = profile.counters.*limit.counter->member;
      if (count == 0 || double(count) <= allowed) continue;
      findings.push_back(explain::explain_excess(*limit.counter, allowed, limit.rule, profile));
    }
    return findings;
  }

 private:
  static double value_of(const std::string& factor, const CountLimit& limit,
                         const Evidence& evidence) {
    if (factor == kReferenceFactor) {
      return double(evidence.reference_counters().*limit.counter->member);
    }
    const CounterField* counter = counter_named(factor);
    return counter != nullptr ? double(evidence.profile->counters.*counter->member)
                              : evidence.scalar(factor);
  }

  std::vector<CountLimit> limits_;
};

}  // namespace

std::unique_ptr<Check> make_speed_check(const course::Settings& settings, const course::Lab& lab) {
  return std::make_unique<SpeedCheck>(settings, lab);
}

}  // namespace cdplab::grade
