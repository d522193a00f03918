/// @file
/// `marks`: zeros, with a given number of ones at random places.

#include <algorithm>

#include "course/generator.hpp"

namespace cdplab::course {

Generated generate_marks(const Settings& settings, const Supplies& supplies) {
  settings.allow_only({"count", "ones"});
  std::vector<double> numbers(supplies.count(settings));
  std::fill_n(numbers.begin(), settings.integer_in("ones", 0, std::ssize(numbers)), 1);
  supplies.random.shuffle(numbers);
  return {{kOnlyOutput, {std::move(numbers)}}};
}

}  // namespace cdplab::course
