#include "script/stack.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "script/lua_state.hpp"

namespace cdplab::script {
namespace {

/// Also ends a table that holds itself.
constexpr int kDeepestTable = 16;

int call_function(lua_State* lua) {
  List arguments;
  for (int index = 1; index <= lua_gettop(lua); ++index) arguments.push_back(to_value(lua, index));
  const auto* function = static_cast<const Function*>(lua_touserdata(lua, lua_upvalueindex(1)));
  push(lua, (*function)(arguments));
  return 1;
}

struct Pusher {
  lua_State* lua;

  void operator()(std::monostate /*nil*/) const { lua_pushnil(lua); }
  void operator()(bool flag) const { lua_pushboolean(lua, int(flag)); }
  void operator()(std::int64_t number) const { lua_pushinteger(lua, number); }
  void operator()(double number) const { lua_pushnumber(lua, number); }
  void operator()(const std::string& text) const { lua_pushlstring(lua, text.data(), text.size()); }
  void operator()(const Value& value) const { push(lua, value); }

  template <typename T>
  void operator()(const std::vector<T>& items) const {
    lua_createtable(lua, int(items.size()), 0);
    lua_Integer position = 0;
    for (const T& item : items) {
      (*this)(item);
      lua_rawseti(lua, -2, ++position);
    }
  }

  void operator()(const Record& record) const {
    lua_createtable(lua, 0, int(record.size()));
    for (const auto& [key, item] : record) {
      (*this)(key);
      push(lua, item);
      lua_rawset(lua, -3);
    }
  }

  void operator()(const Function& function) const {
    lua_pushlightuserdata(lua, &LuaState::of(lua).functions.emplace_back(function));
    lua_pushcclosure(lua, guarded<call_function>, 1);
  }
};

std::string text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, index, &size);
  return {text, size};
}

Value value_at(lua_State* lua, int index, int depth);

Value table_at(lua_State* lua, int table, int depth) {
  if (depth > kDeepestTable) throw std::invalid_argument("the tables are nested too deeply");
  lua_checkstack(lua, 4);
  lua_Integer entries = 0;
  lua_Integer numbers = 0;
  lua_Integer named = 0;
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    ++entries;
    numbers += int(lua_type(lua, -1) == LUA_TNUMBER);
    named += int(lua_type(lua, -2) == LUA_TSTRING);
  }
  spend(lua, std::uint64_t(entries));
  if (named > 0 && named == entries) {
    Record record;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
      record[text_at(lua, -2)] = value_at(lua, lua_gettop(lua), depth + 1);
    }
    return {std::move(record)};
  }
  Numbers reals;
  List items;
  for (lua_Integer position = 1; position <= entries; ++position, lua_pop(lua, 1)) {
    if (lua_rawgeti(lua, table, position) == LUA_TNIL) {
      throw std::invalid_argument(
          "a table must be a list that starts at 1 and has no gaps, or have only names as keys");
    }
    if (numbers == entries) {
      reals.push_back(lua_tonumber(lua, -1));
    } else {
      items.push_back(value_at(lua, lua_gettop(lua), depth + 1));
    }
  }
  return reals.empty() ? Value{std::move(items)} : Value{std::move(reals)};
}

Value value_at(lua_State* lua, int index, int depth) {
  switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return {};
    case LUA_TBOOLEAN: return {lua_toboolean(lua, index) != 0};
    case LUA_TNUMBER:
      if (lua_isinteger(lua, index) != 0) return {std::int64_t(lua_tointeger(lua, index))};
      return {lua_tonumber(lua, index)};
    case LUA_TSTRING: return {text_at(lua, index)};
    case LUA_TTABLE: return table_at(lua, index, depth);
    default:
      throw std::invalid_argument(fmt::format("a {} is of no use here", luaL_typename(lua, index)));
  }
}

}  // namespace

int call_guarded(lua_State* lua, lua_CFunction body) {
  LuaState& state = LuaState::of(lua);
  const bool was_running = std::exchange(state.script_is_running, false);
  int results = -1;
  try {
    results = body(lua);
  } catch (const std::exception& error) {
    lua_checkstack(lua, 1);
    lua_pushstring(lua, error.what());
  }
  state.script_is_running = was_running;
  return results < 0 ? lua_error(lua) : results;
}

void*& owner_of(lua_State* lua) { return LuaState::of(lua).owner; }

void spend(lua_State* lua, std::uint64_t instructions) {
  LuaState& state = LuaState::of(lua);
  state.instructions += instructions;
  if (state.instructions <= state.budget.instructions) return;
  throw std::runtime_error(
      fmt::format("the script did not end within its {} instructions", state.budget.instructions));
}

void push(lua_State* lua, const Value& value) {
  lua_checkstack(lua, 4);
  std::visit(Pusher{lua}, value.data);
}

Value to_value(lua_State* lua, int index) { return value_at(lua, lua_absindex(lua, index), 0); }

int push_raw_field(lua_State* lua, int table, std::string_view key) {
  table = lua_absindex(lua, table);
  lua_pushlstring(lua, key.data(), key.size());
  return lua_rawget(lua, table);
}

}  // namespace cdplab::script
