/// @file
/// Parses an expression by precedence climbing.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <limits>
#include <utility>

#include "base/errors.hpp"
#include "debug/expression.hpp"

namespace cdplab::debug {
namespace {

struct BinaryOperator {
  std::string_view word;
  int precedence;
};

/// Each comes before any other that it starts with.
constexpr auto kBinaryOperators = std::to_array<BinaryOperator>({
    {"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7}, {"<<", 8},
    {">>", 8}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 7},  {">", 7},  {"@", 9},
    {"+", 10}, {"-", 10}, {"*", 11}, {"/", 11}, {"%", 11},
});

bool is_name_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '$';
}

class ExpressionParser {
 public:
  explicit ExpressionParser(std::string_view text) : rest_(text) {}

  Expression parse() {
    Expression whole = parse_binary(1);
    if (accept("=")) throw InputError("the debugger changes no value; to compare, write ==");
    if (!rest_.empty()) fail("an operator");
    return whole;
  }

 private:
  using Form = Expression::Form;

  static Expression node(Form form, std::string_view word, Expression first,
                         std::optional<Expression> second = std::nullopt) {
    Expression made{form, std::string(word)};
    made.operands.push_back(std::move(first));
    if (second) made.operands.push_back(std::move(*second));
    return made;
  }

  [[noreturn]] void fail(std::string_view expected) const {
    throw InputError(fmt::format("expected {}, but found {}", expected,
                                 rest_.empty() ? "the end" : fmt::format("`{}`", rest_)));
  }

  bool at(std::string_view word) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_.starts_with(word);
  }

  bool accept(std::string_view word) {
    if (!at(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  Expression parse_until(std::string_view closing) {
    Expression inner = parse_binary(1);
    if (!accept(closing)) fail(fmt::format("`{}`", closing));
    return inner;
  }

  Expression parse_binary(int least) {
    Expression left = parse_unary();
    while (true) {
      const auto* next = std::ranges::find_if(
          kBinaryOperators, [&](const BinaryOperator& each) { return at(each.word); });
      if (next == kBinaryOperators.end() || next->precedence < least) return left;
      accept(next->word);
      left = node(Form::kBinary, next->word, std::move(left), parse_binary(next->precedence + 1));
    }
  }

  Expression parse_unary() {
    for (const std::string_view word : {"-", "!", "~", "*", "&"}) {
      if (accept(word)) return node(Form::kUnary, word, parse_unary());
    }
    Expression value = parse_primary();
    while (true) {
      if (accept("[")) {
        value = node(Form::kIndex, "", std::move(value), parse_until("]"));
      } else if (accept(".") || accept("->")) {
        value = node(Form::kMember, take_name(), std::move(value));
      } else {
        return value;
      }
    }
  }

  std::string take_name() {
    std::string name;
    while (accept("::") || name.empty()) {
      if (!name.empty()) name += "::";
      if (rest_.empty() || !is_name_letter(rest_.front())) fail("a name or a number");
      for (; !rest_.empty() && is_name_letter(rest_.front()); rest_.remove_prefix(1))
        name += rest_.front();
    }
    return name;
  }

  Expression parse_primary() {
    if (accept("(")) return parse_until(")");
    if (rest_.size() >= 3 && rest_[0] == '\'' && rest_[2] == '\'') {
      const char letter = std::exchange(rest_, rest_.substr(3))[1];
      return {.literal = Value::of(Type::kInt, letter)};
    }
    if (rest_.find_first_of(".0123456789") == 0) return {.literal = take_number()};
    std::string name = take_name();
    if (at("(")) throw InputError(fmt::format("the debugger cannot call {}", name));
    if (name == "true" || name == "false")
      return {.literal = Value::of(Type::kBool, name == "true")};
    if (name == "nullptr" || name == "NULL") return {.literal = Value::of(Type().pointer(), 0)};
    return {Form::kName, std::move(name)};
  }

  Value take_number() {
    const int base = accept("0x") || accept("0X") ? 16 : 10;
    const char* end = rest_.data() + rest_.size();
    std::uint64_t integer = 0;
    double real = 0;
    const auto as_integer = std::from_chars(rest_.data(), end, integer, base);
    const auto as_real = std::from_chars(rest_.data(), end, real);
    const bool is_real = base == 10 && as_real.ptr > as_integer.ptr;
    const auto [after, error] = is_real ? as_real : as_integer;
    if (error != std::errc{}) fail("a number that fits 64 bits");
    rest_ = {after, end};
    std::string suffix;
    for (; rest_.find_first_of("uUlLfF") == 0; rest_.remove_prefix(1))
      suffix += char(rest_[0] | ' ');
    const auto has = [&](char letter) { return suffix.find(letter) != std::string::npos; };
    if (is_real && has('f'))
      return Value::of(Type::kFloat, std::bit_cast<std::uint32_t>(float(real)));
    if (is_real) return Value::of(Type::kDouble, std::bit_cast<std::uint64_t>(real));
    if (!has('l') && integer <= std::numeric_limits<std::int32_t>::max())
      return Value::of(has('u') ? Type::kUnsigned : Type::kInt, integer);
    const bool is_unsigned = has('u') || integer > std::numeric_limits<std::int64_t>::max();
    return Value::of(is_unsigned ? Type::kUnsignedLong : Type::kLong, integer);
  }

  std::string_view rest_;
};

}  // namespace

Expression parse_expression(std::string_view text) {
  if (text.size() > Expression::kLongest)
    throw InputError(fmt::format("an expression may have {} characters", Expression::kLongest));
  return ExpressionParser(text).parse();
}

}  // namespace cdplab::debug
