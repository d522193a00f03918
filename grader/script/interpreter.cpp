#include "script/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "script/lua_state.hpp"
#include "script/stack.hpp"

namespace cdplab::script {
namespace {

/// Starts a message with the innermost line of the script, unless it names a line already.
int place_message(lua_State* lua) {
  const LuaState& state = LuaState::of(lua);
  std::string message = lua_isstring(lua, 1) != 0 ? lua_tostring(lua, 1) : "error() needs a text";
  const bool is_placed = std::ranges::any_of(state.paths, [&](const auto& file) {
    return message.starts_with(file.first + ':') || message.starts_with(file.second + ':');
  });
  lua_Debug frame{};
  for (int level = 0; !is_placed && lua_getstack(lua, level, &frame) != 0; ++level) {
    lua_getinfo(lua, "Sl", &frame);
    if (frame.currentline <= 0) continue;
    message = fmt::format("{}:{}: {}", frame.source + 1, frame.currentline, message);
    break;
  }
  lua_pushstring(lua, state.with_path(message).c_str());
  return 1;
}

int push_global(lua_State* lua, const std::string& name) {
  lua_pushglobaltable(lua);
  const int type = push_raw_field(lua, -1, name);
  lua_remove(lua, -2);
  return type;
}

}  // namespace

Interpreter::Interpreter(const ScriptLimits& budget, Modules modules)
    : state_(std::make_unique<LuaState>(budget, std::move(modules))) {}

Interpreter::~Interpreter() = default;

Value Interpreter::global(const std::string& name) {
  push_global(state_->lua, name);
  return pop(fmt::format("`{}`", name));
}

bool Interpreter::has_function(const std::string& name) {
  const int type = push_global(state_->lua, name);
  lua_pop(state_->lua, 1);
  return type == LUA_TFUNCTION;
}

void Interpreter::run(const Source& source) {
  state_->main_file = source.file;
  state_->load(source);
  call_protected(0);
  lua_pop(state_->lua, 1);
}

Value Interpreter::call(const std::string& name, const List& arguments) {
  return call_with(name, [&](lua_State* lua) {
    for (const Value& argument : arguments) push(lua, argument);
    return int(arguments.size());
  });
}

Value Interpreter::call_with(const std::string& name,
                             const std::function<int(lua_State*)>& push_arguments) {
  if (!has_function(name)) {
    throw ScriptError(
        fmt::format("{}:1: the script must define `function {}`", state_->main_file, name));
  }
  push_global(state_->lua, name);
  call_protected(push_arguments(state_->lua));
  return pop(fmt::format("what `{}` returns", name));
}

lua_State* Interpreter::state() { return state_->lua; }

void Interpreter::call_protected(int arguments) {
  lua_State* lua = state_->lua;
  const int handler = lua_gettop(lua) - arguments;
  lua_pushcfunction(lua, guarded<place_message>);
  lua_insert(lua, handler);
  state_->script_is_running = true;
  const int status = lua_pcall(lua, arguments, 1, handler);
  state_->script_is_running = false;
  lua_remove(lua, handler);
  if (status == LUA_OK) return;
  const std::string message = status == LUA_ERRMEM
                                  ? state_->main_file + ": " + state_->out_of_memory()
                                  : lua_tostring(lua, -1);
  lua_pop(lua, 1);
  throw ScriptError(message);
}

Value Interpreter::pop(const std::string& what) {
  lua_State* lua = state_->lua;
  const int top = lua_gettop(lua);
  try {
    Value value = to_value(lua, top);
    lua_settop(lua, top - 1);
    return value;
  } catch (const std::exception& error) {
    lua_settop(lua, top - 1);
    throw ScriptError(fmt::format("{}: in {}: {}", state_->main_file, what, error.what()));
  }
}

}  // namespace cdplab::script
