/// @file
/// What a fuzz target needs: a way to make itself known, and a way to state a property.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace cdplab::fuzz {

/// Each target's file defines one, at namespace scope.
struct Target {
  using Lines = std::vector<std::string>;

  /// @param run An exception that leaves it is a finding.
  /// @param mutate For inputs that must change by whole lines to stay meaningful.
  Target(const char* name, void (*run)(std::string_view input),
         Lines (*mutate)(Lines lines, unsigned seed) = nullptr)
      : run(run), mutate(mutate) {
    all()[name] = this;
  }

  /// Those that this program was linked with, by name.
  static std::map<std::string, const Target*>& all() {
    static std::map<std::string, const Target*> targets;
    return targets;
  }

  void (*run)(std::string_view input);
  Lines (*mutate)(Lines lines, unsigned seed);
};

/// @throws std::logic_error, naming the @p property, unless it @p holds.
inline void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

}  // namespace cdplab::fuzz
