/// @file
/// `random`: an array of numbers drawn evenly from a range.

#include <algorithm>
#include <functional>

#include "course/generator.hpp"

namespace cdplab::course {

Generated generate_random(const Settings& settings, const Supplies& supplies) {
  settings.allow_only({"count", "min", "max", "real", "order"});
  std::vector<double> numbers(supplies.count(settings));
  if (settings.number("min") > settings.number("max")) settings.fail("max", "`max` is below `min`");

  if (settings.flag("real")) {
    const double least = settings.number("min");
    const double most = settings.number("max");
    std::ranges::generate(numbers, [&] { return supplies.random.real(least, most); });
  } else {
    const std::int64_t least = settings.integer("min");
    const std::int64_t most = settings.integer("max");
    std::ranges::generate(numbers, [&] { return double(supplies.random.integer(least, most)); });
  }

  if (settings.has("order")) {
    std::ranges::sort(numbers);
    if (settings.choice("order", {"ascending", "descending"}) == "descending") {
      std::ranges::reverse(numbers);
    }
  }
  return {{kOnlyOutput, {std::move(numbers)}}};
}

}  // namespace cdplab::course
