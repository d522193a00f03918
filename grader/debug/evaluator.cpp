/// @file
/// Computes an expression by C's rules, so that it gives what the program would get.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>

#include "base/errors.hpp"
#include "debug/expression.hpp"
#include "debug/names.hpp"

namespace cdplab::debug {
namespace {

bool is_pointer(const Value& value) {
  return value.type->sort == Type::Sort::kPointer || value.type->sort == Type::Sort::kArray;
}

/// The type that it has in arithmetic. Of two, the later in Type::Builtin wins.
Type::Builtin promoted(const Value& value) {
  const ptx::SourceType& type = *value.type;
  const bool is_unsigned = type.sort == Type::Sort::kUnsigned;
  if (is_pointer(value)) return Type::kUnsignedLong;
  if (type.sort == Type::Sort::kFloat) return type.size == 4 ? Type::kFloat : Type::kDouble;
  if (type.size > 4) return is_unsigned ? Type::kUnsignedLong : Type::kLong;
  return is_unsigned && type.size == 4 ? Type::kUnsigned : Type::kInt;
}

template <class Number>
std::optional<bool> compare(std::string_view word, Number left, Number right) {
  if (word == "==") return left == right;
  if (word == "!=") return left != right;
  if (word == "<") return left < right;
  if (word == "<=") return left <= right;
  if (word == ">") return left > right;
  if (word == ">=") return left >= right;
  return std::nullopt;
}

Value compute_real(std::string_view word, Type::Builtin type, double left, double right) {
  if (type == Type::kFloat) {
    left = float(left);
    right = float(right);
  }
  if (const std::optional<bool> truth = compare(word, left, right))
    return Value::of(Type::kBool, *truth);
  if (word.find_first_of("+-*/") != 0) throw InputError(fmt::format("{} needs integers", word));
  const double result = word == "+"   ? left + right
                        : word == "-" ? left - right
                        : word == "*" ? left * right
                                      : left / right;
  return Value::of(type, type == Type::kFloat ? std::bit_cast<std::uint32_t>(float(result))
                                              : std::bit_cast<std::uint64_t>(result));
}

Value compute_integer(std::string_view word, const Type& type, std::uint64_t left,
                      std::uint64_t right) {
  const std::int64_t a = ptx::integer_in(*type, left);
  const std::int64_t b = ptx::integer_in(*type, right);
  const bool is_signed = type->sort == Type::Sort::kSigned;
  left = std::uint64_t(a);
  right = std::uint64_t(b);
  if (const auto truth = is_signed ? compare(word, a, b) : compare(word, left, right))
    return Value::of(Type::kBool, *truth);
  const auto result = [&](std::uint64_t bits) { return Value::of(type, bits); };
  if (word == "+") return result(left + right);
  if (word == "-") return result(left - right);
  if (word == "*") return result(left * right);
  if (word == "&") return result(left & right);
  if (word == "|") return result(left | right);
  if (word == "^") return result(left ^ right);
  if (word == "<<" || word == ">>") {
    if (right >= 8 * type->size) throw InputError(fmt::format("cannot shift by {}", b));
    return result(word == "<<" ? left << right : is_signed ? std::uint64_t(a >> b) : left >> right);
  }
  if (b == 0) throw InputError("division by zero");
  if (is_signed && b == -1) return result(word == "/" ? -left : 0);
  if (word == "/") return result(is_signed ? std::uint64_t(a / b) : left / right);
  return result(is_signed ? std::uint64_t(a % b) : left % right);
}

class Evaluator {
 public:
  explicit Evaluator(const Names& names) : names_(names), memory_(names.memory()) {}

  [[nodiscard]] Value value_of(const Expression& expression) const {
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.form) {
      case Expression::Form::kLiteral: return expression.literal;
      case Expression::Form::kName: return named(expression.word);
      case Expression::Form::kMember: return member(value_of(operands[0]), expression.word);
      case Expression::Form::kIndex: return element(value_of(operands[0]), value_of(operands[1]));
      case Expression::Form::kUnary: return unary(expression.word, value_of(operands[0]));
      case Expression::Form::kBinary: break;
    }
    const Value left = value_of(operands[0]);
    if (expression.word != "&&" && expression.word != "||")
      return binary(expression.word, left, value_of(operands[1]));
    const std::optional<bool> first = truth_of(left);
    const bool decides = first != (expression.word == "&&");
    return Value::of(Type::kBool, decides ? first : truth_of(value_of(operands[1])));
  }

  [[nodiscard]] std::optional<bool> truth_of(const Value& value) const {
    const std::optional<double> real = real_of(value);
    return real ? std::optional(*real != 0) : std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<std::int64_t> integer_of(const Value& value) const {
    if (value.type->sort == Type::Sort::kFloat) throw InputError("an integer is needed here");
    const std::optional<std::uint64_t> bits = memory_.bits_of(value);
    if (!bits) return std::nullopt;
    return is_pointer(value) ? std::int64_t(*bits) : ptx::integer_in(*value.type, *bits);
  }

  [[nodiscard]] std::optional<double> real_of(const Value& value) const {
    const std::optional<std::uint64_t> bits = memory_.bits_of(value);
    if (!bits) return std::nullopt;
    if (value.type->sort == Type::Sort::kFloat) return ptx::float_in(*value.type, *bits);
    return promoted(value) == Type::kUnsignedLong ? double(*bits)
                                                  : double(ptx::integer_in(*value.type, *bits));
  }

  [[nodiscard]] Value named(const std::string& name) const {
    if (std::optional<Value> value = names_.find(name)) return *value;
    throw InputError(
        fmt::format("there is no variable `{}` here, or the compiler has dropped it", name));
  }

  [[nodiscard]] Value member(const Value& owner, const std::string& name) const {
    const Value record = is_pointer(owner) ? memory_.element_of(owner, 0) : owner;
    if (std::optional<Value> value = memory_.member_of(record, name)) return *value;
    throw InputError(fmt::format("{} has no member `{}`", record.type->name, name));
  }

  [[nodiscard]] Value element(const Value& sequence, const Value& index) const {
    const std::optional<std::int64_t> number = integer_of(index);
    const Value found = memory_.element_of(sequence, number.value_or(0));
    return number ? found : Value{found.type};
  }

  [[nodiscard]] Value unary(std::string_view word, const Value& value) const {
    if (word == "*") return memory_.element_of(value, 0);
    if (word == "&") {
      if (!value.address) throw InputError("that value is in a register, and has no address");
      return Value::of(value.type.pointer(), value.address);
    }
    if (word == "!") return binary("==", value, Value::of(Type::kInt, 0));
    return binary(word == "-" ? "*" : "^", value, Value::of(Type::kInt, -1));
  }

  [[nodiscard]] Value slice(const Value& first, const Value& count) const {
    const std::int64_t elements = integer_of(count).value_or(0);
    if (!first.address) throw InputError("@ needs an element in memory on its left: data[0]@8");
    if (elements < 1 || elements > std::numeric_limits<std::int32_t>::max())
      throw InputError("@ needs a count from 1 up on its right");
    return {first.type.array(std::uint64_t(elements)), first.address};
  }

  [[nodiscard]] Value moved(const Value& pointer, const Value& by) const {
    const Value target = element(pointer, by);
    return Value::of(target.type.pointer(), target.address);
  }

  [[nodiscard]] Value binary(std::string_view word, const Value& left, const Value& right) const {
    if (word == "@") return slice(left, right);
    if (word == "+" && is_pointer(left)) return moved(left, right);
    if (word == "+" && is_pointer(right)) return moved(right, left);
    if (word == "-" && is_pointer(left) && !is_pointer(right)) {
      return moved(left, binary("-", Value::of(Type::kLong, 0), right));
    }
    const bool is_shift = word == "<<" || word == ">>";
    const Type::Builtin type = std::max(promoted(left), is_shift ? Type::kInt : promoted(right));
    if (type >= Type::kFloat) {
      const std::optional<double> a = real_of(left);
      const std::optional<double> b = real_of(right);
      return a && b ? compute_real(word, type, *a, *b) : Value{type};
    }
    const std::optional<std::int64_t> a = integer_of(left);
    const std::optional<std::int64_t> b = integer_of(right);
    if (!a || !b) return {type};
    if (word == "-" && is_pointer(left)) {
      return compute_integer("/", Type::kLong, std::uint64_t(*a) - std::uint64_t(*b),
                             left.type.element()->size);
    }
    return compute_integer(word, type, std::uint64_t(*a), std::uint64_t(*b));
  }

  const Names& names_;
  const MemoryView& memory_;
};

}  // namespace

Value evaluate(const Expression& expression, const Names& names) {
  return Evaluator(names).value_of(expression);
}

bool holds(const Expression& condition, const Names& names) {
  const Evaluator evaluator(names);
  return evaluator.truth_of(evaluator.value_of(condition)).value_or(false);
}

}  // namespace cdplab::debug
