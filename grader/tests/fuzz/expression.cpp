// Expressions, one to a line, at a stop with all sorts of variables: each gives a value of bounded
// length or a message, and leaves the run as it was.
#include <sstream>

#include "debug/debugger.hpp"
#include "target.hpp"
#include "tests/debug/subject.hpp"

namespace cdplab::debug {
namespace {

const Debugger& stopped_debugger() {
  static Debugger debugger(subject::target());
  if (debugger.breakpoints().all().empty()) {
    debugger.breakpoints().add_line(debugger.replay().map(), debugger.line_in("", 33), "");
    debugger.resume(Direction::kForwards);
  }
  return debugger;
}

void check_expression(const std::string& text) {
  constexpr std::size_t kLongestValue = 1 << 16;
  const Debugger& debugger = stopped_debugger();
  const Names names(debugger.replay(), stack_of(debugger.replay(), debugger.thread()).front());
  const auto shown = [&](const std::string& expression) {
    return names.memory().text_of(evaluate(parse_expression(expression), names));
  };
  std::string value;
  try {
    value = shown(text);
  } catch (const InputError& error) {
    return fuzz::require(*error.what() != '\0', "a refusal says why");
  }
  fuzz::require(!value.empty() && value.size() < kLongestValue, "a value is short");
  if (text.size() + 2 <= Expression::kLongest)
    fuzz::require(shown("(" + text + ")") == value, "parentheses change nothing");
}

void try_expression(std::string_view input) {
  std::istringstream lines{std::string(input)};
  for (std::string line; std::getline(lines, line);) check_expression(line);
}

const fuzz::Target kExpressionTarget("expression", try_expression);

}  // namespace
}  // namespace cdplab::debug
