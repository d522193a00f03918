/// @file
/// Compiles a few lines of CUDA with optimisation, and profiles them.
#pragma once

#include <stdexcept>
#include <string>

#include "analysis/profile/profiler.hpp"
#include "compile/compiler.hpp"
#include "execute/simulate.hpp"
#include "explain/explain_speed.hpp"
#include "ptx/parser.hpp"

namespace cdplab::profiled {

inline constexpr const char* kShorthands =
    "#define t int(threadIdx.x)\n"
    "#define i int(blockIdx.x * blockDim.x + threadIdx.x)\n"
    "#define TAIL 0, cudaStreamTailLaunch\n"
    "#define FORGET 0, cudaStreamFireAndForget\n"
    "__global__ void idle() {}\n"
    "#line 1\n";

struct Launch {
  std::uint32_t blocks = 1;
  std::uint32_t threads = 32;
  std::string before;  ///< What precedes the kernel, on its first line.
};

/// @param body Of `kernel(float* p, int* q)`. Each array has 65,536 zeros.
inline Profile profile_of(const std::string& body, const Launch& launch = {}) {
  static compile::Compiler compiler({});
  const compile::Compiled compiled =
      compiler.compile({.source = kShorthands + launch.before +
                                  " __global__ void kernel(float* p, int* q) {" + body + "}",
                        .display_name = "kernel.cu",
                        .kernel = "kernel",
                        .parameter_types = {"float*", "int*"},
                        .optimized = true});
  if (has_error(compiled.findings)) throw std::logic_error(compiled.findings.front().message);
  const auto user_files = [](const std::string& path) {
    return path.ends_with(compile::kSourceName) ? std::optional<std::string>("kernel.cu")
                                                : std::nullopt;
  };
  const analysis::ProbedProgram probed({ptx::parse(compiled.ptx)}, user_files,
                                       analysis::h100_costs());
  const Array zeros{.name = "array", .bytes = Bytes(65'536 * 4), .trace = Trace::kNone};
  const Job job{.kernel = compiled.entry,
                .grid = {launch.blocks},
                .block = {launch.threads},
                .arguments = {ArrayArgument{0}, ArrayArgument{1}},
                .arrays = {zeros, zeros}};
  analysis::Profiler profiler(probed);
  const Run run = execute::simulate(probed.program, job, sim::schedule_named("children-last"),
                                    {.observers = {&profiler}, .finds_races = false});
  Profile profile = profiler.finish(run.ending);
  explain::add_findings(profile, run);
  return profile;
}

}  // namespace cdplab::profiled
