/// @file
/// Compiles a few lines of CUDA and runs them on the simulator.
#pragma once

#include <cstring>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "compile/compiler.hpp"
#include "execute/simulate.hpp"

namespace cdplab::probe {

inline constexpr int kElements = 256;

/// What every probe may use. The body starts on line 1.
inline constexpr const char* kPrelude =
    "#define t int(threadIdx.x)\n"
    "#define b int(blockIdx.x)\n"
    "#define TAIL 0, cudaStreamTailLaunch\n"
    "#define FORGET 0, cudaStreamFireAndForget\n"
    "__global__ void bump(int* p) { *p += 1; }\n"
    "__global__ void copy(int* to, const int* from) { to[t] = from[t]; }\n"
    "#line 1\n";

/// A kernel `probe(int* p)`, whose array holds kElements zeros.
class Kernel {
 public:
  explicit Kernel(const std::string& body, const std::string& before = "")
      : Kernel(compile(kPrelude + before + " __global__ void probe(int* p) { " + body + " }")) {}

  [[nodiscard]] Job job(Dim3 grid = {}, Dim3 block = {}) const {
    return {.kernel = entry_,
            .grid = grid,
            .block = block,
            .arguments = {ArrayArgument{0}},
            .arrays = {{.name = "p", .bytes = Bytes(kElements * sizeof(int)), .is_output = true}}};
  }

  [[nodiscard]] Run run(const Job& job, const std::string& schedule = "children-last") const {
    return execute::simulate(program_, job, sim::schedule_named(schedule));
  }

  [[nodiscard]] const sim::Program& program() const { return program_; }

 private:
  explicit Kernel(const compile::Compiled& compiled)
      : entry_(compiled.entry), program_({&compiled.module, 1}, [](const std::string& path) {
          return path.ends_with(compile::kSourceName) ? std::optional<std::string>("probe.cu")
                                                      : std::nullopt;
        }) {}

  static compile::Compiled compile(const std::string& source) {
    static compile::Compiler compiler({});
    compile::Compiled compiled = compiler.compile({source, "probe.cu", "probe", {"int*"}});
    if (has_error(compiled.findings)) throw std::logic_error(compiled.findings.front().message);
    return compiled;
  }

  std::string entry_;
  sim::Program program_;
};

inline std::vector<int> first_elements(const Run& run, std::size_t count) {
  std::vector<int> values(count);
  std::memcpy(values.data(), run.arrays[0].bytes.data(), count * sizeof(int));
  return values;
}

/// The kinds that were found, sorted and joined by spaces. A warning ends in `?`.
inline std::string kinds_of(const Run& run) {
  std::set<std::string> kinds;
  for (const Finding& finding : run.findings) {
    kinds.insert(std::string(kind_name(finding.kind)) +
                 (finding.severity == Severity::kWarning ? "?" : ""));
  }
  std::string text;
  for (const std::string& kind : kinds) text += (text.empty() ? "" : " ") + kind;
  return text;
}

}  // namespace cdplab::probe
