/// @file
/// Breakpoints on lines and functions, and watchpoints on memory.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "debug/expression.hpp"
#include "debug/memory_view.hpp"
#include "debug/stop.hpp"

namespace cdplab::debug {

struct Breakpoint {
  int id = 0;
  std::string place;  ///< `answer.cu:12`, `add_one` or `data[3]`.
  std::string condition_text;
  std::optional<Expression> condition;

  Line line;  ///< For one on a function, that of its start.
  std::vector<const FunctionMap*> functions;
  std::optional<Value> watched;
  Anchor anchor;  ///< Where that is.
};

/// Each way of adding one throws InputError if it could never be reached.
class Breakpoints {
 public:
  /// It moves down to the next line that has code.
  const Breakpoint& add_line(const SourceMap& map, Line line, std::string_view condition);
  /// The name may lack its namespace and its template arguments.
  const Breakpoint& add_function(const SourceMap& map, std::string_view name,
                                 std::string_view condition);
  /// It stays on that memory, whatever the expression comes to mean later.
  const Breakpoint& add_watch(const Value& value, const MemoryView& memory,
                              std::string_view condition);
  /// @param condition Empty for none.
  void set_condition(int id, std::string_view condition);
  void remove(int id);

  [[nodiscard]] const std::map<int, Breakpoint>& all() const { return all_; }

  /// Forwards, a watchpoint stops after the write. Backwards, it stops before it.
  /// @param preferred Chosen if several lanes reach a breakpoint together.
  /// @param is_stepping Then only that thread stops at a breakpoint.
  [[nodiscard]] Search search(Direction direction, sim::ThreadId preferred, bool is_stepping) const;

 private:
  const Breakpoint& add(Breakpoint breakpoint, std::string_view condition);

  std::map<int, Breakpoint> all_;
  int last_id_ = 0;
};

/// @throws InputError unless a watchpoint can be set on it.
void require_watchable(const Value& value);

}  // namespace cdplab::debug
