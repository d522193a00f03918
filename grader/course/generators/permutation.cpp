/// @file
/// `permutation`: consecutive whole numbers, each once, in a random order.

#include <numeric>

#include "course/generator.hpp"

namespace cdplab::course {

Generated generate_permutation(const Settings& settings, const Supplies& supplies) {
  settings.allow_only({"count", "min"});
  std::vector<double> numbers(supplies.count(settings));
  std::iota(numbers.begin(), numbers.end(), double(settings.integer("min", 0)));
  supplies.random.shuffle(numbers);
  return {{kOnlyOutput, {std::move(numbers)}}};
}

}  // namespace cdplab::course
