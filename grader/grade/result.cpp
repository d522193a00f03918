#include "grade/result.hpp"

#include <algorithm>
#include <array>

#include "base/version.hpp"
#include "compile/fingerprint.hpp"

namespace cdplab::grade {
namespace {

/// In the order of Status.
constexpr std::array<std::string_view, 5> kStatusNames = {"passed", "failed", "not-graded",
                                                          "missing", "skipped"};

}  // namespace

std::string_view status_name(Status status) { return kStatusNames.at(std::size_t(status)); }

std::optional<Status> status_named(std::string_view name) {
  const auto* found = std::ranges::find(kStatusNames, name);
  if (found == kStatusNames.end()) return std::nullopt;
  return Status(found - kStatusNames.begin());
}

std::vector<std::string> Result::unjudged_cases() const {
  std::vector<std::string> names;
  for (const CaseResult& each : cases) {
    if (each.status == Status::kNotGraded) names.push_back(each.name);
  }
  return names;
}

bool Result::is_provisional() const {
  return status == Status::kFailed && !unjudged_cases().empty();
}

bool Result::has_final_score() const {
  return (status == Status::kPassed || status == Status::kFailed) && !is_provisional();
}

std::vector<std::string> failures_of(const Result& result) {
  std::vector<std::string> names;
  const auto add = [&](std::string_view name) {
    if (std::ranges::count(names, name) == 0) names.emplace_back(name);
  };
  for (const Finding& finding : result.findings) {
    if (finding.severity == Severity::kError) add(kind_name(finding.kind));
    for (const Finding& effect : finding.effects) {
      if (effect.severity == Severity::kError) add(kind_name(effect.kind));
    }
  }
  for (const CaseResult& each : result.cases) std::ranges::for_each(each.failed_checks, add);
  return names;
}

Result blank_result(const course::Lab& lab, Status status) {
  Result result{.lab = lab.name, .title = lab.title, .status = status, .max_score = lab.points};
  result.provenance.lab_hash = lab.hash;
  result.provenance.seed_hash = lab.seed_hash;
  result.provenance.tools["cdplab"] = version();
  result.provenance.tools["build"] = compile::build_fingerprint();
  result.parameters = lab.parameters;
  result.views = course::views_of(lab);
  for (const course::Parameter& array : lab.parameters) {
    const auto compares = [&](const course::CheckUse& check) {
      return check.name == "arrays" &&
             std::ranges::count(check.settings.texts("arrays"), array.name) > 0;
    };
    if (array.is_array && !array.is_read_only && std::ranges::none_of(lab.checks, compares)) {
      result.uncompared_arrays.push_back(array.name);
    }
  }
  return result;
}

}  // namespace cdplab::grade
