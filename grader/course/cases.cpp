#include "course/cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "course/arguments.hpp"

namespace cdplab::course {
namespace {

constexpr std::uint64_t kMaxBlockThreads = 1024;
constexpr double kMaxExtent = 65'535;
constexpr std::int64_t kMaxSharedBytes = 49'152;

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

Tolerance read_tolerance(const Settings& settings) {
  const auto read = [&](std::string_view key) -> std::optional<double> {
    if (!settings.has(key)) return std::nullopt;
    if (settings.number(key) < 0) settings.fail(key, "a tolerance cannot be negative");
    return settings.number(key);
  };
  return {read("tolerance"), read("relative_tolerance")};
}

Case read_case(const Settings& settings, std::span<const Parameter> parameters, const Job& pattern,
               const std::string& seed, const FileFinder& find_file) {
  settings.allow_only({"name", "about", "blocks", "threads", "shared_bytes", "arguments",
                       "generate", "limits", "allow", "tolerance", "relative_tolerance"});
  Case made{.name = settings.text("name"), .about = settings.text("about", ""), .job = pattern};
  if (!is_plain_name(made.name)) {
    settings.fail("name",
                  "a case's name is letters and digits, perhaps with - _ . after the first");
  }
  for (const char* key : {"blocks", "threads", "shared_bytes"}) {
    if (pattern.entry == Entry::kKernel || !settings.has(key)) continue;
    settings.fail(key, fmt::format("a host function chooses its own launches; delete `{}`", key));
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
  made.tolerance = read_tolerance(settings);

  Random random(seed + "/" + made.name);
  read_arguments(settings, parameters, {random, find_file}, made.job);
  return made;
}

}  // namespace cdplab::course
