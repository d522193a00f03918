/// @file
/// What the compiler's tests share.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "compile/compiler.hpp"
#include "compile/source.hpp"
#include "explain/compiler_advice.hpp"

namespace cdplab::compile {

/// A request for `__global__ void work(int*, int)`.
inline Request request_for(std::string source) {
  return {.source = std::move(source),
          .display_name = "answer.cu",
          .kernel = "work",
          .parameter_types = {"int*", "int"}};
}

inline constexpr const char* kEmptyKernel = "__global__ void work(int* p, int n) {}\n";

inline Compiled compile_source(const std::string& source) {
  static Compiler compiler({});
  Compiled compiled = compiler.compile(request_for(source));
  compiled.findings = explain::advise_on_build(
      compiled.findings, [&](const std::string& /*file*/) { return source_text(source); });
  return compiled;
}

inline std::string all_text(const std::vector<Finding>& findings) {
  std::string text;
  for (const Finding& finding : findings) {
    text += finding.message + '\n' + finding.why + '\n' + finding.fix + '\n';
    for (const Label& label : finding.labels) text += label.text + '\n';
    for (const std::string& note : finding.notes) text += note + '\n';
  }
  return text;
}

inline constexpr auto kRowName = [](const auto& row) { return row.param.name; };

/// Sets an environment variable until the end of the scope.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    setenv(name, value.c_str(), 1);
  }
  ~ScopedVariable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;

 private:
  const char* name_;
  std::optional<std::string> old_;
};

}  // namespace cdplab::compile
