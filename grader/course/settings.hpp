/// @file
/// A table of a TOML file, whose mistakes are reported with their line and cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "script/value.hpp"

namespace cdplab::course {

/// Cheap to copy. Each getter throws InputError (`FILE:LINE: cause`) if its key is missing or has
/// another type, unless it is given a value for a missing key.
class Settings {
 public:
  enum class Form { kMissing, kNumber, kText, kFlag, kList, kTable, kOther };

  /// An empty table.
  Settings();

  /// @param newest_format The file must say `format = N`, with N from 1 to this.
  [[nodiscard]] static Settings load(const std::filesystem::path& file, int newest_format);
  [[nodiscard]] static Settings parse(std::string_view text, const std::string& file_name);

  /// In the order of the file.
  [[nodiscard]] std::vector<std::string> keys() const;
  [[nodiscard]] Form form(std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const { return form(key) != Form::kMissing; }

  [[nodiscard]] std::int64_t integer(std::string_view key) const;
  [[nodiscard]] std::int64_t integer(std::string_view key, std::int64_t otherwise) const;
  [[nodiscard]] std::int64_t integer_in(std::string_view key, std::int64_t least,
                                        std::int64_t most) const;
  [[nodiscard]] double number(std::string_view key) const;
  [[nodiscard]] double number(std::string_view key, double otherwise) const;
  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] std::string text(std::string_view key, std::string_view otherwise) const;
  /// A text that must be one of @p choices.
  [[nodiscard]] std::string choice(std::string_view key,
                                   std::initializer_list<std::string_view> choices) const;
  [[nodiscard]] bool flag(std::string_view key, bool otherwise = false) const;

  /// One value counts as a list of one, and a missing key as an empty list.
  [[nodiscard]] std::vector<double> numbers(std::string_view key) const;
  /// @copydoc numbers
  [[nodiscard]] std::vector<std::string> texts(std::string_view key) const;
  /// Like texts(), and takes whole numbers too, as their digits.
  [[nodiscard]] std::vector<std::string> words(std::string_view key) const;
  /// @copydoc numbers
  [[nodiscard]] std::vector<Settings> tables(std::string_view key) const;
  [[nodiscard]] bool holds_rows(std::string_view key) const;
  /// A list of lists of numbers.
  [[nodiscard]] std::vector<std::vector<double>> rows(std::string_view key) const;
  /// Empty if the key is missing.
  [[nodiscard]] Settings table(std::string_view key) const;

  /// The whole table, as a Lua script gets it.
  [[nodiscard]] script::Record for_script() const;

  /// Refuses any other key, so that a misspelt one is not ignored.
  void allow_only(std::span<const std::string_view> known) const;
  void allow_only(std::initializer_list<std::string_view> known) const;

  /// The same table, where allow_only() also accepts keys that the caller has dealt with.
  [[nodiscard]] Settings also_allowing(std::vector<std::string> handled) const;

  /// Throws InputError at the line of @p key, or of the table if it has no such key.
  [[noreturn]] void fail(std::string_view key, std::string_view cause) const;

 private:
  struct Table;
  explicit Settings(std::shared_ptr<const Table> table);

  std::shared_ptr<const Table> table_;
  std::vector<std::string> handled_;
};

/// A text as TOML writes it, in quotes. It serves as a key too.
[[nodiscard]] std::string toml_string(std::string_view text);

}  // namespace cdplab::course
