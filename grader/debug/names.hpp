/// @file
/// What each name means in a frame of the stack.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "debug/memory_view.hpp"
#include "debug/stack.hpp"

namespace cdplab::debug {

/// Valid while the run is held.
class Names {
 public:
  /// @param frame One without a thread knows only global memory.
  Names(const Replay& replay, StackFrame frame)
      : replay_(replay), frame_(std::move(frame)), memory_(replay, frame_.thread.get()) {}

  [[nodiscard]] const MemoryView& memory() const { return memory_; }

  /// The parameters and the variables declared so far, in the order of the source.
  [[nodiscard]] std::vector<NamedValue> locals() const;
  /// The shared variables that the thread's functions use, device variables, and the host's arrays.
  [[nodiscard]] std::vector<NamedValue> globals() const;

  /// The program's own names come before `threadIdx`, `thread`, `depth` and the like, which may
  /// also be written with a `$`.
  [[nodiscard]] std::optional<Value> find(std::string_view name) const;

 private:
  [[nodiscard]] std::vector<const Variable*> visible() const;
  [[nodiscard]] bool is_in_reach(const Variable& global) const;
  [[nodiscard]] Value value_of(const Variable& variable) const;
  [[nodiscard]] Value array_in(const sim::Region& region) const;
  [[nodiscard]] std::optional<Value> find_declared(std::string_view name) const;
  [[nodiscard]] std::optional<Value> find_builtin(std::string_view name) const;
  [[nodiscard]] std::optional<Value> find_enumerator(std::string_view name) const;

  const Replay& replay_;
  StackFrame frame_;
  MemoryView memory_;
};

}  // namespace cdplab::debug
