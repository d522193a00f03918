/// @file
/// One Lua state with its accounts. Only this folder uses it.
#pragma once

#include <deque>
#include <lua.hpp>
#include <map>
#include <string>

#include "script/interpreter.hpp"

namespace cdplab::script {

struct LuaState {
  LuaState(const ScriptLimits& allowed, Modules known);
  ~LuaState();
  LuaState(const LuaState&) = delete;
  LuaState& operator=(const LuaState&) = delete;

  [[nodiscard]] static LuaState& of(lua_State* lua) {
    return **static_cast<LuaState**>(lua_getextraspace(lua));
  }

  /// Compiles a file and pushes it as a function.
  void load(const Source& source);
  /// Lua shortens long paths, so it is told only a file's name. This puts the path back.
  [[nodiscard]] std::string with_path(const std::string& message) const;
  [[nodiscard]] std::string out_of_memory() const;

  ScriptLimits budget;
  Modules modules;
  std::deque<Function> functions;
  std::map<std::string, std::string> paths;  ///< By file name.
  std::string main_file;

  std::uint64_t instructions = 0;
  std::size_t bytes = 0;
  std::uint64_t allocations = 0;
  /// Lua's errors jump over destructors, so no allocation is refused while C++ code runs.
  bool script_is_running = false;
  void* owner = nullptr;
  lua_State* lua = nullptr;
};

/// Counts up as tables are made, and so stands in for their addresses, which vary from run to run.
[[nodiscard]] std::uint64_t serial_of_table(lua_State* lua, int index);

/// Lua's standard library, less what reaches outside or varies from run to run.
void open_library(lua_State* lua);

}  // namespace cdplab::script
