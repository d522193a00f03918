#include "course/manifest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/files.hpp"
#include "course/cases.hpp"

namespace cdplab::course {
namespace {

constexpr double kUsualPoints = 10;
constexpr double kLargestMark = 1e9;  // Far from where points times weights would overflow.

/// @param declaration Such as `const int* offsets`.
Parameter read_parameter(const Settings& kernel, std::string declaration) {
  Parameter parameter;
  const std::string cause = fmt::format(
      "\"{}\" is not a parameter that a lab can pass: write a number type such as int or float, or "
      "a pointer to one, and then a name",
      declaration);
  const auto stars = std::ranges::count(declaration, '*');
  const std::string pointee = declaration.substr(0, declaration.find('*'));
  std::ranges::replace(declaration, '*', ' ');
  std::vector<std::string> words;
  std::istringstream stream(declaration);
  for (std::string word; stream >> word;) words.push_back(word);
  std::erase(words, "const");
  if (words.size() < 2 || stars > 1) kernel.fail("parameters", cause);

  parameter.name = words.back();
  words.pop_back();
  std::string base;
  for (const std::string& word : words) base += (base.empty() ? "" : " ") + word;
  const std::optional<ElementType> type = built_in_type_named(base);
  if (!type || !is_plain_name(parameter.name)) kernel.fail("parameters", cause);
  parameter.element = *type;
  parameter.type = type->fields.front().type;
  parameter.is_array = stars == 1;
  parameter.is_read_only = parameter.is_array && pointee.find("const") != std::string::npos;
  parameter.spelling = (parameter.is_read_only ? "const " : "") + base + std::string(stars, '*');
  return parameter;
}

compile::Header read_header(const Settings& kernel, const Lab& lab, const std::string& name) {
  for (const std::filesystem::path& folder : lab.files.folders) {
    if (is_plain_name(name) && is_regular_file(folder / name)) {
      return {name, read_file(folder / name)};
    }
  }
  kernel.fail("headers", fmt::format("there is no file \"{}\" beside lab.toml", name));
}

void read_kernel(const Settings& manifest, Lab& lab, Job& pattern) {
  if (!manifest.has("kernel")) manifest.fail("kernel", "there is no [kernel] table");
  const Settings kernel = manifest.table("kernel");
  kernel.allow_only({"name", "parameters", "headers", "device_graph"});
  lab.kernel = kernel.text("name");
  if (!is_plain_name(lab.kernel)) kernel.fail("name", "`name` must be the entry kernel's name");
  pattern.as_device_graph = kernel.flag("device_graph");

  std::size_t arrays = 0;
  for (const std::string& declaration : kernel.texts("parameters")) {
    Parameter parameter = read_parameter(kernel, declaration);
    if (lab.parameter(parameter.name) != nullptr) {
      kernel.fail("parameters", fmt::format("two parameters are named `{}`", parameter.name));
    }
    if (parameter.is_array) parameter.array = arrays++;
    lab.parameters.push_back(std::move(parameter));
  }
  for (const std::string& name : kernel.texts("headers")) {
    lab.headers.push_back(read_header(kernel, lab, name));
  }
}

void read_rules(const Settings& manifest, Lab& lab) {
  for (const Settings& check : manifest.tables("check")) {
    lab.checks.push_back({check.text("use"), check.text("criterion", ""),
                          check.also_allowing({"use", "criterion"})});
  }
  if (lab.checks.empty()) manifest.fail("check", "a lab needs at least one [[check]]");
  for (const std::string& name : manifest.texts("errors")) {
    const std::optional<Kind> kind = kind_named(name);
    if (!kind) manifest.fail("errors", fmt::format("\"{}\" is not a kind of finding", name));
    lab.errors.push_back(*kind);
  }
}

void read_hints(const Settings& manifest, Lab& lab) {
  for (const Settings& hint : manifest.tables("hint")) {
    hint.allow_only({"when", "text"});
    lab.hints.push_back({hint.texts("when"), hint.text("text")});
    for (const std::string& name : lab.hints.back().when) {
      if (kind_named(name) || std::ranges::count(lab.checks, name, &CheckUse::name) > 0) continue;
      hint.fail("when",
                fmt::format("\"{}\" is neither a kind of finding nor a check of this lab", name));
    }
  }
}

void add_cases(const Settings& file, Lab& lab, const Job& pattern, const std::string& seed,
               bool hidden) {
  for (const Settings& settings : file.tables("case")) {
    Case made = read_case(settings, lab.parameters, pattern, seed);
    if (std::ranges::count(lab.cases, made.name, &Case::name) > 0) {
      settings.fail("name", fmt::format("there is already a case named \"{}\"", made.name));
    }
    made.hidden = hidden;
    lab.cases.push_back(std::move(made));
  }
}

}  // namespace

void apply_marks(const Settings& settings, Lab& lab) {
  lab.points = settings.number("points", lab.points);
  if (lab.points <= 0) settings.fail("points", "`points` must be above 0");
  if (lab.points > kLargestMark) settings.fail("points", "`points` must be at most a billion");

  const Settings weights = settings.table("weights");
  std::vector<std::string_view> criteria;
  for (const Weight& weight : lab.weights) criteria.emplace_back(weight.criterion);
  weights.allow_only(criteria);
  double total = 0;
  for (Weight& weight : lab.weights) {
    weight.share = weights.number(weight.criterion, weight.share);
    if (weight.share < 0) weights.fail(weight.criterion, "a weight cannot be negative");
    total += weight.share;
  }
  if (total <= 0) settings.fail("weights", "at least one weight must be above 0");
  if (total > kLargestMark) settings.fail("weights", "the weights must sum to at most a billion");
}

void read_manifest(Lab& lab, const std::string& seed) {
  const Settings manifest = Settings::load(lab.files.manifest, kLabFormat);
  manifest.allow_only({"title", "track", "points", "weights", "errors", "kernel", "limits", "view",
                       "check", "case", "hint"});
  lab.title = manifest.text("title");
  lab.track = manifest.text("track", "");
  Job pattern;
  read_kernel(manifest, lab, pattern);
  apply_limits(manifest.table("limits"), pattern);
  read_rules(manifest, lab);
  read_hints(manifest, lab);
  const Settings view = manifest.table("view");
  for (const std::string& key : view.keys()) lab.view[key] = view.text(key);

  lab.points = kUsualPoints;
  lab.weights = {{kResultCriterion, 40}, {kLaunchesCriterion, 30}, {kSafetyCriterion, 30}};
  for (const CheckUse& check : lab.checks) {
    if (check.criterion.empty()) continue;
    if (std::ranges::count(lab.weights, check.criterion, &Weight::criterion) > 0) continue;
    if (!manifest.table("weights").has(check.criterion)) {
      check.settings.fail("criterion", fmt::format("`weights` has no \"{}\"", check.criterion));
    }
    lab.weights.push_back({check.criterion, 0});
  }
  apply_marks(manifest, lab);

  add_cases(manifest, lab, pattern, "public", false);
  if (lab.cases.empty()) manifest.fail("case", "a lab needs at least one [[case]]");
  if (lab.files.hidden_cases.empty()) return;
  const Settings hidden = Settings::load(lab.files.hidden_cases, kLabFormat);
  hidden.allow_only({"case"});
  add_cases(hidden, lab, pattern, "hidden/" + seed, true);
}

}  // namespace cdplab::course
