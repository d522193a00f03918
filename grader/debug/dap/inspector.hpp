/// @file
/// Answers an editor's questions about one stop: threads, frames, scopes and variables.
#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "debug/debugger.hpp"

namespace cdplab::debug::dap {

using Json = nlohmann::json;

/// The thread of a stop always has this number, so that an editor keeps its views open.
inline constexpr int kStoppedThread = 1;

/// The numbers that it hands out hold until the run moves. Each function takes a request's
/// arguments, and gives its response's body.
class Inspector {
 public:
  /// @param first_line 1 or 0, as the editor counts.
  Inspector(Debugger& debugger, int first_line);

  [[nodiscard]] Json threads(const Json& arguments);
  [[nodiscard]] Json stack_trace(const Json& arguments);
  [[nodiscard]] Json scopes(const Json& arguments);
  [[nodiscard]] Json variables(const Json& arguments);
  [[nodiscard]] Json evaluate(const Json& arguments);

  [[nodiscard]] sim::ThreadId thread_in(const Json& arguments) const;
  /// That of `frameId`, or else the stop's innermost.
  [[nodiscard]] StackFrame frame_in(const Json& arguments) const;
  /// The variable `name` of `variablesReference`, or else the expression `name`.
  [[nodiscard]] Value value_in(const Json& arguments) const;

 private:
  /// Something that an editor can unfold. It has either values or rows of plain text.
  struct Container {
    StackFrame frame;
    std::function<std::vector<NamedValue>(std::uint64_t start, std::uint64_t count)> values;
    std::function<Json()> rows;
  };

  [[nodiscard]] int add(Container container);
  [[nodiscard]] const Container& container_in(const Json& arguments) const;
  [[nodiscard]] Json describe(const StackFrame& frame, const Value& value, const char* text_key);
  [[nodiscard]] Json warp_rows(const StackFrame& frame);
  [[nodiscard]] std::vector<StackFrame> stack(sim::ThreadId thread) const;

  Debugger& debugger_;
  int first_line_;
  std::vector<sim::ThreadId> threads_;
  std::vector<StackFrame> frames_;
  std::vector<Container> containers_;
};

[[nodiscard]] Json source_json(const SourceFile& file);

}  // namespace cdplab::debug::dap
