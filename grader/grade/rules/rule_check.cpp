#include "grade/rules/rule_check.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "base/errors.hpp"
#include "grade/checks/output_matching.hpp"
#include "grade/rules/view.hpp"
#include "script/interpreter.hpp"

namespace cdplab::grade {
namespace {

class RuleCheck : public Check {
 public:
  RuleCheck(const std::string& name, RuleScripts scripts, const course::Settings& settings,
            const course::Lab& lab)
      : scripts_(std::move(scripts)), source_(scripts_->at(name)), setup_{.given = settings} {
    for (const course::Parameter& parameter : lab.parameters) {
      if (parameter.is_array) setup_.watched.push_back(Trace::kNone);
    }
    if (!read_declarations(lab)) return;
    for (const course::Case& of : lab.cases) {
      View view{.lab = lab, .of = of, .setup = setup_, .to_watch = &setup_.watched};
      call("prepare", view);
    }
  }

  [[nodiscard]] std::string criterion() const override { return criterion_; }
  [[nodiscard]] bool needs_counters() const override {
    return criterion_ == course::kSpeedCriterion;
  }
  [[nodiscard]] bool judges_output() const override { return judges_output_; }

  void prepare(Job& job) const override {
    for (std::size_t array = 0; array < setup_.watched.size(); ++array) {
      job.arrays[array].trace = job.arrays[array].trace | setup_.watched[array];
    }
  }

  [[nodiscard]] Findings judge(const Evidence& evidence) const override {
    return verdict_on(evidence).findings;
  }

  [[nodiscard]] Findings judge_on_card(const Evidence& evidence) const override {
    if (criterion_ != course::kResultCriterion) return {};
    View view{evidence.lab, evidence.of, setup_, nullptr, &evidence, /*is_on_card=*/true};
    call("judge", view);
    return view.verdict.findings;
  }

  [[nodiscard]] std::optional<double> work_done(const Evidence& evidence,
                                                bool is_right) const override {
    const std::optional<double> usual = Check::work_done(evidence, is_right);
    return usual && !is_right ? verdict_on(evidence).work_done.value_or(*usual) : usual;
  }

  [[nodiscard]] bool is_left_to_one_grid(const Evidence& evidence) const override {
    return verdict_on(evidence).is_left_to_one_grid;
  }

  [[nodiscard]] std::vector<std::uint32_t> wrong_elements(const Evidence& evidence,
                                                          std::size_t array) const override {
    const auto& wrong = verdict_on(evidence).wrong_elements;
    return wrong.contains(array) ? wrong.at(array) : std::vector<std::uint32_t>();
  }

 private:
  /// @return Whether the script has a function `prepare`.
  bool read_declarations(const course::Lab& lab) {
    View view{.lab = lab, .of = lab.cases.front(), .setup = setup_};
    script::Interpreter lua({}, *scripts_);
    try {
      view.open(lua.state());
      lua.run(source_);
      if (!lua.has_function("judge")) {
        throw std::invalid_argument("a rule must define `function judge(run)`");
      }
      if (const script::Value given = lua.global("criterion"); !given.is_nil()) {
        criterion_ = given.text("`criterion`");
      }
      const bool is_result = criterion_ == course::kResultCriterion;
      if (!is_result && criterion_ != course::kLaunchesCriterion &&
          criterion_ != course::kSafetyCriterion && !needs_counters()) {
        throw std::invalid_argument(
            "`criterion` must be \"result\", \"launches\", \"safety\" or \"speed\"; lab.toml may "
            "give another");
      }
      const script::Value prints = lua.global("judges_output");
      judges_output_ = prints.get<bool>() != nullptr && *prints.get<bool>();
      if (is_result) setup_.usual_kind = judges_output_ ? Kind::kWrongOutput : Kind::kWrongResult;
      if (needs_counters()) setup_.usual_kind = Kind::kSlow;
      setup_.settings = read_rule_settings(lua.global("takes"), setup_.given, lab);
    } catch (const script::ScriptError& error) {
      throw fault(error.what());
    } catch (const std::invalid_argument& error) {
      throw fault(fmt::format("{}: {}", source_.file, error.what()));
    }
    return lua.has_function("prepare");
  }

  static CannotJudge fault(std::string_view cause) {
    return CannotJudge(fmt::format("a rule of this lab fails: {}", cause));
  }

  /// In an interpreter of its own, so that nothing is left over from another run.
  void call(const std::string& function, View& view) const {
    script::Interpreter lua({}, *scripts_);
    try {
      view.open(lua.state());
      lua.run(source_);
      const script::Value result = lua.call_with(
          function, [&](lua_State* /*lua*/) { return view.push(HandleType::kRun, 0); });
      // `return false` would otherwise pass an answer that the rule means to fail.
      if (result.is_nil()) return;
      throw fault(fmt::format("{}: `{}` must return nothing; call report{{...}} for a mistake",
                              source_.file, function));
    } catch (const script::ScriptError& error) {
      if (view.refusal) std::rethrow_exception(view.refusal);
      if (view.has_stopped) return;
      std::string message = error.what();
      // An answer can steer the numbers in a message, and so could show a hidden case's data.
      if (const std::size_t cause = message.find(": "); view.of.hidden && cause != message.npos) {
        message = message.substr(0, cause) + without_numbers(message.substr(cause));
      }
      throw fault(fmt::format("{} (in case {})", message, view.of.name));
    }
  }

  [[nodiscard]] const RuleVerdict& verdict_on(const Evidence& evidence) const {
    std::shared_ptr<const RuleVerdict>& known = evidence.rule_verdicts[this];
    if (known != nullptr) return *known;
    View view{evidence.lab, evidence.of, setup_, nullptr, &evidence};
    if (auto unended =
            judges_output_ ? find_unended_line(evidence, evidence.lines) : std::nullopt) {
      view.verdict.findings = {*std::move(unended)};
    } else {
      call("judge", view);
    }
    known = std::make_shared<RuleVerdict>(std::move(view.verdict));
    return *known;
  }

  RuleScripts scripts_;
  const script::Source& source_;
  RuleSetup setup_;
  std::string criterion_ = course::kLaunchesCriterion;
  bool judges_output_ = false;
};

}  // namespace

RuleScripts compile_scripts(const course::Lab& lab) {
  auto scripts = std::make_shared<script::Modules>();
  for (const auto& [name, found] : lab.scripts) (*scripts)[name] = script::compiled(found.source);
  return scripts;
}

std::unique_ptr<Check> make_rule_check(const std::string& name, RuleScripts scripts,
                                       const course::Settings& settings, const course::Lab& lab) {
  return std::make_unique<RuleCheck>(name, std::move(scripts), settings, lab);
}

}  // namespace cdplab::grade
