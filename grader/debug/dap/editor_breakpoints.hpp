/// @file
/// The breakpoints that an editor has asked for, which may come before the launch.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "debug/dap/inspector.hpp"

namespace cdplab::debug::dap {

/// An editor sends all those of one group at once: of a file, of functions, or of data.
class EditorBreakpoints {
 public:
  /// Replaces a group, and gives the response's body.
  /// @param debugger Null before the launch.
  [[nodiscard]] Json set(const std::string& command, const Json& arguments, Debugger* debugger);
  /// Sets those that came before the launch. @return What became of each.
  [[nodiscard]] std::vector<Json> apply_all(Debugger& debugger);

  /// The response to `dataBreakpointInfo`.
  [[nodiscard]] Json offer_watch(const Json& arguments, const Inspector& inspector,
                                 Debugger& debugger);

  /// The editor's number for one of the debugger's; 0 if it was set in the console.
  [[nodiscard]] int editor_id(int debugger_id) const;

  int first_line = 1;  ///< 1 or 0, as the editor counts.

 private:
  struct RequestedBreakpoint {
    int id = 0;
    Json asked;
    int debugger_id = 0;
  };

  /// The command, and the file if it has one.
  using Group = std::pair<std::string, std::string>;

  [[nodiscard]] Json apply(const Group& group, RequestedBreakpoint& requested,
                           Debugger* debugger) const;

  std::map<Group, std::vector<RequestedBreakpoint>> groups_;
  std::map<std::string, std::pair<Value, Anchor>> watchable_;  ///< By `dataId`.
  int last_id_ = 0;
};

}  // namespace cdplab::debug::dap
