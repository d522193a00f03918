/// @file
/// The global functions of a rule: `report`, and those that help with its words.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "grade/checks/advice.hpp"
#include "grade/checks/output_matching.hpp"
#include "grade/rules/view.hpp"

namespace cdplab::grade {
namespace {

/// A thread at a line of the answer.
struct ThreadAtSite {
  Site site = 0;
  ThreadRef thread;
};

std::optional<ThreadAtSite> origin_of(const View& view, Handle handle) {
  if (handle.type == HandleType::kAccess) {
    return ThreadAtSite{view.access(handle.index).site, view.access(handle.index).thread};
  }
  if (handle.type == HandleType::kFootprint) {
    const AccessPattern& earliest = view.footprints[handle.index].patterns.front();
    return ThreadAtSite{earliest.site, earliest.thread};
  }
  if (handle.type == HandleType::kLine) {
    const Printed& call = *view.evidence->lines[handle.index].call;
    return ThreadAtSite{call.site, call.thread};
  }
  if (handle.type != HandleType::kLaunch) return std::nullopt;
  const Grid& grid = view.evidence->run.grids[handle.index];
  return ThreadAtSite{grid.launch_site, grid.launcher};
}

/// As C++ shows them: 2 for 2.0, and 0.1 for the `float` that is nearest to it.
std::string words_for_number(lua_State* lua, int place) {
  if (lua_isinteger(lua, place) != 0) return std::to_string(lua_tointeger(lua, place));
  const double number = lua_tonumber(lua, place);
  const bool is_short = number != std::floor(number) && double(float(number)) == number;
  return is_short ? fmt::format("{}", float(number)) : fmt::format("{}", number);
}

std::string words_for(const View& view, int place) {
  lua_State* lua = view.lua;
  if (lua_type(lua, place) == LUA_TNUMBER) return words_for_number(lua, place);
  if (lua_type(lua, place) == LUA_TSTRING) return std::string(view.text_at(place, ""));
  if (lua_isboolean(lua, place)) return lua_toboolean(lua, place) != 0 ? "true" : "false";
  if (const std::optional<Handle> handle = view.handle_at(place)) {
    if (is_array(*handle)) return view.lab.parameters[handle->index].name;
    if (handle->type == HandleType::kGrid) return view.evidence->run.grids[handle->index].kernel;
    if (const auto origin = origin_of(view, *handle)) return view.evidence->who(origin->thread);
  }
  return luaL_typename(lua, place);
}

int fill_in(const View& view, std::string_view blank) {
  std::string_view rest = view.text_at(1, "the pattern");
  const int values_end = lua_gettop(view.lua) + 1;
  std::string text;
  text.reserve(rest.size());
  int place = 2;
  for (std::size_t at = 0; (at = rest.find(blank)) != std::string_view::npos; ++place) {
    text.append(rest.substr(0, at)).append(place < values_end ? words_for(view, place) : "");
    rest.remove_prefix(at + blank.size());
  }
  if (place != values_end) {
    throw std::invalid_argument(fmt::format("give one value for each {} of the pattern", blank));
  }
  return view.push_text(text.append(rest));
}

/// Of the table that `report` was given. Empty if there is none.
std::string text_field(const View& view, std::string_view key) {
  const bool is_absent = script::push_raw_field(view.lua, 1, key) == LUA_TNIL;
  std::string text(is_absent ? "" : view.text_at(-1, fmt::format("`{}`", key)));
  lua_pop(view.lua, 1);
  return text;
}

/// From `{ place, "words" }` on top of the stack. A place that is nil gives no label.
void add_label(const View& view, Finding& finding) {
  lua_State* lua = view.lua;
  if (!lua_istable(lua, -1)) {
    throw std::invalid_argument("`at` must be a list such as { { access, \"reads it here\" } }");
  }
  lua_rawgeti(lua, -1, 2);
  const std::string words(view.text_at(-1, "the second half of a label"));
  const bool has_place = lua_rawgeti(lua, -2, 1) != LUA_TNIL && lua_toboolean(lua, -1) != 0;
  const std::optional<Handle> place = view.handle_at(-1);
  lua_pop(lua, 2);
  if (!has_place) return;
  if (place && place->type == HandleType::kGrid) {
    const Grid& grid = view.evidence->run.grids[place->index];
    if (grid.depth == 0 && grid.launch_site == 0) return;  // It has no line in the answer.
    finding.labels.push_back(view.evidence->label(grid.launch_site, words));
    finding.grids.push_back(place->index);
    return;
  }
  const std::optional<ThreadAtSite> origin = place ? origin_of(view, *place) : std::nullopt;
  if (!origin) {
    throw std::invalid_argument("a label starts with an access, footprint, line, launch or grid");
  }
  view.evidence->point(finding, origin->site, origin->thread, words);
}

/// Calls @p take with each item of a list in the table that `report` was given, on the stack.
template <typename Take>
void for_each_item(const View& view, std::string_view key, const Take& take) {
  lua_State* lua = view.lua;
  const int type = script::push_raw_field(lua, 1, key);
  if (type != LUA_TNIL && type != LUA_TTABLE) {
    throw std::invalid_argument(fmt::format("`{}` must be a list", key));
  }
  for (lua_Unsigned item = 1; item <= lua_rawlen(lua, -1); ++item, lua_pop(lua, 1)) {
    lua_rawgeti(lua, -1, lua_Integer(item));
    take();
  }
  lua_pop(lua, 1);
}

void require_known_keys(const View& view) {
  constexpr std::array<std::string_view, 8> kKeys = {"message", "at",   "why",   "fix",
                                                     "notes",   "kind", "times", "warning"};
  lua_State* lua = view.lua;
  bool is_sound = lua_istable(lua, 1);
  for (lua_pushnil(lua); is_sound && lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
    is_sound =
        lua_type(lua, -2) == LUA_TSTRING && std::ranges::count(kKeys, view.text_at(-2, "")) > 0;
  }
  if (is_sound) return;
  throw std::invalid_argument(fmt::format("report takes a table of {}", fmt::join(kKeys, ", ")));
}

Kind chosen_kind(const View& view) {
  const std::string name = text_field(view, "kind");
  if (name.empty()) return view.setup.usual_kind;
  std::vector<std::string_view> names;
  for (const Kind kind :
       {Kind::kLaunchRule, Kind::kWrongResult, Kind::kWrongOutput, Kind::kOutputOrder}) {
    if (names.emplace_back(kind_name(kind)) == name) return kind;
  }
  throw std::invalid_argument(fmt::format("`kind` must be one of {}", fmt::join(names, ", ")));
}

std::string calling_line(lua_State* lua) {
  lua_Debug frame{};
  if (lua_getstack(lua, 1, &frame) == 0) return "";
  lua_getinfo(lua, "Sl", &frame);
  return fmt::format("{}:{}", frame.source, frame.currentline);
}

int report_finding(View& view, Handle /*none*/) {
  std::ignore = view.outcome();
  require_known_keys(view);
  script::push_raw_field(view.lua, 1, "warning");
  const bool is_warning = lua_toboolean(view.lua, -1) != 0;
  const bool is_once = script::push_raw_field(view.lua, 1, "times") == LUA_TNIL;
  const std::int64_t times = is_once ? 1 : view.integer_at(-1, "`times`");
  if (times < 1) throw std::invalid_argument("`times` must be at least 1");
  Findings& findings = view.verdict.findings;
  // An error must never be counted as the repeat of a warning.
  const auto [known, is_new] = view.reported_at.try_emplace(
      calling_line(view.lua) + (is_warning ? "warning" : ""), findings.size());
  if (!is_new) {
    findings[known->second].repeats += std::uint64_t(times);
    return 0;
  }
  Finding finding{.kind = chosen_kind(view),
                  .severity = is_warning ? Severity::kWarning : Severity::kError,
                  .message = text_field(view, "message"),
                  .why = as_advice(text_field(view, "why")),
                  .fix = as_advice(text_field(view, "fix")),
                  .repeats = std::uint64_t(times - 1)};
  if (finding.message.empty()) throw std::invalid_argument("a report needs a `message`");
  for_each_item(view, "notes", [&] { finding.notes.emplace_back(view.text_at(-1, "a note")); });
  for_each_item(view, "at", [&] { add_label(view, finding); });
  findings.push_back(std::move(finding));
  return 0;
}

int refuse_setting(View& view, Handle /*none*/) {
  if (view.evidence != nullptr) throw std::logic_error("refuse() is for `prepare`");
  const std::string_view key = view.text_at(1, "the setting");
  const std::string_view cause = view.text_at(2, "the cause");
  try {
    view.setup.given.fail(key, cause);
  } catch (const std::exception&) {
    view.refusal = std::current_exception();
  }
  view.stop();
}

/// False if either is not a number, which a plain test for a large difference would let through.
int push_is_close(View& view, Handle /*none*/) {
  const double got = view.number_at(1, "the value");
  const double wanted = view.number_at(2, "the wanted value");
  const double relative = lua_isnoneornil(view.lua, 4) ? 0 : view.number_at(4, "the tolerance");
  const double allowed = view.number_at(3, "the tolerance") + relative * std::abs(wanted);
  return view.push_flag(got == wanted ||
                        (std::isfinite(wanted) && std::abs(got - wanted) <= allowed));
}

}  // namespace

ViewMembers global_functions() {
  using enum ViewMember::Form;
  static constexpr ViewMember kFunctions[] = {
      {"report", kMethod, report_finding},
      {"refuse", kMethod, refuse_setting},
      {"format", kMethod, [](View& view, Handle /*none*/) { return fill_in(view, "{}"); }},
      {"fill", kMethod, [](View& view, Handle /*none*/) { return fill_in(view, "%d"); }},
      {"in_order", kMethod, push_in_order},
      {"is_close", kMethod, push_is_close},
      {"count_of", kMethod,
       [](View& view, Handle /*none*/) {
         const std::int64_t count = view.integer_at(1, "the count");
         return view.push_text(
             fmt::format("{} {}{}", count, view.text_at(2, "the noun"), count == 1 ? "" : "s"));
       }},
      {"quote", kMethod,
       [](View& view, Handle /*none*/) {
         return view.push_text(quote(view.text_at(1, "a line")));
       }},
      {"without_numbers", kMethod,
       [](View& view, Handle /*none*/) {
         return view.push_text(without_numbers(view.text_at(1, "a line")));
       }},
  };
  return kFunctions;
}

}  // namespace cdplab::grade
