/// @file
/// A generator of an instructor's own: `generate(settings, random)` in a Lua file.

#include <fmt/core.h>

#include <stdexcept>

#include "base/errors.hpp"
#include "course/generator.hpp"
#include "script/interpreter.hpp"

namespace cdplab::course {
namespace {

script::Value random_for_script(Random& random) {
  const auto bounds = [](const script::List& given, auto read) {
    if (given.size() != 2) throw std::invalid_argument("give the least value and the most");
    const auto pair = std::pair(std::invoke(read, given[0], "the least value"),
                                std::invoke(read, given[1], "the most"));
    if (pair.first > pair.second) throw std::invalid_argument("the most is below the least");
    return pair;
  };
  const script::Function integer = [&random, bounds](const script::List& given) {
    const auto [least, most] = bounds(given, &script::Value::integer);
    return script::Value{random.integer(least, most)};
  };
  const script::Function real = [&random, bounds](const script::List& given) {
    const auto [least, most] = bounds(given, &script::Value::number);
    return script::Value{random.real(least, most)};
  };
  return {script::Record{{"integer", {integer}}, {"real", {real}}}};
}

/// Lists within lists give the shape, where those of one level are equally long.
Values values_from_script(const script::Value& made, const std::string& what) {
  if (const auto* numbers = made.get<script::Numbers>()) {
    return {.numbers = *numbers, .shape = {std::uint32_t(numbers->size())}};
  }
  if (const auto* record = made.get<script::Record>()) {
    const auto count = record->find("uninitialized");
    const std::int64_t length = count == record->end() ? -1 : count->second.integer(what);
    if (length < 0 || length > kMaxElements) {
      throw std::invalid_argument(what + " must be numbers, or { uninitialized = COUNT }");
    }
    return {.numbers = std::vector<double>(std::size_t(length)), .initialized = false};
  }
  const auto* rows = made.get<script::List>();
  if (rows == nullptr) return {.numbers = {made.number(what)}};

  Values values;
  bool is_regular = true;
  for (const script::Value& each : *rows) {
    const Values row = values_from_script(each, "each item of " + what);
    if (&each == rows->data()) values.shape = row.shape;
    is_regular = is_regular && row.shape == values.shape;
    values.numbers.insert(values.numbers.end(), row.numbers.begin(), row.numbers.end());
  }
  values.shape.insert(values.shape.begin(), std::uint32_t(rows->size()));
  if (!is_regular) values.shape.clear();
  return values;
}

}  // namespace

Generated generate_in_lua(const FoundFile& file, const Settings& settings,
                          const Supplies& supplies) try {
  script::Record given = settings.for_script();
  given.erase("use");
  if (supplies.elements)
    given.try_emplace("count", script::Value{std::int64_t(*supplies.elements)});
  script::Interpreter lua;
  lua.run({file.path, file.content});
  const script::Value made = lua.call("generate", {{given}, random_for_script(supplies.random)});

  const auto* outputs = made.get<script::Record>();
  if (outputs == nullptr)
    return {{kOnlyOutput, values_from_script(made, "what generate() returns")}};
  Generated generated;
  for (const auto& [name, output] : *outputs) {
    generated[name] = values_from_script(output, fmt::format("`{}`", name));
  }
  return generated;
} catch (const script::ScriptError& error) {
  throw InputError(error.what());
} catch (const std::invalid_argument& error) {
  throw InputError(fmt::format("{}: {}", file.path, error.what()));
}

}  // namespace cdplab::course
