/// @file
/// How many threads of a kernel fit in a block, by the registers that its optimised build needs.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "sim/code.hpp"

namespace cdplab::sim {

/// Gives the registers of each thread of the kernel with that name in the PTX, if it can tell.
using RegisterCounter =
    std::function<std::optional<int>(const std::string& symbol, std::size_t module)>;

class RegisterNeeds {
 public:
  /// Without one, registers limit nothing.
  void count_with(RegisterCounter counter) { counter_ = std::move(counter); }

  /// Counting takes a second build, so it is done only for a kernel with so many variables that a
  /// block of @p threads might not fit. Nothing if it has never been done.
  [[nodiscard]] std::optional<int> registers(const Function& kernel, std::uint64_t threads);

  /// As `cudaFuncAttributes::maxThreadsPerBlock`.
  [[nodiscard]] std::uint32_t most_threads(const Function& kernel);

  /// As objection_to().
  [[nodiscard]] std::optional<std::string> objection(const Function& kernel, std::uint64_t threads);

 private:
  RegisterCounter counter_;
  std::map<FunctionId, std::optional<int>> counted_;
};

}  // namespace cdplab::sim
