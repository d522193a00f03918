/// @file
/// Profiles an answer on one case, beside the reference and the lab's flat version.
#pragma once

#include <string>
#include <vector>

#include "analysis/profile/card.hpp"
#include "grade/counted_answer.hpp"

namespace cdplab::grade {

struct ComparisonOptions {
  std::string case_name;                       ///< Empty for the lab's usual one.
  std::vector<std::string> assignments;        ///< `NAME=VALUE`, for scalars.
  const analysis::CardCosts* costs = nullptr;  ///< Null for an H100's.
  gpu::Card* card = nullptr;  ///< If there is one, each version is timed on it too.
  unsigned threads = 1;
};

struct Comparison {
  std::string case_name;
  CountedRun answer;  ///< If it does not compile, its run is stopped and has those findings.
  /// The answer first, and empty if that has no estimate. A recorded reference is known only for
  /// its own inputs on an H100, and is left out otherwise.
  std::vector<Version> versions;
  std::vector<std::string> notes;
};

/// @throws InputError for an unknown case or scalar.
[[nodiscard]] Comparison compare_versions(compile::Compiler& compiler, const course::Lab& lab,
                                          const Answer& answer, const ComparisonOptions& options);

}  // namespace cdplab::grade
