#include "compile/builder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "compile/cache.hpp"
#include "compile/fingerprint.hpp"
#include "compile/limits.hpp"
#include "compile/nvcc_fallback.hpp"
#include "compile/text.hpp"
#include "ptx/parser.hpp"
#include "ptx/syntax_error.hpp"

namespace cdplab::compile {
namespace {

namespace fs = std::filesystem;

SandboxMethod required_sandbox(const Options& options, const Toolkit& toolkit) {
  if (options.isolation == Isolation::kNone) return SandboxMethod::kNone;
  const SandboxChoice choice = choose_sandbox(toolkit, options.secrets);
  if (choice.method == SandboxMethod::kNone) {
    throw CannotJudge(fmt::format("no sandbox works here: {}", fmt::join(choice.problems, "; ")));
  }
  return choice.method;
}

/// The cache's key cannot cover a file that is included by its path.
bool may_include_by_path(std::string_view source) {
  return contains(source, "\"/") || contains(source, "</") || contains(source, "../");
}

bool has_huge_variables(const ptx::Module& module) {
  std::uint64_t total = 0;
  for (const ptx::Variable& variable : module.variables) {
    total += std::min(variable.size, kVariableBytes + 1);
  }
  return total > kVariableBytes;
}

/// It refuses the call that CUDA 12 removed, which the device runtime still has for old GPUs.
bool declares_legacy_wait(const ptx::Module& module) {
  return std::ranges::any_of(module.functions, [](const ptx::Function& function) {
    return !function.is_defined && function.name == "cudaDeviceSynchronize";
  });
}

}  // namespace

Builder::Builder(const Options& options)
    : options_(options),
      toolkit_(find_toolkit()),
      sandbox_(required_sandbox(options, toolkit_), toolkit_),
      nvrtc_(toolkit_, sandbox_),
      nvcc_(toolkit_, sandbox_) {}

Build Builder::build(const Unit& unit, ptx::Module& module) {
  // An answer's and the solution's.
  constexpr std::size_t kRecentHostBuilds = 2;
  const bool is_kept = unit.has_host_entry || !options_.cache.empty();
  if (!is_kept || may_include_by_path(unit.text)) return build_afresh(unit, module);
  const BuildCache cache(options_.cache.empty() ? options_.cache : options_.cache / kCacheFolder);
  const std::string key = cache_key(unit);
  const auto recent = std::ranges::find(recent_, key, &KeyedBuild::first);
  if (std::optional<Build> known = recent != recent_.end() ? recent->second : cache.find(key)) {
    if (!known->ptx.empty() && !unit.optimized) module = ptx::parse(known->ptx);
    return *known;
  }
  Build build = build_afresh(unit, module);
  if (build.hit_limit) return build;
  cache.keep(key, build);
  if (unit.has_host_entry) recent_.emplace_back(key, build);
  if (recent_.size() > kRecentHostBuilds) recent_.pop_front();
  return build;
}

Build Builder::build_afresh(const Unit& unit, ptx::Module& module) {
  Build build =
      unit.has_host_entry || depends_on_compiler(unit.text) ? Build() : nvrtc_.compile(unit);
  const bool is_from_nvrtc = !build.ptx.empty() && build.ptx.size() <= kPtxBytes;
  if (!is_from_nvrtc) build = nvcc_.compile(unit);
  if (unit.optimized) return build;  // Only code that has passed is built for a GPU.

  build = parse_or_refuse(build, module);
  if (is_from_nvrtc && (build.ptx.empty() || may_call_kernel(unit.text, module))) {
    build = parse_or_refuse(nvcc_.compile(unit), module);
  }
  if (build.ptx.empty()) return build;
  if (has_huge_variables(module)) {
    return refusal(0, fmt::format("this file's device variables go past the limit of {} MiB",
                                  kVariableBytes / kMebibyte));
  }
  if (declares_legacy_wait(module)) return refusal(0, "cudaDeviceSynchronize is never defined");
  return may_not_link(unit.text, module) ? nvcc_.link(build) : build;
}

Build Builder::parse_or_refuse(const Build& build, ptx::Module& module) {
  if (build.ptx.empty()) return build;
  try {
    module = ptx::parse(build.ptx);
    return build;
  } catch (const ptx::SyntaxError&) {
    Build linked = nvcc_.link(build);
    if (!linked.ptx.empty()) throw;  // It is valid, so the gap is in our parser.
    return linked;
  }
}

std::string Builder::cache_key(const Unit& unit) const {
  std::vector<std::string> parts = {
      build_fingerprint(),
      fmt::format("{} {} {}", int(options_.isolation), unit.optimized, unit.has_host_entry),
      unit.text};
  for (const Header& header : unit.headers) parts.insert(parts.end(), {header.name, header.text});
  return sha256_of_parts(parts);
}

}  // namespace cdplab::compile
