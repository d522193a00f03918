#include "grade/rules/rule_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "grade/check.hpp"

namespace cdplab::grade {
namespace {

using course::Lab;
using course::Settings;

RuleSetting parameter_of(const Lab& lab, const course::Parameter& parameter) {
  return {.parameter = std::size_t(&parameter - lab.parameters.data())};
}

/// Whole numbers stay whole, so that Lua can count and index with them.
RuleSetting plain_number(double number) {
  const bool is_whole = std::abs(number) < 0x1p53 && std::floor(number) == number;
  return {.value = is_whole ? script::Value{std::int64_t(number)} : script::Value{number}};
}

RuleSetting read_list(std::string_view type, const Settings& given, const std::string& key,
                      const Lab& lab) {
  std::vector<RuleSetting> items;
  if (type == "numbers") {
    for (const double number : given.numbers(key)) items.push_back(plain_number(number));
    return {.parts = std::move(items)};
  }
  for (const std::string& text : given.texts(key)) {
    const course::Parameter* array = lab.parameter(text);
    if (type == "texts") {
      items.push_back({.value = {text}});
    } else if (array != nullptr && array->is_array) {
      items.push_back(parameter_of(lab, *array));
    } else {
      given.fail(key, fmt::format("{} has no pointer parameter `{}`", lab.kernel, text));
    }
  }
  return {.parts = std::move(items)};
}

RuleSetting read_typed(std::string_view type, const Settings& given, const std::string& key,
                       const Lab& lab) {
  const bool is_left_out = type.ends_with('?') && !given.has(key);
  if (type.ends_with('?')) type.remove_suffix(1);
  if (type == "arrays" || type == "numbers" || type == "texts") {
    return read_list(type, given, key, lab);
  }
  if (type == "flag") return {.value = {given.flag(key)}};
  if (type != "array" && type != "number" && type != "text") {
    throw std::invalid_argument(
        fmt::format("`takes.{}` is \"{}\"; the types are array, number, text, flag, arrays, "
                    "numbers and texts",
                    key, type));
  }
  if (is_left_out) return {};
  if (type == "array") return parameter_of(lab, array_setting(given, key, lab));
  if (type == "text") return {.value = {given.text(key)}};
  return given.form(key) == Settings::Form::kText
             ? parameter_of(lab, scalar_setting(given, key, lab))
             : plain_number(given.number(key));
}

RuleSetting read_choice(const script::List& choices, const Settings& given,
                        const std::string& key) {
  std::vector<std::string> texts;
  texts.reserve(choices.size());
  for (const script::Value& choice : choices) texts.push_back(choice.text("a choice in `takes`"));
  const std::string listed = fmt::format("one of \"{}\"", fmt::join(texts, "\", \""));
  if (!given.has(key)) given.fail(key, fmt::format("`{}` is missing; give {}", key, listed));
  const std::string chosen = given.text(key);
  if (std::ranges::count(texts, chosen) == 0) {
    given.fail(key, fmt::format("`{}` must be {}, not \"{}\"", key, listed, chosen));
  }
  return {.value = {chosen}};
}

RuleSetting read_one(const script::Value& type, const Settings& given, const std::string& key,
                     const Lab& lab) {
  if (const auto* choices = type.get<script::List>()) return read_choice(*choices, given, key);
  if (type.get<script::Record>() == nullptr) {
    return read_typed(type.text(fmt::format("`takes.{}`", key)), given, key, lab);
  }
  std::vector<RuleSetting> tables;
  for (const Settings& table : given.tables(key)) {
    tables.push_back(read_rule_settings(type, table, lab));
  }
  return {.parts = std::move(tables)};
}

}  // namespace

RuleSetting read_rule_settings(const script::Value& takes, const Settings& given, const Lab& lab) {
  const auto* types = takes.get<script::Record>();
  if (types == nullptr) {
    const auto* list = takes.get<script::List>();
    if (!takes.is_nil() && (list == nullptr || !list->empty())) {
      throw std::invalid_argument("`takes` must be a table such as { limit = \"number\" }");
    }
    return read_rule_settings({script::Record()}, given, lab);
  }
  std::vector<std::string_view> keys;
  keys.reserve(types->size());
  for (const auto& entry : *types) keys.emplace_back(entry.first);
  given.allow_only(keys);
  std::vector<RuleSetting> settings;
  for (const auto& [key, type] : *types) {
    settings.push_back(read_one(type, given, key, lab));
    settings.back().key = key;
  }
  return {.parts = std::move(settings)};
}

}  // namespace cdplab::grade
