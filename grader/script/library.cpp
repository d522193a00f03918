// Functions here that are not guarded() may raise Lua's errors, so they hold nothing that has a
// destructor.

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <string_view>
#include <tuple>
#include <vector>

#include "script/lua_state.hpp"
#include "script/stack.hpp"

namespace cdplab::script {
namespace {

/// Pushes the keys of the table at 1 as a list: false and true, numbers and texts in ascending
/// order, and tables from the oldest. Lua's own order depends on addresses and on the time.
int push_ordered_keys(lua_State* lua) {
  struct Key {
    int type;
    long double number;  ///< Exact for every integer too.
    std::string_view text;
    lua_Integer slot;
  };
  std::vector<Key> keys;
  lua_newtable(lua);
  const int unordered = lua_gettop(lua);
  for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
    lua_pop(lua, 1);
    Key key{lua_type(lua, -1), 0, {}, lua_Integer(keys.size()) + 1};
    if (key.type == LUA_TSTRING) {
      key.text = {lua_tostring(lua, -1), lua_rawlen(lua, -1)};
    } else if (key.type == LUA_TTABLE) {
      key.number = serial_of_table(lua, -1);
    } else if (key.type == LUA_TLIGHTUSERDATA) {
      key.number = reinterpret_cast<std::uintptr_t>(lua_touserdata(lua, -1));
    } else if (key.type == LUA_TBOOLEAN) {
      key.number = lua_toboolean(lua, -1);
    } else if (lua_isinteger(lua, -1) != 0) {
      key.number = lua_tointeger(lua, -1);
    } else if (key.type == LUA_TNUMBER) {
      key.number = lua_tonumber(lua, -1);
    } else {
      throw std::invalid_argument("pairs() cannot put keys that are functions in order");
    }
    keys.push_back(key);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, unordered, key.slot);
  }
  spend(lua, 8 * keys.size());
  std::sort(keys.begin(), keys.end(), [](const Key& left, const Key& right) {
    return std::tie(left.type, left.number, left.text) <
           std::tie(right.type, right.number, right.text);
  });
  lua_createtable(lua, int(keys.size()), 0);
  lua_Integer position = 0;
  for (const Key& key : keys) {
    lua_rawgeti(lua, unordered, key.slot);
    lua_rawseti(lua, -2, ++position);
  }
  return 1;
}

/// Upvalues: the table, its ordered keys, and how many of them were visited.
int next_pair(lua_State* lua) {
  lua_Integer position = lua_tointeger(lua, lua_upvalueindex(3));
  while (lua_rawgeti(lua, lua_upvalueindex(2), ++position) != LUA_TNIL) {
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
      lua_pushinteger(lua, position);
      lua_replace(lua, lua_upvalueindex(3));
      return 2;
    }
    lua_pop(lua, 2);
  }
  return 1;
}

int ordered_pairs(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 3);
    return 3;
  }
  guarded<push_ordered_keys>(lua);
  lua_pushvalue(lua, 1);
  lua_insert(lua, -2);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_pair, 3);
  return 1;
}

int ordered_next(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_argcheck(lua, lua_isnoneornil(lua, 2), 2, "use pairs() to go through a table");
  ordered_pairs(lua);
  lua_call(lua, 0, 2);
  return 2;
}

int pay_for_comparison(lua_State* lua) {
  spend(lua, 4);
  return 0;
}

/// Whether the value on top of the stack goes before the one below it, by the function at 2.
bool goes_first(lua_State* lua) {
  guarded<pay_for_comparison>(lua);
  if (lua_isnil(lua, 2)) return lua_compare(lua, -1, -2, LUA_OPLT) != 0;
  lua_pushvalue(lua, 2);
  lua_pushvalue(lua, -2);
  lua_pushvalue(lua, -4);
  lua_call(lua, 2, 1);
  const bool first = lua_toboolean(lua, -1) != 0;
  lua_pop(lua, 1);
  return first;
}

/// Sorts [first, end) of the list at 1, with the table at 3 as scratch space.
void merge_sort(lua_State* lua, lua_Integer first, lua_Integer end) {
  if (end - first < 2) return;
  const lua_Integer middle = first + (end - first) / 2;
  merge_sort(lua, first, middle);
  merge_sort(lua, middle, end);
  for (lua_Integer from = first; from < middle; ++from) {
    lua_rawgeti(lua, 1, from);
    lua_rawseti(lua, 3, from - first + 1);
  }
  for (lua_Integer left = first, right = middle, to = first; left < middle; ++to) {
    lua_rawgeti(lua, 3, left - first + 1);
    bool takes_right = false;
    if (right < end) {
      lua_rawgeti(lua, 1, right);
      takes_right = goes_first(lua);
      lua_remove(lua, takes_right ? -2 : -1);
    }
    lua_rawseti(lua, 1, to);
    ++(takes_right ? right : left);
  }
}

/// Lua's own sort picks pivots by the clock, which decides the order of equal items.
int stable_sort(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  lua_newtable(lua);
  merge_sort(lua, 1, lua_Integer(lua_rawlen(lua, 1)) + 1);
  return 0;
}

/// Puts a name in the place of each argument that would be shown as its address.
void hide_addresses(lua_State* lua) {
  for (int index = 1; index <= lua_gettop(lua); ++index) {
    if (!lua_istable(lua, index) && !lua_isfunction(lua, index)) continue;
    if (luaL_callmeta(lua, index, "__tostring") == 0)
      lua_pushstring(lua, luaL_typename(lua, index));
    lua_replace(lua, index);
  }
}

/// Calls the function that this one has replaced.
int call_original(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, 1);
  return 1;
}

int plain_tostring(lua_State* lua) {
  hide_addresses(lua);
  return call_original(lua);
}

int plain_format(lua_State* lua) {
  const std::string_view format = luaL_checkstring(lua, 1);
  for (std::size_t at = format.find('%'); at < format.size(); at = format.find('%', at + 1)) {
    at = std::min(format.find_first_not_of("-+ #.0123456789", at + 1), format.size() - 1);
    luaL_argcheck(lua, format[at] != 'p', 1, "addresses vary, so there is no %p");
  }
  hide_addresses(lua);
  return call_original(lua);
}

/// A finaliser runs outside the budget, and both it and a weak table show when garbage is
/// collected.
int plain_setmetatable(lua_State* lua) {
  for (const char* key : {"__gc", "__mode"}) {
    if (!lua_istable(lua, 2)) break;
    if (push_raw_field(lua, 2, key) != LUA_TNIL) return luaL_error(lua, "%s is not available", key);
    lua_pop(lua, 1);
  }
  return call_original(lua);
}

/// Standard output may be a report that a program reads.
int print_to_standard_error(lua_State* lua) {
  hide_addresses(lua);
  const int count = lua_gettop(lua);
  for (int index = 1; index <= count; ++index, lua_pop(lua, 1)) {
    std::fprintf(stderr, "%s%s", index > 1 ? "\t" : "", luaL_tolstring(lua, index, nullptr));
  }
  std::fputc('\n', stderr);
  return 0;
}

int load_module(lua_State* lua) {
  LuaState& state = LuaState::of(lua);
  const std::string name = lua_tostring(lua, 1);
  const auto found = state.modules.find(name);
  if (found == state.modules.end()) {
    throw std::invalid_argument(fmt::format("there is no {}.lua to require", name));
  }
  state.load(found->second);
  return 1;
}

/// Upvalue: what each module has returned.
int require_module(lua_State* lua) {
  const char* name = luaL_checkstring(lua, 1);
  if (lua_getfield(lua, lua_upvalueindex(1), name) != LUA_TNIL) return 1;
  guarded<load_module>(lua);
  lua_call(lua, 0, 1);
  if (lua_isnil(lua, -1)) lua_pushboolean(lua, 1);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, lua_upvalueindex(1), name);
  return 1;
}

int refuse_unknown_global(lua_State* lua) {
  return luaL_error(lua, "`%s` is not defined", luaL_tolstring(lua, 2, nullptr));
}

/// In the table on top of the stack. The old function becomes the new one's upvalue.
void replace_function(lua_State* lua, const char* name, lua_CFunction function) {
  lua_getfield(lua, -1, name);
  lua_pushcclosure(lua, function, 1);
  lua_setfield(lua, -2, name);
}

void remove_functions(lua_State* lua, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
  }
}

}  // namespace

void open_library(lua_State* lua) {
  luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
  remove_functions(lua, {"random", "randomseed"});
  luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
  replace_function(lua, "sort", stable_sort);
  luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
  remove_functions(lua, {"dump"});
  replace_function(lua, "format", plain_format);

  luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
  // With pcall, a script could carry on past the end of its budget.
  remove_functions(lua,
                   {"collectgarbage", "dofile", "load", "loadfile", "pcall", "warn", "xpcall"});
  replace_function(lua, "next", ordered_next);
  replace_function(lua, "pairs", ordered_pairs);
  replace_function(lua, "print", print_to_standard_error);
  replace_function(lua, "setmetatable", plain_setmetatable);
  replace_function(lua, "tostring", plain_tostring);
  lua_newtable(lua);
  lua_pushcclosure(lua, require_module, 1);
  lua_setfield(lua, -2, "require");
  lua_newtable(lua);
  replace_function(lua, "__index", refuse_unknown_global);
  lua_setmetatable(lua, -2);
  lua_settop(lua, 0);
}

}  // namespace cdplab::script
