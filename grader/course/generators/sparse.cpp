/// @file
/// `sparse`: a matrix in CSR form with rows of chosen lengths, and the vectors of a product.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "course/generator.hpp"

namespace cdplab::course {
namespace {

std::vector<double> row_lengths(const Settings& settings, std::int64_t width, Random& random) {
  std::vector<double> lengths = settings.numbers("lengths");
  for (const double length : lengths) {
    if (length >= 0 && length <= double(width) && length == std::trunc(length)) continue;
    settings.fail("lengths",
                  fmt::format("a row can have 0 to {} entries, and not {}", width, length));
  }
  if (settings.has("rows")) {
    const std::int64_t rows = settings.integer_in("rows", std::ssize(lengths), kMaxElements);
    const std::int64_t longest = settings.integer_in("others_up_to", 0, width);
    while (std::ssize(lengths) < rows) lengths.push_back(double(random.integer(0, longest)));
    random.shuffle(lengths);
  }
  if (lengths.empty()) settings.fail("lengths", "a matrix needs `lengths`, `rows` or both");
  if (std::accumulate(lengths.begin(), lengths.end(), 0.0) > double(kMaxElements)) {
    settings.fail("lengths", fmt::format("a matrix may have {} entries at most", kMaxElements));
  }
  return lengths;
}

/// No sum of these cancels, and none is lost in a sum, so a relative tolerance is a sharp test.
std::vector<double> numbers_near_one(std::size_t count, Random& random) {
  std::vector<double> numbers(count);
  std::ranges::generate(numbers, [&] { return random.real(0.5, 1.5); });
  return numbers;
}

}  // namespace

Generated generate_sparse(const Settings& settings, const Supplies& supplies) {
  Random& random = supplies.random;
  settings.allow_only({"width", "lengths", "rows", "others_up_to"});
  const std::int64_t width = settings.integer_in("width", 1, kMaxElements);
  const std::vector<double> lengths = row_lengths(settings, width, random);

  std::vector<double> offsets = {0};
  std::vector<double> columns;
  for (const double row_length : lengths) {
    // One column from each of `length` stretches, so they ascend and none is repeated.
    const auto length = std::int64_t(row_length);
    for (std::int64_t k = 0; k < length; ++k) {
      columns.push_back(double(random.integer(k * width / length, (k + 1) * width / length - 1)));
    }
    offsets.push_back(double(columns.size()));
  }
  const std::vector<double> values = numbers_near_one(columns.size(), random);
  return {
      {"offsets", {offsets}},
      {"columns", {columns}},
      {"values", {values}},
      {"rows", {std::vector<double>{double(lengths.size())}}},
      {"x", {numbers_near_one(std::size_t(width), random)}},
      {"y", {.numbers = std::vector<double>(lengths.size()), .initialized = false}},
  };
}

}  // namespace cdplab::course
