#include "course/cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "course/generator.hpp"

namespace cdplab::course {
namespace {

constexpr std::uint64_t kMaxBlockThreads = 1024;
constexpr double kMaxExtent = 65'535;
constexpr std::int64_t kMaxSharedBytes = 49'152;

Dim3 read_shape(const Settings& settings, std::string_view key) {
  if (!settings.has(key)) return {};
  std::vector<double> extents = settings.numbers(key);
  const bool valid = std::ranges::all_of(extents, [](double extent) {
    return extent >= 1 && extent <= kMaxExtent && extent == std::trunc(extent);
  });
  if (!valid || extents.empty() || extents.size() > 3) {
    settings.fail(key, fmt::format("`{}` must be a whole number from 1 to {}, or a list of up to "
                                   "three of them",
                                   key, kMaxExtent));
  }
  extents.resize(3, 1);
  return {std::uint32_t(extents[0]), std::uint32_t(extents[1]), std::uint32_t(extents[2])};
}

Values given_values(const Settings& arguments, const std::string& name, Random& random) {
  if (arguments.form(name) != Settings::Form::kTable) return {arguments.numbers(name)};
  Generated made = generate(arguments.table(name), random);
  if (made.contains(kOnlyOutput)) return std::move(made[kOnlyOutput]);
  if (made.contains(name)) return std::move(made[name]);
  arguments.fail(name, "this generator makes several arguments; use it as `generate = { ... }`");
}

Generated all_values(const Settings& settings, std::span<const Parameter> parameters,
                     Random& random) {
  Generated values;
  for (const Settings& generator : settings.tables("generate")) {
    for (auto& [name, made] : generate(generator, random)) values[name] = std::move(made);
  }
  const Settings arguments = settings.table("arguments");
  std::vector<std::string_view> names;
  for (const Parameter& parameter : parameters) names.emplace_back(parameter.name);
  arguments.allow_only(names);
  for (const Parameter& parameter : parameters) {
    const std::string& name = parameter.name;
    if (arguments.has(name)) values[name] = given_values(arguments, name, random);
    if (values.contains(name)) continue;
    settings.fail("name", fmt::format("this case gives no value for `{0}`; add "
                                      "`arguments.{0} = ...`",
                                      name));
  }
  return values;
}

void add_argument(const Settings& settings, const Parameter& parameter, const Values& values,
                  Job& job) {
  const auto refuse = [&](const std::string& cause) {
    const Settings arguments = settings.table("arguments");
    if (arguments.has(parameter.name)) arguments.fail(parameter.name, cause);
    settings.fail("generate", cause);
  };
  for (const double number : values.numbers) {
    if (parameter.type.holds(number)) continue;
    refuse(fmt::format("{} does not fit `{} {}`", number, parameter.spelling, parameter.name));
  }
  Bytes bytes = parameter.element.encode(values.numbers);
  if (parameter.is_array) {
    job.arguments.emplace_back(ArrayArgument{job.arrays.size()});
    job.arrays.push_back({.name = parameter.name,
                          .element_bytes = parameter.element.bytes,
                          .bytes = std::move(bytes),
                          .initialized = values.initialized,
                          .members = parameter.element.members()});
    return;
  }
  if (values.numbers.size() != 1 || !values.initialized) {
    refuse(fmt::format("`{}` is not a pointer, so it takes one number", parameter.name));
  }
  job.arguments.emplace_back(std::move(bytes));
}

/// Only a failure that a program can notice and survive may be allowed.
std::vector<Kind> allowed_failures(const Settings& settings) {
  std::vector<Kind> kinds;
  for (const std::string& name : settings.texts("allow")) {
    const Kind kind = kind_named(name).value_or(Kind::kGraderFault);
    if (kind != Kind::kLaunchFailed && kind != Kind::kHeapExhausted) {
      settings.fail("allow", R"(a case can allow only "launch-failed" and "heap-exhausted")");
    }
    kinds.push_back(kind);
  }
  return kinds;
}

}  // namespace

bool is_plain_name(std::string_view name) {
  return !name.empty() && std::isalnum(static_cast<unsigned char>(name.front())) != 0 &&
         std::ranges::all_of(name, [](unsigned char letter) {
           return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter == '.';
         });
}

void apply_limits(const Settings& limits, Job& job) {
  limits.allow_only({"pending_launches", "heap_bytes", "stack_bytes", "printf_bytes", "steps",
                     "grids", "output_bytes", "memory_bytes"});
  const auto set = [&](std::string_view key, auto& limit) {
    constexpr std::int64_t kMost = std::int64_t{1} << 34;
    if (limits.has(key)) limit = limits.integer_in(key, 1, kMost);
  };
  set("pending_launches", job.limits.pending_launches);
  set("heap_bytes", job.limits.heap_bytes);
  set("stack_bytes", job.limits.stack_bytes);
  set("printf_bytes", job.limits.printf_bytes);
  set("steps", job.work_limits.steps);
  set("grids", job.work_limits.grids);
  set("output_bytes", job.work_limits.output_bytes);
  set("memory_bytes", job.work_limits.memory_bytes);
}

Case read_case(const Settings& settings, std::span<const Parameter> parameters, const Job& pattern,
               const std::string& seed) {
  settings.allow_only({"name", "about", "blocks", "threads", "shared_bytes", "arguments",
                       "generate", "limits", "allow"});
  Case made{.name = settings.text("name"), .about = settings.text("about", ""), .job = pattern};
  if (!is_plain_name(made.name)) {
    settings.fail("name",
                  "a case's name is letters and digits, perhaps with - _ . after the first");
  }
  made.job.grid = read_shape(settings, "blocks");
  made.job.block = read_shape(settings, "threads");
  if (made.job.block.volume() > kMaxBlockThreads) {
    settings.fail("threads", fmt::format("a block has at most {} threads", kMaxBlockThreads));
  }
  if (settings.has("shared_bytes")) {
    made.job.shared_bytes = std::uint32_t(settings.integer_in("shared_bytes", 0, kMaxSharedBytes));
  }
  apply_limits(settings.table("limits"), made.job);
  made.allowed = allowed_failures(settings);

  Random random(seed + "/" + made.name);
  const Generated values = all_values(settings, parameters, random);
  for (const Parameter& parameter : parameters) {
    add_argument(settings, parameter, values.at(parameter.name), made.job);
  }
  return made;
}

}  // namespace cdplab::course
