/// @file
/// What `check --watch` shows on a terminal: one finding at a time, and keys for the rest.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "cli/command.hpp"
#include "cli/screen.hpp"
#include "grade/result.hpp"

namespace cdplab::cli {

class Dashboard {
 public:
  struct Shown {
    grade::Result result;
    std::string next_step;  ///< A line for below the verdict; may be empty.
    bool has_hints = false;
    /// All that the answer prints in one case.
    std::function<grade::DebugOutput(const std::string& in_case)> whole_output;
  };

  /// @param arguments Those of `check`.
  explicit Dashboard(const Arguments& arguments) : arguments_(arguments) {}

  void show(Shown shown);
  /// In place of the keys, until the next result or key.
  void tell(const std::string& message);
  /// Acts on a key, if one comes in time. @return False if it asks to quit.
  [[nodiscard]] bool wait(std::chrono::milliseconds patience);

 private:
  void draw();
  void act(char key);
  void open_debugger();
  [[nodiscard]] Arguments arguments_for_lab() const;
  [[nodiscard]] std::string keys() const;

  const Arguments& arguments_;
  Screen screen_;
  Shown shown_;
  std::size_t finding_ = 0;
  std::string message_;
  report::Window drawn_in_;
  bool is_aside_ = false;  ///< A hint or the whole output is on show.
};

}  // namespace cdplab::cli
