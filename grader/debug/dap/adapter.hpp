/// @file
/// The debugger in the words of the Debug Adapter Protocol.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "debug/dap/editor_breakpoints.hpp"
#include "debug/dap/inspector.hpp"

namespace cdplab::debug::dap {

class Adapter {
 public:
  struct Links {
    std::function<Target(const Json& launch_arguments)> open;
    std::function<void(const std::string& body)> send;
    /// Whether a request has come in that should end a long move. May be null.
    std::function<bool()> wants_pause;
  };

  explicit Adapter(Links links) : links_(std::move(links)) {}

  /// A request that is malformed, or cannot be met, gets a response that says why.
  void handle(std::string_view body);
  [[nodiscard]] bool is_over() const { return is_over_; }

  /// Whether a message is a request that should end a long move.
  [[nodiscard]] static bool interrupts(std::string_view body);

 private:
  [[nodiscard]] Json answer(const std::string& command, const Json& arguments);
  [[nodiscard]] Json initialize(const Json& arguments);
  void launch(const Json& arguments);
  void begin();
  [[nodiscard]] bool plan_move(const std::string& command, const Json& arguments);
  [[nodiscard]] Json evaluate(const Json& arguments);
  [[nodiscard]] Json exception_info();
  void report_stop();
  void send(Json message);
  void send_event(const char* name, Json body = Json::object());
  void print(const char* category, const std::string& text);
  [[nodiscard]] Debugger& debugger();
  [[nodiscard]] Inspector& inspector();

  Links links_;
  std::optional<Debugger> debugger_;
  std::optional<Inspector> inspector_;
  EditorBreakpoints breakpoints_;
  std::function<void()> after_response_;
  std::string first_finding_;  ///< To go to at the start.
  int last_seq_ = 0;
  bool stops_on_entry_ = false;
  bool is_configured_ = false;
  bool is_held_at_end_ = false;  ///< A run with errors waits there once, to be taken back.
  bool is_over_ = false;
};

}  // namespace cdplab::debug::dap
