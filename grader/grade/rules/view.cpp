#include "grade/rules/view.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace cdplab::grade {
namespace {

struct HandleClass {
  std::string_view noun;
  ViewMembers members;
};

const HandleClass& class_of(HandleType type) {
  static const HandleClass kClasses[] = {{"a run", run_members()},
                                         {"an array", array_members()},
                                         {"an array", array_members()},
                                         {"an array", array_members()},
                                         {"a grid", grid_members()},
                                         {"a launch", launch_members()},
                                         {"a line", line_members()},
                                         {"an access", access_members()},
                                         {"a footprint", footprint_members()}};
  return kClasses[std::size_t(type) - 1];
}

const ViewMember& member_of_closure(lua_State* lua) {
  return *static_cast<const ViewMember*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

void push_closure(lua_State* lua, const ViewMember& member, lua_CFunction function) {
  lua_pushlightuserdata(lua, const_cast<ViewMember*>(&member));
  lua_pushcclosure(lua, function, 1);
}

int call_method(lua_State* lua) {
  View& view = View::behind(lua);
  const ViewMember& member = member_of_closure(lua);
  if (const std::optional<Handle> self = view.handle_at(1)) {
    for (const ViewMember& each : class_of(self->type).members) {
      if (&each == &member) return member.push(view, *self);
    }
  }
  throw std::invalid_argument(fmt::format("call it with a colon, as in x:{}(...)", member.name));
}

int call_global(lua_State* lua) { return member_of_closure(lua).push(View::behind(lua), {}); }

/// The registry holds a table for each such member, by the handle's index.
int push_kept(View& view, const ViewMember& member, Handle self) {
  lua_State* lua = view.lua;
  if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &member) == LUA_TNIL) {
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &member);
  }
  const int kept = lua_gettop(lua);
  if (lua_rawgeti(lua, kept, self.index) != LUA_TNIL) return 1;
  member.push(view, self);
  lua_pushvalue(lua, -1);
  lua_rawseti(lua, kept, self.index);
  return 1;
}

int index_handle(lua_State* lua) {
  View& view = View::behind(lua);
  const Handle self = view.handle_at(1).value();
  if (is_array(self) && lua_type(lua, 2) != LUA_TSTRING) return push_element(view, self, 2);
  const std::string_view name = view.text_at(2, "the name of a field");
  const HandleClass& known = class_of(self.type);
  for (const ViewMember& member : known.members) {
    if (member.name != name) continue;
    if (member.form == ViewMember::Form::kField) return member.push(view, self);
    if (member.form == ViewMember::Form::kKeptField) return push_kept(view, member, self);
    push_closure(lua, member, script::guarded<call_method>);
    return 1;
  }
  std::vector<std::string_view> names;
  for (const ViewMember& member : known.members) names.push_back(member.name);
  throw std::invalid_argument(
      fmt::format("{} has no `{}`; it has {}", known.noun, name, fmt::join(names, ", ")));
}

int refuse_assignment(lua_State* lua) {
  throw std::invalid_argument(
      fmt::format("{} cannot be changed; keep what you work out in a table of your own",
                  class_of(View::behind(lua).handle_at(1).value().type).noun));
}

int push_length(lua_State* lua) {
  const View& view = View::behind(lua);
  const Handle self = view.handle_at(1).value();
  if (is_array(self)) return view.push_integer(std::int64_t(length_of(view, self)));
  throw std::invalid_argument(fmt::format("{} has no length", class_of(self.type).noun));
}

int push_description(lua_State* lua) {
  const View& view = View::behind(lua);
  const Handle self = view.handle_at(1).value();
  if (is_array(self)) return view.push_text(view.lab.parameters[self.index].name);
  return view.push_text(fmt::format("{} ({})", class_of(self.type).noun, self.index));
}

}  // namespace

View& View::behind(lua_State* state) { return *static_cast<View*>(script::owner_of(state)); }

void View::open(lua_State* state) {
  lua = state;
  script::owner_of(lua) = this;
  // All light userdata share one metatable.
  push(HandleType::kRun, 0);
  const luaL_Reg events[] = {{"__index", script::guarded<index_handle>},
                             {"__newindex", script::guarded<refuse_assignment>},
                             {"__len", script::guarded<push_length>},
                             {"__tostring", script::guarded<push_description>},
                             {nullptr, nullptr}};
  lua_newtable(lua);
  luaL_setfuncs(lua, events, 0);
  push_flag(false);
  set_field("__metatable");
  lua_setmetatable(lua, -2);

  lua_pushglobaltable(lua);
  for (const ViewMember& function : global_functions()) {
    push_closure(lua, function, script::guarded<call_global>);
    set_field(function.name);
  }
  lua_pop(lua, 2);
}

void View::stop() {
  has_stopped = true;
  throw std::runtime_error("the rule is stopped");
}

const Evidence& View::outcome() const {
  if (evidence == nullptr) throw std::logic_error("nothing has run yet, so this is for `judge`");
  return *evidence;
}

const Run& View::record() {
  if (is_on_card) stop();
  return outcome().run;
}

const ArrayAccess& View::access(std::uint32_t index) const {
  const std::vector<ArrayAccess>& real = evidence->run.accesses;
  return index < real.size() ? real[index] : made_accesses[index - real.size()];
}

int View::push(HandleType type, std::size_t index) const {
  lua_pushlightuserdata(lua, reinterpret_cast<void*>(std::uintptr_t(type) << 32 | index));
  return 1;
}

int View::push_integer(std::int64_t number) const {
  lua_pushinteger(lua, number);
  return 1;
}

int View::push_flag(bool flag) const {
  lua_pushboolean(lua, int(flag));
  return 1;
}

int View::push_text(std::string_view text) const {
  lua_pushlstring(lua, text.data(), text.size());
  return 1;
}

int View::push_nil() const {
  lua_pushnil(lua);
  return 1;
}

int View::push_list(HandleType type, std::span<const std::uint32_t> indices) const {
  script::spend(lua, indices.size());
  lua_createtable(lua, int(indices.size()), 0);
  lua_Integer position = 0;
  for (const std::uint32_t index : indices) {
    push(type, index);
    lua_rawseti(lua, -2, ++position);
  }
  return 1;
}

int View::push_range(HandleType type, std::size_t first, std::size_t end) const {
  std::vector<std::uint32_t> indices(end - first);
  for (std::uint32_t& index : indices) index = std::uint32_t(first++);
  return push_list(type, indices);
}

void View::set_field(std::string_view key) const {
  push_text(key);
  lua_insert(lua, -2);
  lua_rawset(lua, -3);
}

std::optional<Handle> View::handle_at(int place) const {
  const auto bits = reinterpret_cast<std::uintptr_t>(lua_touserdata(lua, place));
  if (bits == 0) return std::nullopt;
  return Handle{HandleType(bits >> 32), std::uint32_t(bits)};
}

std::uint32_t View::index_at(int place, HandleType type, std::string_view what) const {
  const std::optional<Handle> handle = handle_at(place);
  if (handle && handle->type == type) return handle->index;
  throw std::invalid_argument(fmt::format("{} must be {}", what, class_of(type).noun));
}

std::int64_t View::integer_at(int place, std::string_view what) const {
  int is_whole = 0;
  const lua_Integer number = lua_tointegerx(lua, place, &is_whole);
  if (is_whole == 0) throw std::invalid_argument(fmt::format("{} must be a whole number", what));
  return number;
}

double View::number_at(int place, std::string_view what) const {
  if (lua_type(lua, place) == LUA_TNUMBER) return lua_tonumber(lua, place);
  throw std::invalid_argument(fmt::format("{} must be a number", what));
}

std::string_view View::text_at(int place, std::string_view what) const {
  if (lua_type(lua, place) != LUA_TSTRING) {
    throw std::invalid_argument(fmt::format("{} must be a text", what));
  }
  std::size_t size = 0;
  const char* text = lua_tolstring(lua, place, &size);
  return {text, size};
}

}  // namespace cdplab::grade
