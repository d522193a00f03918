/// @file
/// The wording of each problem that the simulator reports.
#pragma once

#include <string_view>

#include "model/finding.hpp"
#include "sim/fault.hpp"

namespace cdplab::explain {

/// The texts may use `{thread}`, `{verb}`, `{element}`, `{memory}`, `{extent}` and `{detail}`.
struct FaultText {
  sim::Problem problem;
  Kind kind;
  std::string_view message;
  std::string_view here;   ///< Beside the fault's own line.
  std::string_view there;  ///< Beside the other line, if there is one.
  std::string_view why;
  std::string_view fix;
  Severity severity = Severity::kError;
};

[[nodiscard]] const FaultText& text_of(sim::Problem problem);

}  // namespace cdplab::explain
