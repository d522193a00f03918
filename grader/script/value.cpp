#include "script/value.hpp"

#include <cmath>
#include <stdexcept>

namespace cdplab::script {

double Value::number(const std::string& what) const {
  if (const auto* whole = get<std::int64_t>()) return double(*whole);
  if (const auto* real = get<double>()) return *real;
  throw std::invalid_argument(what + " must be a number");
}

std::int64_t Value::integer(const std::string& what) const {
  if (const auto* whole = get<std::int64_t>()) return *whole;
  const auto* real = get<double>();
  if (real != nullptr && std::abs(*real) < 0x1p63 && std::floor(*real) == *real) {
    return std::int64_t(*real);
  }
  throw std::invalid_argument(what + " must be a whole number");
}

const std::string& Value::text(const std::string& what) const {
  if (const auto* words = get<std::string>()) return *words;
  throw std::invalid_argument(what + " must be a text");
}

}  // namespace cdplab::script
