#include "course/manifest.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "course/cases.hpp"
#include "course/parameters.hpp"
#include "course/profile_settings.hpp"

namespace cdplab::course {
namespace {

constexpr std::size_t kMostInputFileBytes = std::size_t{64} << 20;
constexpr double kUsualPoints = 10;
constexpr double kLargestMark = 1e9;  // Far from where points times weights would overflow.

compile::Header read_header(const Settings& kernel, const Lab& lab, const std::string& name) {
  for (const std::filesystem::path& folder : lab.files.folders) {
    if (is_plain_name(name) && is_regular_file(folder / name)) {
      return {name, read_file(folder / name)};
    }
  }
  kernel.fail("headers", fmt::format("there is no file \"{}\" beside lab.toml", name));
}

void read_kernel(const Settings& manifest, Lab& lab, Job& pattern) {
  lab.has_host_entry = manifest.has("host");
  if (lab.has_host_entry && manifest.has("kernel")) {
    manifest.fail("host", "a lab's entry is a [kernel] or a [host] function, not both");
  }
  if (!lab.has_host_entry && !manifest.has("kernel")) {
    manifest.fail("kernel", "there is no [kernel] table, nor a [host] table");
  }
  const Settings kernel = manifest.table(lab.has_host_entry ? "host" : "kernel");
  kernel.allow_only({"name", "parameters", "structs", "shapes", "constants", "headers",
                     lab.has_host_entry ? "pointers" : "device_graph"});
  if (lab.has_host_entry) {
    pattern.entry = kernel.choice("pointers", {"host", "device"}) == "host"
                        ? Entry::kHostWithHostPointers
                        : Entry::kHostWithDevicePointers;
  }
  lab.kernel = kernel.text("name");
  if (!is_plain_name(lab.kernel)) kernel.fail("name", "`name` must be the entry kernel's name");
  pattern.as_device_graph = kernel.flag("device_graph");

  read_parameters(kernel, lab);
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
    hint.allow_only({"when", "text", "cases"});
    lab.hints.push_back({hint.texts("when"), hint.text("text"), hint.texts("cases")});
    for (const std::string& name : lab.hints.back().cases) {
      if (std::ranges::count(lab.cases, name, &Case::name) == 0)
        hint.fail("cases", fmt::format("this lab has no public case \"{}\"", name));
    }
    for (const std::string& name : lab.hints.back().when) {
      if (kind_named(name) || std::ranges::count(lab.checks, name, &CheckUse::name) > 0) continue;
      hint.fail("when",
                fmt::format("\"{}\" is neither a kind of finding nor a check of this lab", name));
    }
  }
}

/// The file is noted in the lab, so that it counts in its hash and travels with it.
std::optional<FoundFile> find_input_file(Lab& lab, const std::string& name, bool is_hidden) {
  if (!is_plain_name(name)) return std::nullopt;
  std::vector<std::filesystem::path> places;
  if (is_hidden) places.push_back(std::filesystem::path("solutions") / lab.folder / name);
  places.push_back(std::filesystem::path("labs") / lab.folder / name);
  places.push_back(std::filesystem::path("labs") / "inputs" / name);
  for (const std::filesystem::path& place : places) {
    for (const std::filesystem::path& layer : lab.files.layers) {
      if (!is_regular_file(layer / place)) continue;
      FoundFile found{(layer / place).string(), read_file(layer / place, kMostInputFileBytes)};
      if (std::ranges::count(lab.input_files, place, &InputFile::path) == 0) {
        lab.input_files.push_back({place, found.content, is_hidden});
      }
      return found;
    }
  }
  return std::nullopt;
}

void add_cases(const Settings& file, Lab& lab, const Job& pattern, const std::string& seed,
               bool hidden) {
  const FileFinder find = [&](const std::string& name) {
    return find_input_file(lab, name, hidden);
  };
  for (const Settings& settings : file.tables("case")) {
    Case made = read_case(settings, lab.parameters, pattern, seed, find);
    if (std::ranges::count(lab.cases, made.name, &Case::name) > 0) {
      settings.fail("name", fmt::format("there is already a case named \"{}\"", made.name));
    }
    made.hidden = hidden;
    lab.cases.push_back(std::move(made));
  }
}

void apply_tolerated_races(const Settings& table, Lab& lab) {
  for (const std::string& name : table.keys()) {
    const auto parameter = std::ranges::find(lab.parameters, name, &Parameter::name);
    if (parameter == lab.parameters.end() || !parameter->is_array || parameter->is_read_only)
      table.fail(name, fmt::format("there is no array `{}` that the answer may write", name));
    const bool is_same_value = table.choice(name, {"same-value"}) == "same-value";
    for (Case& each : lab.cases) {
      if (each.job.entry == Entry::kHostWithHostPointers)
        table.fail(name, "kernels never see a host's array; give [host] pointers = \"device\"");
      each.job.arrays.at(parameter->array).tolerates_same_value = is_same_value;
    }
  }
}

}  // namespace

void apply_marks(const Settings& settings, Lab& lab) {
  lab.points = settings.number("points", lab.points);
  if (lab.points <= 0) settings.fail("points", "`points` must be above 0");
  if (lab.points > kLargestMark) settings.fail("points", "`points` must be at most a billion");

  const Settings weights = settings.table("weights");
  std::vector<std::string_view> criteria;
  criteria.reserve(lab.weights.size());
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
  manifest.allow_only({"title", "track", "points", "weights", "errors", "tolerate", "kernel",
                       "host", "limits", "view", "check", "case", "hint", "profile"});
  lab.title = manifest.text("title");
  lab.track = manifest.text("track", "");
  Job pattern;
  read_kernel(manifest, lab, pattern);
  apply_limits(manifest.table("limits"), pattern);
  read_rules(manifest, lab);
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
  if (manifest.table("weights").has(kSpeedCriterion) &&
      std::ranges::count(lab.weights, kSpeedCriterion, &Weight::criterion) == 0) {
    lab.weights.push_back({kSpeedCriterion, 0});
  }
  apply_marks(manifest, lab);

  add_cases(manifest, lab, pattern, "public", false);
  if (lab.cases.empty()) manifest.fail("case", "a lab needs at least one [[case]]");
  read_hints(manifest, lab);
  read_profile_settings(
      manifest.table("profile"), pattern,
      [&](const std::string& name) { return find_input_file(lab, name, false); }, lab);
  if (!lab.files.hidden_cases.empty()) {
    const Settings hidden = Settings::load(lab.files.hidden_cases, kLabFormat);
    hidden.allow_only({"case"});
    add_cases(hidden, lab, pattern, "hidden/" + seed, true);
  }
  apply_tolerated_races(manifest.table("tolerate"), lab);
}

}  // namespace cdplab::course
