/// @file
/// `fill` and `uninitialized`: an array of one value, or of none.

#include "course/generator.hpp"

namespace cdplab::course {

Generated generate_fill(const Settings& settings, const Supplies& supplies) {
  settings.allow_only({"count", "value"});
  const std::size_t count = supplies.count(settings);
  return {{kOnlyOutput, {std::vector<double>(count, settings.number("value", 0))}}};
}

Generated generate_uninitialized(const Settings& settings, const Supplies& supplies) {
  settings.allow_only({"count"});
  const std::size_t elements = supplies.count(settings) / supplies.fields;
  return {{kOnlyOutput, {.numbers = std::vector<double>(elements), .initialized = false}}};
}

}  // namespace cdplab::course
