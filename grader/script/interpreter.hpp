/// @file
/// Lua 5.4 without files, clock or chance, on a counted budget, so that a script always gives the
/// same result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "script/source.hpp"
#include "script/value.hpp"

struct lua_State;

namespace cdplab::script {

/// For the whole life of an interpreter.
struct ScriptLimits {
  std::uint64_t instructions = 1'000'000'000;
  std::size_t bytes = std::size_t{512} << 20;
};

struct LuaState;

/// For one thread at a time. Whatever runs a script throws ScriptError.
class Interpreter {
 public:
  explicit Interpreter(const ScriptLimits& budget = {}, Modules modules = {});
  ~Interpreter();
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;

  /// Nil if there is none.
  [[nodiscard]] Value global(const std::string& name);
  [[nodiscard]] bool has_function(const std::string& name);

  /// Runs a file, which usually defines functions.
  void run(const Source& source);

  /// Calls a global function.
  /// @return Its first result.
  Value call(const std::string& name, const List& arguments = {});

  /// The same, for arguments that are no plain data; see script/stack.hpp.
  /// @param push_arguments Returns how many it pushed.
  Value call_with(const std::string& name, const std::function<int(lua_State*)>& push_arguments);

  /// For script/stack.hpp.
  [[nodiscard]] lua_State* state();

 private:
  /// Calls the function that lies on the stack below its arguments, and leaves one result.
  void call_protected(int arguments);
  [[nodiscard]] Value pop(const std::string& what);

  std::unique_ptr<LuaState> state_;
};

}  // namespace cdplab::script
