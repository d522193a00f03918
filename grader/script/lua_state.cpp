#include "script/lua_state.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <new>

#include "script/stack.hpp"

namespace cdplab::script {
namespace {

constexpr int kInstructionsPerLook = 1000;
/// Most scripts end below this, and are quicker if no garbage is collected on the way.
constexpr std::size_t kUncollectedBytes = std::size_t{2} << 20;

/// Lies before each of Lua's blocks.
struct alignas(std::max_align_t) BlockHeader {
  std::uint64_t serial;
};

void* allocate(void* owner, void* block, std::size_t old_size, std::size_t size) {
  LuaState& state = *static_cast<LuaState*>(owner);
  BlockHeader* header = block == nullptr ? nullptr : static_cast<BlockHeader*>(block) - 1;
  const std::size_t others = state.bytes - (block == nullptr ? 0 : old_size);
  if (size == 0) {
    std::free(header);
    state.bytes = others;
    return nullptr;
  }
  // look_at_budget() enforces the limit, since it knows the line. This stops one huge request.
  if (state.script_is_running && others + size > 2 * state.budget.bytes) return nullptr;
  auto* moved = static_cast<BlockHeader*>(std::realloc(header, sizeof(BlockHeader) + size));
  if (moved == nullptr) return nullptr;
  if (block == nullptr) moved->serial = ++state.allocations;
  state.bytes = others + size;
  return moved + 1;
}

int check_budget(lua_State* lua) {
  const LuaState& state = LuaState::of(lua);
  spend(lua, kInstructionsPerLook);
  if (state.bytes > kUncollectedBytes && lua_gc(lua, LUA_GCISRUNNING) == 0)
    lua_gc(lua, LUA_GCRESTART);
  if (state.bytes > state.budget.bytes) lua_gc(lua, LUA_GCCOLLECT);
  if (state.bytes > state.budget.bytes) throw std::runtime_error(state.out_of_memory());
  return 0;
}

void look_at_budget(lua_State* lua, lua_Debug* /*event*/) { guarded<check_budget>(lua); }

}  // namespace

LuaState::LuaState(const ScriptLimits& allowed, Modules known)
    : budget(allowed), modules(std::move(known)) {
  lua = lua_newstate(allocate, this);
  if (lua == nullptr) throw std::bad_alloc();
  *static_cast<LuaState**>(lua_getextraspace(lua)) = this;
  lua_gc(lua, LUA_GCSTOP);
  open_library(lua);
  lua_sethook(lua, look_at_budget, LUA_MASKCOUNT, kInstructionsPerLook);
}

LuaState::~LuaState() { lua_close(lua); }

void LuaState::load(const Source& source) {
  const std::string name = std::filesystem::path(source.file).filename().string();
  paths[name] = source.file;
  if (!source.bytecode.empty() &&
      luaL_loadbufferx(lua, source.bytecode.data(), source.bytecode.size(), "", "b") == LUA_OK) {
    return;
  }
  std::string_view text = source.text;
  if (text.find('\0') != std::string_view::npos) {
    throw ScriptError(source.file +
                      ":1: this looks like UTF-16 or a binary file; save it as UTF-8");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (luaL_loadbufferx(lua, text.data(), text.size(), ("=" + name).c_str(), "t") == LUA_OK) return;
  const std::string message = lua_tostring(lua, -1);
  lua_pop(lua, 1);
  throw ScriptError(with_path(message));
}

std::string LuaState::with_path(const std::string& message) const {
  const auto found = paths.find(message.substr(0, message.find(':')));
  return found == paths.end() ? message : found->second + message.substr(found->first.size());
}

std::string LuaState::out_of_memory() const {
  return fmt::format("the script needs more than its {} MiB of memory", budget.bytes >> 20);
}

Source compiled(Source source) {
  LuaState state({}, {});
  try {
    state.load(source);
  } catch (const ScriptError&) {
    return source;
  }
  const auto append = [](lua_State* /*lua*/, const void* piece, std::size_t size, void* bytecode) {
    static_cast<std::string*>(bytecode)->append(static_cast<const char*>(piece), size);
    return 0;
  };
  lua_dump(state.lua, append, &source.bytecode, /*strip=*/0);
  return source;
}

std::uint64_t serial_of_table(lua_State* lua, int index) {
  return (static_cast<const BlockHeader*>(lua_topointer(lua, index)) - 1)->serial;
}

}  // namespace cdplab::script
