/// @file
/// The whole terminal as one page, with single keys as input.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

#include "report/terminal.hpp"

namespace cdplab::cli {

/// There may be one at a time. The terminal is given back however the program ends.
class Screen {
 public:
  /// Whether standard input and output are a terminal that can do this, with us in its foreground.
  [[nodiscard]] static bool is_available();

  Screen();
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  [[nodiscard]] static report::Window window();
  static void show(std::string_view text);
  /// Nothing if no key is pressed in time. The end of the input is Ctrl-D.
  [[nodiscard]] static std::optional<char> key(std::chrono::milliseconds patience);

  /// Goes to the ordinary terminal, whose text scrolls and stays, until the next show().
  static void leave_page();
  /// The same, with whole lines as input, while @p use runs.
  static void lend(const std::function<void()>& use);
};

}  // namespace cdplab::cli
