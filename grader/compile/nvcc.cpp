#include "compile/nvcc.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "compile/contract.hpp"
#include "compile/diagnostics.hpp"
#include "compile/host/entry.hpp"
#include "compile/lean_nvcc.hpp"
#include "compile/limits.hpp"
#include "compile/text.hpp"
#include "compile/tool_exit.hpp"

namespace cdplab::compile {
namespace {

constexpr const char* kPtxName = "submission.ptx";
constexpr const char* kSoundSource = "__global__ void k(int n) { if (n) k<<<1, 1>>>(n - 1); }\n";

ProcessLimits limits_for(std::string_view source) {
  const bool is_heavy = contains(source, "thrust/") || contains(source, "cub/");
  return is_heavy ? kNvccLimitsWithLibraries : kNvccLimits;
}

Build past_limit(const std::string& what) {
  Build build = refusal(0, "compiling this file goes past the limit of " + what);
  build.hit_limit = true;
  return build;
}

/// The line of the source that is in force at each line of the PTX, or 0.
std::vector<int> source_lines_of(const std::vector<std::string_view>& ptx) {
  const auto file = std::ranges::find_if(ptx, [](std::string_view line) {
    return line.starts_with("\t.file") && contains(line, kSourceName);
  });
  const std::string marker =
      fmt::format(".loc\t{} ", file == ptx.end() ? 0 : number_after(*file, ".file\t"));
  std::vector<int> lines;
  int current = 0;
  for (const std::string_view line : ptx) {
    if (line == "}") current = 0;
    if (contains(line, marker)) current = number_after(line, marker);
    lines.push_back(current);
  }
  return lines;
}

/// ptxas speaks of lines of the PTX, and nvlink only of symbols.
std::string place_in_source(std::string_view log, std::string_view ptx_text) {
  const std::vector<std::string_view> ptx = split_lines(ptx_text);
  const std::vector<int> source_lines = source_lines_of(ptx);
  const auto first_use = [&](std::string_view symbol) {
    for (std::size_t i = 0; i < ptx.size(); ++i) {
      if (source_lines[i] != 0 && contains(ptx[i], fmt::format("\t{},", symbol)))
        return source_lines[i];
      if (source_lines[i] != 0 && contains(ptx[i], fmt::format(" {};", symbol)))
        return source_lines[i];
    }
    return 0;
  };
  std::string placed;
  for (const std::string_view line : split_lines(log)) {
    const std::size_t ptx_line = number_after(line, ".ptx, line ");
    const std::string_view symbol = between(line, "Undefined reference to '", "'");
    if (ptx_line > 0 && ptx_line <= ptx.size() && !contains(line, "; warning")) {
      placed += refusal(source_lines[ptx_line - 1],
                        fmt::format("invalid inline PTX{}", line.substr(line.find(": "))))
                    .log;
    } else if (!symbol.empty()) {
      placed +=
          refusal(first_use(symbol), demangled(std::string(symbol)) + " is used but never defined")
              .log;
    } else {
      placed += std::string(line) + '\n';
    }
  }
  return placed;
}

Finished build_device_code(const Workshop& workshop, const Unit& unit, Build& build) {
  Finished run =
      run_nvcc_on(unit, workshop,
                  {"-ptx", "-rdc=true", kArchitectureFlag, kLanguageFlag, kSubscriptFlag, "-I.",
                   "-Xcompiler=-fmax-errors=20", kSourceName, unit.optimized ? "-lineinfo" : "-G"});
  const std::filesystem::path ptx = workshop.folder / kPtxName;
  if (run.exit.succeeded() && exists(ptx)) build.ptx = read_file(ptx);
  return run;
}

}  // namespace

Build refusal(int line, const std::string& message) {
  return {.log = fmt::format("{}({}): error: {}\n", kSourceName, line, message)};
}

Build Nvcc::compile(const Unit& unit) {
  Build build = run_compiler(unit);
  if (!build.ptx.empty()) return build;
  const std::vector<Finding> errors = read_diagnostics(build.log, {unit.text, kSourceName, ""});
  if (!has_error(errors)) throw CannotJudge("nvcc failed: " + last_words(build.log));
  // A broken tool chain fails in its own headers, before it gets to the source.
  if (errors.front().labels.empty() &&
      !contains(build.log.substr(0, build.log.find('(')), kContractName)) {
    require_working(false);
  }
  return build;
}

Build Nvcc::link(const Build& build) {
  Build linked = run_linker(build);
  if (!linked.ptx.empty()) return linked;
  if (!has_error(read_diagnostics(linked.log, {"", kSourceName, ""}))) {
    throw CannotJudge("the device linker failed: " + last_words(linked.log));
  }
  require_working(true);
  return linked;
}

Build Nvcc::run_compiler(const Unit& unit) const {
  const TemporaryFolder folder;
  const Workshop workshop{toolkit_, sandbox_, canonical(folder.path()), limits_for(unit.text)};
  Build build;
  const Finished run = unit.has_host_entry ? build_host_entry(workshop, unit, build)
                                           : build_device_code(workshop, unit, build);
  build.log = run.err.substr(0, kMebibyte);
  if (!run.exit.succeeded()) {
    const std::optional<std::string> limit = limit_reached(run, workshop.limits);
    return limit ? past_limit(*limit) : build;
  }
  if (build.ptx.empty()) throw CannotJudge("nvcc wrote no PTX: " + last_words(run.err));
  if (build.ptx.size() <= kPtxBytes) return build;
  return past_limit(fmt::format("{} MiB of PTX", kPtxBytes / kMebibyte));
}

Build Nvcc::run_linker(const Build& build) const {
  const TemporaryFolder folder;
  const Workshop workshop{toolkit_, sandbox_, folder.path(), kNvccLimits};
  workshop.put(kPtxName, build.ptx);
  const Finished run = workshop.run(toolkit_.nvcc_command(
      {"-dlink", "-cubin", "-rdc=true", "-G", "-arch=sm_75", kPtxName}, folder.path()));
  if (run.exit.succeeded()) return build;
  const std::optional<std::string> limit = limit_reached(run, kNvccLimits);
  return limit ? past_limit(*limit) : Build{.log = place_in_source(run.err, build.ptx)};
}

void Nvcc::require_working(bool with_linker) {
  if (with_linker ? linker_works_ : compiler_works_) return;
  Build build = run_compiler({.text = kSoundSource});
  if (with_linker && !build.ptx.empty()) build = run_linker(build);
  if (build.ptx.empty()) {
    throw CannotJudge(fmt::format("nvcc cannot build even a correct file ({}): {}", doctor_advice(),
                                  last_words(build.log)));
  }
  compiler_works_ = true;
  linker_works_ = linker_works_ || with_linker;
}

}  // namespace cdplab::compile
