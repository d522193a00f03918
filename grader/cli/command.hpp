/// @file
/// What a command is: a description of its options, and a function. Each has a file of its own.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace cdplab::cli {

inline constexpr int kExitPassed = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitCannotJudge = 3;

struct Option {
  std::string name;  ///< `--file`, `-I`, or `LAB` for one that is given by position.
  /// What help calls its value. Empty for a flag or a positional. A shell completes `LAB`, `A,B`,
  /// `CASE`, `SCHEDULE`, `FILE`, `DIR` and `CSV`.
  std::string value;
  std::string help;
  bool required = false;
  bool repeated = false;
  std::vector<std::string> choices;  ///< Empty for any value.

  [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
};

/// `--course`, which every command takes.
[[nodiscard]] inline Option course_option() {
  return {"--course", "DIR", "A private course folder that adds or overrides labs"};
}

/// What the user gave, by Option::name. Every command also has `--course`.
struct Arguments {
  std::map<std::string, std::vector<std::string>, std::less<>> given;
  std::vector<std::string> rest;  ///< What followed `--`, if Command::takes_rest.

  [[nodiscard]] bool has(std::string_view name) const { return given.contains(name); }
  [[nodiscard]] std::string text(std::string_view name, std::string_view otherwise = "") const;
  /// Each value of a repeated option.
  [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
  /// The items of a value such as `A,B`.
  [[nodiscard]] std::vector<std::string> items(std::string_view name) const;
  /// @throws InputError if the value is not a whole number from @p least to @p most.
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t least, std::int64_t most,
                                     std::int64_t otherwise) const;
};

enum class Audience { kStudents, kInstructors };

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  /// @return The exit status. InputError gives kExitBadInput, and any other kExitCannotJudge.
  int (*run)(const Arguments& arguments) = nullptr;
  bool takes_rest = false;
  bool hidden = false;  ///< For cdplab's own use: left out of the help.
  Audience audience = Audience::kStudents;
  std::vector<std::string> examples;  ///< Whole command lines, without the program's name.
};

/// The table in commands.cpp, which the help, the manual page and completion are all made from.
[[nodiscard]] std::vector<Command> all_commands();

}  // namespace cdplab::cli
