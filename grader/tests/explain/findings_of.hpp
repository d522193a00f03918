/// @file
/// Runs a small kernel and gives its findings as a user sees them.
#pragma once

#include <gtest/gtest.h>

#include <span>
#include <string>
#include <vector>

#include "compile/compiler.hpp"
#include "execute/simulate.hpp"
#include "explain/causes.hpp"
#include "sim/schedule.hpp"

namespace cdplab::explain {

/// Launches `work<<<1, threads>>>(int* a, int* b)`. Both hold 64 zeros, and `b` is 8 by 8.
inline std::vector<Finding> findings_of(const std::string& source, std::uint32_t threads = 1) {
  static compile::Compiler compiler({});
  const compile::Compiled compiled = compiler.compile({.source = source,
                                                       .display_name = "answer.cu",
                                                       .kernel = "work",
                                                       .parameter_types = {"int*", "int*"}});
  if (has_error(compiled.findings)) return compiled.findings;
  const sim::Program program(std::span(&compiled.module, 1),
                             [](const std::string& path) -> std::optional<std::string> {
                               if (!path.ends_with(compile::kSourceName)) return std::nullopt;
                               return "answer.cu";
                             });
  const Job job{.kernel = compiled.entry,
                .block = {threads},
                .arguments = {ArrayArgument{0}, ArrayArgument{1}},
                .arrays = {{.name = "a", .bytes = Bytes(256)},
                           {.name = "b", .bytes = Bytes(256), .shape = {8, 8}}}};
  std::vector<Finding> findings = fold_under_causes(
      execute::simulate(program, job, sim::schedule_named("children-last")).findings);
  std::erase_if(findings, [](const Finding& each) { return each.severity != Severity::kError; });
  return findings;
}

}  // namespace cdplab::explain
