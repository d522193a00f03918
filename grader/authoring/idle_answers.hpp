/// @file
/// Answers that do next to nothing, with which `verify` tries a lab's marking.
#pragma once

#include <string>
#include <vector>

#include "course/lab.hpp"

namespace cdplab::authoring {

/// The most that one of them may earn, as a share of the lab's points.
inline constexpr double kMostForIdling = 0.1;

struct IdleAnswer {
  std::string does;  ///< Completes "an answer that only ...".
  std::string source;
};

[[nodiscard]] std::vector<IdleAnswer> idle_answers(const course::Lab& lab);

}  // namespace cdplab::authoring
