#include "compile/nvcc.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/installation.hpp"
#include "compile/contract.hpp"
#include "compile/diagnostics.hpp"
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

/// Files are readable by all for the sake of a sandbox's user. The folder is private.
void put_file(const std::filesystem::path& path, std::string_view text) {
  write_file(path, text);
  permissions(path, std::filesystem::perms::others_read, std::filesystem::perm_options::add);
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
  put_file(folder.path() / kSourceName, unit.text);
  for (const Header& header : unit.headers) put_file(folder.path() / header.name, header.text);
  std::vector<std::string> arguments = {"-ptx",        "-rdc=true", kArchitectureFlag,
                                        kLanguageFlag, "-I.",       "-Xcompiler=-fmax-errors=20",
                                        kSourceName};
  arguments.emplace_back(unit.optimized ? "-lineinfo" : "-G");
  const ProcessLimits limits = limits_for(unit.text);
  const Finished run = run_tool(toolkit_.nvcc_command(arguments, folder.path()), limits);
  if (!run.exit.succeeded()) {
    const std::optional<std::string> limit = limit_reached(run, limits);
    return limit ? past_limit(*limit) : Build{.log = run.err};
  }

  std::error_code error;
  const std::uintmax_t size = file_size(folder.path() / kPtxName, error);
  if (error || size == 0) throw CannotJudge("nvcc wrote no PTX: " + last_words(run.err));
  if (size > kPtxBytes) return past_limit(fmt::format("{} MiB of PTX", kPtxBytes / kMebibyte));
  return {.ptx = read_file(folder.path() / kPtxName), .log = run.err};
}

Build Nvcc::run_linker(const Build& build) const {
  const TemporaryFolder folder;
  put_file(folder.path() / kPtxName, build.ptx);
  const Finished run =
      run_tool(toolkit_.nvcc_command(
                   {"-dlink", "-cubin", "-rdc=true", "-G", "-arch=sm_75", kPtxName}, folder.path()),
               kNvccLimits);
  if (run.exit.succeeded()) return build;
  const std::optional<std::string> limit = limit_reached(run, kNvccLimits);
  return limit ? past_limit(*limit) : Build{.log = place_in_source(run.err, build.ptx)};
}

Finished Nvcc::run_tool(Command command, const ProcessLimits& limits) const {
  command.limits = limits;
  command.output_bytes = kMebibyte;
  // Landlock cannot hide a pipe, and a source that included one would wait on it for ever.
  command.sealed = true;
  return run_program(sandbox_.confine(std::move(command)));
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
