/// @file
/// A rule's settings in lab.toml, checked against the table `takes` of its script.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "course/lab.hpp"
#include "script/value.hpp"

namespace cdplab::grade {

/// A plain value, a parameter of the lab, or a list or table of further settings.
struct RuleSetting {
  std::string key;  ///< Empty for an item of a list.
  script::Value value;
  std::optional<std::size_t> parameter;  ///< An index into Lab::parameters.
  std::optional<std::vector<RuleSetting>> parts;
};

/// @return A table with the keys that lab.toml gives.
/// @throws InputError for a mistake in lab.toml, std::invalid_argument for one in @p takes.
[[nodiscard]] RuleSetting read_rule_settings(const script::Value& takes,
                                             const course::Settings& given, const course::Lab& lab);

}  // namespace cdplab::grade
