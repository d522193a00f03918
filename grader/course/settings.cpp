#include "course/settings.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/errors.hpp"
#include "base/files.hpp"

namespace cdplab::course {

struct Settings::Table {
  std::shared_ptr<const toml::table> document;  ///< Keeps `entries` alive.
  const toml::table* entries;
  std::string file;

  [[nodiscard]] Settings child(const toml::table& table) const {
    return Settings(std::make_shared<Table>(Table{document, &table, file}));
  }

  /// The items of a list, or else the one value.
  [[nodiscard]] std::vector<const toml::node*> items(std::string_view key) const {
    const toml::node* node = entries->get(key);
    if (node == nullptr) return {};
    if (!node->is_array()) return {node};
    std::vector<const toml::node*> found;
    for (const toml::node& item : *node->as_array()) found.push_back(&item);
    return found;
  }
};

namespace {

constexpr std::size_t kMaxSettingsBytes = std::size_t{4} << 20;

double number_in(const toml::node& node) {
  return node.is_integer() ? double(node.as_integer()->get()) : node.as_floating_point()->get();
}

script::Value script_value(const toml::node& node) {
  if (const auto* whole = node.as_integer()) return {whole->get()};
  if (const auto* real = node.as_floating_point()) return {real->get()};
  if (const auto* flag = node.as_boolean()) return {flag->get()};
  if (const auto* text = node.as_string()) return {text->get()};
  if (const auto* items = node.as_array()) {
    script::List list;
    for (const toml::node& item : *items) list.push_back(script_value(item));
    return {list};
  }
  if (!node.is_table()) return {};
  script::Record record;
  for (const auto& [key, value] : *node.as_table())
    record[std::string(key.str())] = script_value(value);
  return {record};
}

void require_form(const Settings& settings, std::string_view key, Settings::Form form,
                  std::string_view what) {
  if (!settings.has(key)) settings.fail(key, fmt::format("`{}` is missing; give {}", key, what));
  if (settings.form(key) != form) settings.fail(key, fmt::format("`{}` must be {}", key, what));
}

}  // namespace

Settings::Settings() {
  const auto empty = std::make_shared<const toml::table>();
  table_ = std::make_shared<Table>(Table{empty, empty.get(), ""});
}

Settings::Settings(std::shared_ptr<const Table> table) : table_(std::move(table)) {}

Settings Settings::load(const std::filesystem::path& file, int newest_format) {
  Settings settings = parse(read_file(file, kMaxSettingsBytes), file.string());
  if (!settings.has("format")) {
    settings.fail("format", fmt::format("start the file with `format = {}`", newest_format));
  }
  if (const std::int64_t format = settings.integer("format"); format > newest_format) {
    settings.fail("format", fmt::format("this file has format {}, and this cdplab reads up to {}; "
                                        "update cdplab",
                                        format, newest_format));
  }
  std::ignore = settings.integer_in("format", 1, newest_format);
  return settings.also_allowing({"format"});
}

Settings Settings::parse(std::string_view text, const std::string& file_name) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(file_name + ": this looks like UTF-16 or a binary file; save it as UTF-8");
  }
  try {
    const auto document = std::make_shared<const toml::table>(toml::parse(text));
    return Settings(std::make_shared<Table>(Table{document, document.get(), file_name}));
  } catch (const toml::parse_error& error) {
    throw InputError(
        fmt::format("{}:{}: {}", file_name, error.source().begin.line, error.description()));
  }
}

std::vector<std::string> Settings::keys() const {
  std::vector<std::string> names;
  for (const auto& entry : *table_->entries) names.emplace_back(entry.first.str());
  std::ranges::stable_sort(names, [&](const std::string& left, const std::string& right) {
    return table_->entries->get(left)->source().begin < table_->entries->get(right)->source().begin;
  });
  return names;
}

Settings::Form Settings::form(std::string_view key) const {
  const toml::node* node = table_->entries->get(key);
  if (node == nullptr) return Form::kMissing;
  if (node->is_number()) return Form::kNumber;
  if (node->is_string()) return Form::kText;
  if (node->is_boolean()) return Form::kFlag;
  if (node->is_array()) return Form::kList;
  return node->is_table() ? Form::kTable : Form::kOther;
}

std::int64_t Settings::integer(std::string_view key) const {
  require_form(*this, key, Form::kNumber, "a whole number");
  const auto* value = table_->entries->get(key)->as_integer();
  if (value == nullptr) fail(key, fmt::format("`{}` must be a whole number", key));
  return value->get();
}

std::int64_t Settings::integer(std::string_view key, std::int64_t otherwise) const {
  return has(key) ? integer(key) : otherwise;
}

std::int64_t Settings::integer_in(std::string_view key, std::int64_t least,
                                  std::int64_t most) const {
  const std::int64_t value = integer(key);
  if (value < least || value > most) {
    fail(key, fmt::format("`{}` must be from {} to {}, not {}", key, least, most, value));
  }
  return value;
}

double Settings::number(std::string_view key) const {
  require_form(*this, key, Form::kNumber, "a number");
  const double value = number_in(*table_->entries->get(key));
  if (!std::isfinite(value)) fail(key, fmt::format("`{}` must be a finite number", key));
  return value;
}

double Settings::number(std::string_view key, double otherwise) const {
  return has(key) ? number(key) : otherwise;
}

std::string Settings::text(std::string_view key) const {
  require_form(*this, key, Form::kText, "a text in quotes");
  return table_->entries->get(key)->as_string()->get();
}

std::string Settings::text(std::string_view key, std::string_view otherwise) const {
  return has(key) ? text(key) : std::string(otherwise);
}

std::string Settings::choice(std::string_view key,
                             std::initializer_list<std::string_view> choices) const {
  const std::string listed = fmt::format("one of \"{}\"", fmt::join(choices, "\", \""));
  require_form(*this, key, Form::kText, listed);
  std::string value = text(key);
  if (std::ranges::find(choices, value) == choices.end()) {
    fail(key, fmt::format("`{}` must be {}, not \"{}\"", key, listed, value));
  }
  return value;
}

bool Settings::flag(std::string_view key, bool otherwise) const {
  if (!has(key)) return otherwise;
  require_form(*this, key, Form::kFlag, "true or false");
  return table_->entries->get(key)->as_boolean()->get();
}

std::vector<double> Settings::numbers(std::string_view key) const {
  std::vector<double> values;
  for (const toml::node* item : table_->items(key)) {
    if (!item->is_number()) fail(key, fmt::format("`{}` must hold only numbers", key));
    values.push_back(number_in(*item));
  }
  return values;
}

std::vector<std::string> Settings::texts(std::string_view key) const {
  std::vector<std::string> values;
  for (const toml::node* item : table_->items(key)) {
    if (!item->is_string()) fail(key, fmt::format("`{}` must hold only texts in quotes", key));
    values.push_back(item->as_string()->get());
  }
  return values;
}

std::vector<std::string> Settings::words(std::string_view key) const {
  std::vector<std::string> values;
  for (const toml::node* item : table_->items(key)) {
    if (!item->is_string() && !item->is_integer()) {
      fail(key, fmt::format("`{}` must hold only whole numbers, or names in quotes", key));
    }
    values.push_back(item->is_string() ? item->as_string()->get()
                                       : std::to_string(item->as_integer()->get()));
  }
  return values;
}

bool Settings::holds_rows(std::string_view key) const {
  return std::ranges::any_of(table_->items(key), [](const auto* item) { return item->is_array(); });
}

std::vector<Settings> Settings::tables(std::string_view key) const {
  std::vector<Settings> values;
  for (const toml::node* item : table_->items(key)) {
    if (!item->is_table()) fail(key, fmt::format("`{0}` must hold only tables: [[{0}]]", key));
    values.push_back(table_->child(*item->as_table()));
  }
  return values;
}

std::vector<std::vector<double>> Settings::rows(std::string_view key) const {
  const std::string cause = fmt::format("`{}` must hold only lists of numbers", key);
  std::vector<std::vector<double>> values;
  for (const toml::node* row : table_->items(key)) {
    if (!row->is_array()) fail(key, cause);
    values.emplace_back();
    for (const toml::node& item : *row->as_array()) {
      if (!item.is_number()) fail(key, cause);
      values.back().push_back(number_in(item));
    }
  }
  return values;
}

Settings Settings::table(std::string_view key) const {
  if (!has(key)) return {};
  require_form(*this, key, Form::kTable, "a table");
  return table_->child(*table_->entries->get(key)->as_table());
}

script::Record Settings::for_script() const {
  return std::get<script::Record>(script_value(*table_->entries).data);
}

void Settings::allow_only(std::span<const std::string_view> known) const {
  std::vector<std::string_view> allowed(known.begin(), known.end());
  allowed.insert(allowed.end(), handled_.begin(), handled_.end());
  for (const std::string& key : keys()) {
    if (std::ranges::find(allowed, key) != allowed.end()) continue;
    fail(key, fmt::format("unknown key `{}`; the keys here are {}", key, fmt::join(allowed, ", ")));
  }
}

void Settings::allow_only(std::initializer_list<std::string_view> known) const {
  allow_only(std::span(known.begin(), known.size()));
}

Settings Settings::also_allowing(std::vector<std::string> handled) const {
  handled.insert(handled.end(), handled_.begin(), handled_.end());
  Settings copy = *this;
  copy.handled_ = std::move(handled);
  return copy;
}

void Settings::fail(std::string_view key, std::string_view cause) const {
  const toml::node* node = table_->entries->get(key);
  const toml::source_index line = (node != nullptr ? node : table_->entries)->source().begin.line;
  throw InputError(fmt::format("{}:{}: {}", table_->file, std::max(line, 1U), cause));
}

std::string toml_string(std::string_view text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::none);
  return quoted.str();
}

}  // namespace cdplab::course
