/// @file
/// C's expressions, without casts, calls or assignments, and with gdb's `first@count`.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "debug/value.hpp"

namespace cdplab::debug {

class Names;

struct Expression {
  static constexpr std::size_t kLongest = 500;

  enum class Form { kLiteral, kName, kMember, kIndex, kUnary, kBinary };

  Form form = Form::kLiteral;
  std::string word;  ///< The name, the member or the operator.
  Value literal;
  std::vector<Expression> operands;
};

/// @throws InputError, which says what was expected.
[[nodiscard]] Expression parse_expression(std::string_view text);

/// What is computed from an unset value is unset.
/// @throws InputError for an unknown name, a wrong type, or memory that cannot be read.
[[nodiscard]] Value evaluate(const Expression& expression, const Names& names);

/// A condition that is unset does not hold.
[[nodiscard]] bool holds(const Expression& condition, const Names& names);

}  // namespace cdplab::debug
