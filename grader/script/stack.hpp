/// @file
/// For code that gives a script more than plain data, through Lua's own C interface.
///
/// Lua reports errors with longjmp, which skips destructors. So a C++ function that Lua calls is
/// wrapped in guarded(), reports by throwing, and uses only those calls of Lua that run no script
/// and raise no error: raw reads and writes, pushes and conversions. A light userdata that a
/// script can see must be a number, not an address, since pairs() puts such keys in order.
#pragma once

#include <cstdint>
#include <lua.hpp>
#include <string_view>

#include "script/value.hpp"

namespace cdplab::script {

int call_guarded(lua_State* lua, lua_CFunction body);

/// What @p Body throws becomes an error at the line of the script that called it.
template <lua_CFunction Body>
int guarded(lua_State* lua) {
  return call_guarded(lua, Body);
}

/// A pointer for the functions that a script is given to find their data by.
[[nodiscard]] void*& owner_of(lua_State* lua);

/// Counts work that was done for the script in C++. Throws when the budget is overrun.
void spend(lua_State* lua, std::uint64_t instructions);

void push(lua_State* lua, const Value& value);
/// Throws for what is no plain data.
[[nodiscard]] Value to_value(lua_State* lua, int index);

/// Pushes `table[key]` without asking a metatable.
/// @return Its type.
int push_raw_field(lua_State* lua, int table, std::string_view key);

}  // namespace cdplab::script
