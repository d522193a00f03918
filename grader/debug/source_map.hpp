/// @file
/// Relates a decoded program's operations to the user's lines, scopes and variables.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ptx/debug_info.hpp"
#include "sim/code.hpp"

namespace cdplab::debug {

struct Line {
  std::uint32_t file = 0;    ///< An index into SourceMap::files().
  std::uint32_t number = 0;  ///< 0 if it is none of the user's.

  auto operator<=>(const Line&) const = default;
};

struct Variable {
  enum class Home { kNowhere, kRegisters, kConstant, kFrame, kArguments, kShared, kGlobal };

  std::string name;
  const ptx::DebugInfo* info = nullptr;
  const ptx::SourceVariable* source = nullptr;
  Home home = Home::kNowhere;
  std::uint32_t index = 0;   ///< Among its function's kRegisters; or a shared slot, or a region.
  std::uint64_t offset = 0;  ///< In the frame, the arguments or the region.
  std::optional<std::uint32_t> argument;  ///< Where a kernel's parameter has its first value.
};

struct Scope {
  std::uint32_t parent = 0;
  std::uint32_t inline_depth = 0;  ///< How many inlined calls it lies in.
  std::string inlined;             ///< The function's name, if it is such a call.
  Line call;
  std::vector<Variable> variables;
};

/// Where in the source an instruction is.
struct SourcePosition {
  Line line;
  std::uint32_t scope = 0;
};

/// Something to do on reaching an operation. The decoder folds instructions, so one operation may
/// have several.
struct Point {
  /// Registers are reused, so a variable's value is copied as soon as it is computed.
  struct Capture {
    std::uint32_t variable = 0;  ///< Variable::index.
    sim::Slot slot = 0;
  };

  std::vector<Capture> captures;
  std::vector<std::uint32_t> forgotten;  ///< Declared in the loop that starts here.
  SourcePosition position;
  bool may_stop = false;
};

struct FunctionMap {
  std::string name;
  bool is_kernel = false;
  std::vector<Scope> scopes;  ///< A scope comes after its parent.
  std::uint32_t register_variables = 0;
  std::vector<SourcePosition> positions;   ///< By operation.
  std::vector<std::vector<Point>> points;  ///< By operation; empty if it has no line of the user's.
};

/// It holds for every run of the program, and keeps no reference to the Code.
class SourceMap {
 public:
  /// @param statics Describes variables that the modules do not. May be null, and must outlive
  /// this.
  SourceMap(const sim::Code& code, const ptx::DebugSource* statics);

  /// Null for a library's function.
  [[nodiscard]] const FunctionMap* function(sim::FunctionId id) const {
    return functions_[id].points.empty() ? nullptr : &functions_[id];
  }
  [[nodiscard]] const std::vector<FunctionMap>& functions() const { return functions_; }
  [[nodiscard]] const std::vector<Variable>& globals() const { return globals_; }
  [[nodiscard]] const std::vector<std::shared_ptr<const ptx::DebugSource>>& sources() const {
    return sources_;
  }
  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

  /// The first line from @p from on, in its file, at which a thread can stop. Nothing if
  /// @p from is in no device function.
  [[nodiscard]] std::optional<Line> next_stop(Line from) const;
  [[nodiscard]] SourceLocation location(Line line) const;

 private:
  std::vector<std::shared_ptr<const ptx::DebugSource>> sources_;
  std::vector<std::string> files_;
  std::vector<FunctionMap> functions_;
  std::vector<Variable> globals_;
  std::set<Line> stops_;
};

}  // namespace cdplab::debug
