/// @file
/// Asks `ptxas` how many registers the kernels of a whole program need on an H100.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compile/host/build.hpp"

namespace cdplab::compile {

class RegisterCounts {
 public:
  /// Nothing is built until the first question.
  explicit RegisterCounts(ProgramRequest request) : request_(std::move(request)) {}

  /// @param symbol,module The kernel's name in the PTX, and which `.cu` file has it.
  /// @return Nothing if the optimised build fails, or has no such kernel.
  [[nodiscard]] std::optional<int> operator()(const std::string& symbol, std::size_t module);

 private:
  ProgramRequest request_;
  std::optional<std::vector<std::string>> ptx_;
  std::map<std::size_t, std::string> reports_;  ///< By module.
};

}  // namespace cdplab::compile
