/// @file
/// The debugger in gdb's words.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "debug/debugger.hpp"
#include "report/terminal.hpp"

namespace cdplab::debug {

class Prompt {
 public:
  Prompt(Debugger& debugger, report::Style style) : debugger_(debugger), style_(std::move(style)) {}

  /// @return What to show. A mistake is told there too, and changes nothing.
  [[nodiscard]] std::string execute(std::string_view line);

  /// Whether @p line starts with the whole name of a command.
  [[nodiscard]] static bool knows(std::string_view line);
  /// Whether an empty line should do that command again.
  [[nodiscard]] static bool is_repeatable(std::string_view line);
  /// Whether any command has moved the run, which may have come back to the same place.
  [[nodiscard]] bool has_moved() const { return has_moved_; }
  [[nodiscard]] bool has_quit() const { return has_quit_; }

  /// Makes the frame that commands refer to that of an editor.
  void select(const StackFrame& frame);

 private:
  using Words = std::string_view;

  struct Command {
    std::string_view name;
    std::string_view abbreviation;
    std::string_view operands;
    std::string_view help;
    void (*run)(Prompt& prompt, Words operands);
    bool repeats = false;
  };

  [[nodiscard]] static std::span<const Command> commands();
  [[nodiscard]] static const Command* command_in(std::string_view line);

  // In prompt.cpp: moving, and showing where.
  void resume(Direction direction, Words count);
  void step(Step step, Direction direction, Words count);
  void report_stop();
  void show_place();
  void select_frame(std::int64_t frame);
  void choose_thread(Words operands);
  void help();

  // In prompt_queries.cpp: looking, and breakpoints.
  void add_breakpoint(Words operands);
  void add_watchpoint(Words operands);
  void delete_breakpoints(Words operands);
  void print(Words expression);
  void show_lanes(Words expression);
  void backtrace(Words count);
  void list(Words line);
  void info(Words topic);
  void show_values(const std::vector<NamedValue>& values, const char* if_none);
  void show_source(const SourceLocation& around, int reach);

  [[nodiscard]] StackFrame frame() const;
  void say(std::string_view line);

  Debugger& debugger_;
  report::Style style_;
  std::string text_;
  std::size_t frame_ = 0;
  sim::ThreadId shown_thread_;
  std::string shown_function_;
  bool has_moved_ = false;
  bool has_quit_ = false;
};

/// Takes the first word off @p words, and the spaces around it.
std::string_view take_word(std::string_view& words);

/// @throws InputError unless it is a whole number from 0 up.
[[nodiscard]] std::int64_t number_in(std::string_view word);

}  // namespace cdplab::debug
